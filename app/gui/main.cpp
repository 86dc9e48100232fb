// SPDX-License-Identifier: MIT
#include "common/Log.h"
#include "common/Text.h"
#include "scenario/Screenshots.h"
#include "theme/Theme.h"
#include "window/MainWindow.h"

#include <QApplication>
#include <QRandomGenerator>
#include <QSettings>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

using namespace tablewright;

namespace {

void printScreenshots(const ScreenshotResult& result, bool asJson)
{
    nlohmann::ordered_json shots = nlohmann::ordered_json::array();
    std::size_t widest = 0;
    for (const auto& shot : result.shots) {
        shots.push_back({{"name", shot.name}, {"status", shot.status}, {"pixels", shot.pixels}});
        widest = std::max(widest, shot.name.size());
    }
    if (asJson) {
        const nlohmann::ordered_json report = {{"shots", shots}, {"failures", result.failures}};
        fmt::print("{}\n", report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
        return;
    }
    for (const auto& shot : result.shots) {
        fmt::print("{:{}}  {}\n", shot.name, widest, shot.summary);
    }
    for (const std::string& failure : result.failures) {
        fmt::print("{}\n", printable(failure));
    }
}

/// `tablewright screenshot` has checked its flags, and passes: SCENARIO OUT BASELINE update|compare json|text.
int runScenarios(char** argv, const std::vector<std::string>& words)
{
    int argc = 1;
    const auto application = makeRepeatableApplication(argc, argv);
    const ScreenshotResult result = takeScreenshots({words.at(1), words.at(2), words.at(3), words.at(4) == "update"});
    printScreenshots(result, words.at(5) == "json");
    return result.passed ? 0 : 1;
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
        return words.size() == 6 && words.front() == "--shoot" ? runScenarios(argv, words) : runWindow(argv, words);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "tablewright: %s\n", printable(error.what()).c_str());
        return 2;
    }
}
