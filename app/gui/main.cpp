// SPDX-License-Identifier: MIT
#include "catalog/Secrecy.h"
#include "common/Log.h"
#include "common/Text.h"
#include "scenario/RepeatableApplication.h"
#include "scenario/Screenshots.h"
#include "scenario/SuiteReports.h"
#include "theme/Theme.h"
#include "widgets/Translation.h"
#include "window/MainWindow.h"

#include <QApplication>
#include <QRandomGenerator>
#include <QSettings>

#include <fmt/core.h>

using namespace tablewright;

namespace {

/// `tablewright screenshot` has checked its flags, and passes the name and the value of each.
int runScenarios(char** argv, const std::vector<std::string>& words)
{
    Arguments arguments;
    for (std::size_t index = 1; index + 1 < words.size(); index += 2) {
        arguments.given.emplace_back(words[index], words[index + 1]);
    }
    const auto text = [&arguments](const char* name) { return arguments.value(name).value_or(""); };
    ScreenshotRequest request{.scenarios = text("SCENARIO"),
                              .out = text("--out"),
                              .baseline = text("--baseline"),
                              .filter = text("--only"),
                              .junit = text("--junit"),
                              .update = arguments.has("--update"),
                              .prune = arguments.has("--prune"),
                              .onlyText = arguments.has("--text")};
    if (arguments.has("--layout")) {
        request.layout = text("--layout") == "flat" ? ShotLayout::Flat : ShotLayout::Folders;
    }
    int argc = 1;
    const auto application = makeRepeatableApplication(argc, argv);
    const SuiteResult result = takeScreenshots(request);
    if (result.hasError()) {
        fmt::print(stderr, "{}", suiteAsText(result));
        return 2;
    }
    fmt::print("{}", arguments.has("--json") ? suiteAsJson(result) : suiteAsText(result));
    return result.passed() ? 0 : 1;
}

bool hasDisplay()
{
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

int runWindow(char** argv, std::vector<std::string> words)
{
    setVerbosity(static_cast<int>(std::erase(words, "-v") + 2 * std::erase(words, "-vv")));
    const bool reveal = std::erase(words, "--reveal") > 0;
    const Arguments arguments = parseArguments(inputFlags(), words);
    if (!hasDisplay()) {
        throw Error("there is no display for the window. The commands need none: see tablewright --help");
    }

    int argc = 1;
    const QApplication application(argc, argv);
    QApplication::setApplicationName("tablewright");
    QApplication::setDesktopFileName("tablewright");
    installTranslators();
    QSettings settings("tablewright", "tablewright");
    const Preferences preferences(&settings);
    Theme::instance().setMode(static_cast<Theme::Mode>(preferences.value("theme").toUInt() % 3));

    MainWindow window({.fixedNow = parseInteger<Millis>(arguments.value("--now").value_or("")),
                       .seed = QRandomGenerator::global()->generate()},
                      preferences);
    if (reveal) {
        QObject::connect(
            &window.session(), &Session::opened, &window, [&] { window.session().setReveal(true); },
            static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
    }
    window.show();
    if (!words.empty()) {
        window.open(words);
    }
    return QApplication::exec();
}

} // namespace

int main(int argc, char** argv)
{
    try {
        const std::vector<std::string> words(argv + 1, argv + argc);
        return !words.empty() && words.front() == "--shoot" ? runScenarios(argv, words) : runWindow(argv, words);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "tablewright: %s\n", printable(redact(error.what())).c_str());
        return 2;
    }
}
