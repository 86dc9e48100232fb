// SPDX-License-Identifier: MIT
#include "widgets/OpenInEditor.h"

#include "common/Files.h"
#include "session/Preferences.h"
#include "session/Session.h"
#include "widgets/Form.h"
#include "widgets/Strings.h"

#include <QFileInfo>
#include <QLineEdit>
#include <QProcess>
#include <QStandardPaths>

namespace tablewright {
namespace {

QString likelyEditor()
{
    for (const char* command : {"code --goto {file}:{line}", "codium --goto {file}:{line}", "zed {file}:{line}",
                                "subl {file}:{line}", "kate --line {line} {file}", "gedit +{line} {file}"}) {
        if (!QStandardPaths::findExecutable(QString(command).section(' ', 0, 0)).isEmpty()) {
            return command;
        }
    }
    return "xdg-open {file}";
}

} // namespace

void openInEditor(Session& session, const Origin& origin)
{
    emit session.editorRequested(origin);
}

bool canOpenInEditor(const Origin& origin)
{
    return !isBuiltIn(origin.file) && QFileInfo(qt(origin.file)).isFile();
}

void startEditor(QWidget* parent, Session* session, Preferences* preferences, const Origin& origin)
{
    if (!session->permits(QObject::tr("starts another program"))) {
        return;
    }
    QStringList words = QProcess::splitCommand(preferences->value("editor").toString());
    const auto ask = [=] {
        askForEditor(parent, preferences, [=] { startEditor(parent, session, preferences, origin); });
    };
    if (words.isEmpty()) {
        return ask();
    }
    // No shell sees the name, and an absolute path cannot pass for a flag.
    words.replaceInStrings("{line}", QString::number(std::max(origin.line, 1)));
    words.replaceInStrings("{file}", QFileInfo(qt(origin.file)).absoluteFilePath());
    if (!QProcess::startDetached(words.front(), words.mid(1))) {
        session->report(Error(QObject::tr("The editor %1 could not be started.").arg(words.front()).toStdString()),
                        {{"chooseEditor", QObject::tr("Choose an editor…"), ask}});
    }
}

void askForEditor(QWidget* parent, Preferences* preferences, const std::function<void()>& next)
{
    auto* form = new Form(parent, "editorForm", QObject::tr("Your text editor"),
                          QObject::tr("The command that opens a file, with {file} and {line} where they belong. For an "
                                      "editor in a terminal, start with the terminal: xterm -e vim +{line} {file}"));
    const QString known = preferences->value("editor").toString();
    const QLineEdit* command =
        form->addText("command", QObject::tr("Command"), {}, known.isEmpty() ? likelyEditor() : known);
    form->onAccept(QObject::tr("Use this editor"), [=] {
        if (!command->text().contains("{file}")) {
            refuse(QObject::tr("Put {file} where the file's name belongs."));
        }
        preferences->setValue("editor", command->text().trimmed());
        next();
    });
    form->present();
}

} // namespace tablewright
