// SPDX-License-Identifier: MIT
#include "widgets/FilePicker.h"

#include "session/Session.h"

#include <QFileDialog>

namespace tablewright {
namespace {

using PathsChosen = std::function<void(const std::vector<std::string>&)>;

void showPicker(QWidget* parent, Session* session, const QString& title, QFileDialog::FileMode mode,
                const QString& suggestion, PathsChosen chosen)
{
    const bool saves = mode == QFileDialog::AnyFile;
    if (!session->permits(saves ? QObject::tr("saves") : QObject::tr("browses this machine's files"))) {
        return;
    }
    auto* dialog = new QFileDialog(parent->window(), title);
    dialog->setObjectName("filePicker");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    dialog->setAcceptMode(saves ? QFileDialog::AcceptSave : QFileDialog::AcceptOpen);
    dialog->selectFile(suggestion);
    QObject::connect(dialog, &QDialog::accepted, parent, [dialog, session, chosen = std::move(chosen)] {
        std::vector<std::string> paths;
        for (const QString& path : dialog->selectedFiles()) {
            paths.push_back(path.toStdString());
        }
        session->attempt([&] { chosen(paths); });
    });
    dialog->open();
}

} // namespace

void pickFiles(QWidget* parent, Session* session, const QString& title, PathsChosen chosen)
{
    showPicker(parent, session, title, QFileDialog::ExistingFiles, {}, std::move(chosen));
}

void pickFolder(QWidget* parent, Session* session, const QString& title, std::function<void(const std::string&)> chosen)
{
    showPicker(parent, session, title, QFileDialog::Directory, {},
               [chosen = std::move(chosen)](const auto& paths) { chosen(paths.front()); });
}

void pickFileToSave(QWidget* parent, Session* session, const QString& title, const QString& suggestion,
                    std::function<void(const std::string&)> chosen)
{
    showPicker(parent, session, title, QFileDialog::AnyFile, suggestion,
               [chosen = std::move(chosen)](const auto& paths) { chosen(paths.front()); });
}

} // namespace tablewright
