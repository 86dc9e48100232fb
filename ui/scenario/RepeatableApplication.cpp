// SPDX-License-Identifier: MIT
#include "scenario/RepeatableApplication.h"

#include "common/Writing.h"
#include "theme/Theme.h"
#include "widgets/Translation.h"

#include <QApplication>
#include <QProcessEnvironment>
#include <QTemporaryDir>

#include <cstdio>

namespace tablewright {
namespace {

void ignoreOffscreenChatter(QtMsgType type, const QMessageLogContext&, const QString& message)
{
    if (type != QtDebugMsg && !message.startsWith("This plugin does not support")) {
        std::fprintf(stderr, "%s\n", qPrintable(message));
    }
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
    writeFile(fonts, "<fontconfig><dir>/usr/share/fonts/truetype/wqy</dir><cachedir>" + setup.path().toStdString() +
                         "</cachedir></fontconfig>\n");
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
    installTranslators();
    QApplication::setCursorFlashTime(0);
    QApplication::setLayoutDirection(Qt::LeftToRight);
    Theme::instance().setMode(Theme::Mode::Light);
    return application;
}

} // namespace tablewright
