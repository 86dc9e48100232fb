// SPDX-License-Identifier: MIT
#include "scenario/Screenshots.h"

#include "common/Files.h"
#include "common/Uri.h"
#include "scenario/Comparison.h"
#include "theme/Theme.h"
#include "widgets/Strings.h"
#include "workspace/Workspace.h"

#include <QApplication>
#include <QDir>
#include <QProcessEnvironment>
#include <QTemporaryDir>

#include <set>

namespace tablewright {
namespace {

constexpr std::uint64_t largestScenario = 16 << 20;

void ignoreOffscreenChatter(QtMsgType type, const QMessageLogContext&, const QString& message)
{
    if (type != QtDebugMsg && !message.startsWith("This plugin does not support")) {
        std::fprintf(stderr, "%s\n", qPrintable(message));
    }
}

/// In a folder, the scenarios are the *.scenario.json files and any other *.json file that has steps.
std::vector<Scenario> loadScenarios(const std::string& path)
{
    if (!QFileInfo(qt(path)).isDir()) {
        return {parseScenario(path, readFile(path, largestScenario))};
    }
    std::vector<Scenario> scenarios;
    for (const QString& name : QDir(qt(path)).entryList({"*.json"}, QDir::Files, QDir::Name)) {
        const std::string file = joinPath(path, name.toStdString());
        const std::string text = readFile(file, largestScenario);
        if (name.endsWith(".scenario.json") || text.find("\"steps\"") != std::string::npos) {
            scenarios.push_back(parseScenario(file, text));
        }
    }
    if (scenarios.empty()) {
        throw Error({path}, "holds no scenario");
    }
    return scenarios;
}

/// Shots keep their names, unless two scenarios use one: then each scenario's name goes before those of its shots.
Playback playAll(const std::vector<Scenario>& scenarios)
{
    Playback all;
    std::vector<std::string> prefixes;
    std::set<std::string> names;
    for (const Scenario& scenario : scenarios) {
        Playback one = play(scenario);
        for (Shot& shot : one.shots) {
            names.insert(shot.name);
            prefixes.push_back(QFileInfo(qt(scenario.path)).completeBaseName().remove(".scenario").toStdString() + '.');
            all.shots.push_back(std::move(shot));
        }
        std::ranges::move(one.failures, std::back_inserter(all.failures));
    }
    for (std::size_t index = 0; names.size() < all.shots.size() && index < prefixes.size(); ++index) {
        all.shots[index].name.insert(0, prefixes[index]);
    }
    return all;
}

void writeShot(const std::string& folder, const Shot& shot)
{
    writeFile(joinPath(folder, shot.name + ".png"), encodePng(shot.image));
    writeFile(joinPath(folder, shot.name + ".json"), shot.state);
}

void makeFolder(const std::string& folder)
{
    if (!QDir().mkpath(qt(folder))) {
        throw Error({folder}, "the folder cannot be made");
    }
}

/// A shot's state file has a name that an input could have too.
void refuseToOverwriteInputs(const std::string& folder, const std::vector<Shot>& shots)
{
    for (const Shot& shot : shots) {
        const std::string file = joinPath(folder, shot.name + ".json");
        if (QFile existing(qt(file));
            existing.open(QIODevice::ReadOnly) && !existing.readLine(64).contains("\"widgets\"")) {
            throw Error({file}, "is not a shot's state, and would be replaced by one; use another folder");
        }
    }
}

Comparison compareWithFolder(const std::string& folder, Shot shot)
{
    const std::string stem = joinPath(folder, shot.name);
    const std::string state = QFile::exists(qt(stem + ".json")) ? readFile(stem + ".json", largestScenario) : "";
    return compareShot(std::move(shot), QImage(qt(stem + ".png")), state);
}

} // namespace

std::unique_ptr<QApplication> makeRepeatableApplication(int& argc, char** argv)
{
    for (const QString& name : QProcessEnvironment::systemEnvironment().keys()) {
        const bool findsPlugins = name.contains("PLUGIN_PATH");
        if (!findsPlugins && (name.startsWith("QT_") || name.startsWith("FC_") || name.startsWith("FREETYPE_") ||
                              name == "XDG_CURRENT_DESKTOP")) {
            qunsetenv(qPrintable(name));
        }
    }
    // Kept until the program ends, since fontconfig reads its file late.
    static const QTemporaryDir setup;
    const std::string fonts = setup.filePath("fonts.conf").toStdString();
    const std::string screen = setup.filePath("screen.json").toStdString();
    writeFile(fonts, "<fontconfig><cachedir>" + setup.path().toStdString() + "</cachedir></fontconfig>\n");
    writeFile(
        screen,
        R"({"screens": [{"name": "screen", "width": 8192, "height": 8192, "logicalDpi": 96, "logicalBaseDpi": 96}]})");
    qputenv("FONTCONFIG_FILE", fonts.c_str());
    qputenv("QT_QPA_PLATFORM", ("offscreen:configfile=" + screen).c_str());
    qputenv("XDG_RUNTIME_DIR", setup.path().toLocal8Bit());
    qputenv("LC_ALL", "C.UTF-8");
    qputenv("TZ", "UTC");
    qInstallMessageHandler(ignoreOffscreenChatter);
    QLocale::setDefault(QLocale::c());

    auto application = std::make_unique<QApplication>(argc, argv);
    QApplication::setCursorFlashTime(0);
    QApplication::setLayoutDirection(Qt::LeftToRight);
    Theme::instance().setMode(Theme::Mode::Light);
    return application;
}

ScreenshotResult takeScreenshots(const ScreenshotRequest& request)
{
    if (request.update && request.baseline.empty()) {
        throw Error("--update needs --baseline");
    }
    const bool compares = !request.baseline.empty() && !request.update;
    if (compares &&
        QFileInfo(qt(request.out)).absoluteFilePath() == QFileInfo(qt(request.baseline)).absoluteFilePath()) {
        throw Error("--out and --baseline must be two folders");
    }
    Playback playback = playAll(loadScenarios(request.scenarios));
    ScreenshotResult result{.failures = playback.failures, .passed = playback.failures.empty()};
    // A run that did not show what it should is no baseline.
    const bool updates = request.update && result.passed;
    for (const std::string& folder : updates ? std::vector{request.out, request.baseline} : std::vector{request.out}) {
        refuseToOverwriteInputs(folder, playback.shots);
        makeFolder(folder);
        for (const Shot& shot : playback.shots) {
            writeShot(folder, shot);
        }
    }

    std::vector<Comparison> comparisons;
    for (Shot& shot : playback.shots) {
        const std::string difference = joinPath(request.out, shot.name + ".diff.png");
        QFile::remove(qt(difference));
        const char* written = updates ? "updated" : "written";
        ScreenshotResult::Entry& entry =
            result.shots.emplace_back(ScreenshotResult::Entry{shot.name, written, written});
        if (request.baseline.empty()) {
            continue;
        }
        const Comparison& comparison = comparisons.emplace_back(compareWithFolder(request.baseline, std::move(shot)));
        if (!updates) {
            constexpr std::array statuses = {"same", "differs", "no-baseline"};
            entry = {entry.name, statuses.at(static_cast<std::size_t>(comparison.outcome)), comparison.summary(),
                     comparison.pixels};
        }
        if (comparison.outcome == Comparison::Outcome::Differs) {
            writeFile(difference, encodePng(comparison.difference));
        }
        result.passed = result.passed && comparison.outcome == Comparison::Outcome::Same;
    }
    if (!request.baseline.empty()) {
        writeFile(joinPath(request.out, "report.html"), renderReport(comparisons, result.failures));
    }
    return result;
}

} // namespace tablewright
