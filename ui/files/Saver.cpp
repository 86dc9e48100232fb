// SPDX-License-Identifier: MIT
#include "files/Saver.h"

#include "common/Uri.h"
#include "files/FileWatcher.h"
#include "session/Pending.h"
#include "session/Preferences.h"
#include "widgets/FilePicker.h"
#include "widgets/Form.h"
#include "widgets/Strings.h"

#include <QFileInfo>

#include <algorithm>

namespace tablewright {

Saver::Saver(QWidget* window, Session* session, FileWatcher* watcher, Preferences* preferences)
    : QObject(window), m_window(window), m_session(session), m_watcher(watcher), m_preferences(preferences)
{
}

void Saver::save(const Next& next)
{
    if (!m_session->permits(tr("saves"))) {
        return;
    }
    const auto write = [this, next](bool changedOnDisk) {
        if (changedOnDisk) {
            emit reviewRequested();
            emit m_session->failed(tr("A file changed on disk, so nothing was saved yet. Your edits now apply to its "
                                      "new text: review them and save again."));
            return;
        }
        m_session->attempt([&] {
            const bool hasFiles = !pendingIn(*m_session).editedFiles.empty();
            writeEditedFiles();
            writeRest(next, hasFiles);
        });
    };
    pendingIn(*m_session).editedFiles.empty() ? write(false) : m_watcher->readAgain(write);
}

void Saver::writeEditedFiles()
{
    std::vector<Layer> files;
    std::ranges::copy_if(m_session->inputs().layers, std::back_inserter(files), hasWritableFile);
    if (std::ranges::any_of(files, &Layer::isModified)) {
        m_session->noteSaved(files, saveLayers(files));
    }
}

/// Options without a file ask for one, unless the workspace can keep them, and the rest goes on from there.
void Saver::writeRest(const Next& next, bool wroteFiles)
{
    const Pending pending = pendingIn(*m_session);
    for (const Layer& layer : pending.withoutFile) {
        if (m_session->workspaceHasFile() && layer.path.empty() && !layer.vended && !layer.document->holdsSecret()) {
            continue;
        }
        const QString name = layerName(layer).replace(' ', '-');
        return pickFileToSave(m_window, m_session, tr("Save %1").arg(layerName(layer)),
                              name.contains('.') ? name : name + ".json", [=, this](const std::string& path) {
                                  m_session->noteSaved(
                                      {layer}, {saveLayerAs(layer, path, inputFilesOf(m_session->workspace()))});
                                  writeRest(next, true);
                              });
    }
    if (m_session->workspaceHasFile()) {
        if (pending.hasUnsaved() || wroteFiles) {
            writeWorkspace(m_session->workspace().path);
        }
    } else if (pending.closingLosesWork || (!wroteFiles && pending.hasUnsaved())) {
        return saveWorkspaceAs(next);
    }
    emit m_session->noticed(pendingIn(*m_session).hasUnsaved()
                                ? tr("Saved the option files. Save a workspace to keep how they are used.")
                                : tr("Saved."));
    next();
}

void Saver::saveWorkspaceAs(const Next& next)
{
    const QString suffix = ".tablewright.json";
    const QString suggestion = m_session->workspaceHasFile()
                                   ? qt(m_session->workspace().path)
                                   : QFileInfo(qt(fileName(m_session->inputs().location))).baseName() + suffix;
    pickFileToSave(m_window, m_session, tr("Save the workspace"), suggestion, [=, this](const std::string& chosen) {
        const std::string path = isWorkspacePath(chosen) ? chosen : chosen + suffix.toStdString();
        if (path != chosen && QFileInfo::exists(qt(path))) {
            throw Error({path}, tr("already exists; choose it by its full name to replace it").toStdString());
        }
        writeWorkspace(path);
        emit m_session->noticed(tr("Saved %1.").arg(shown(path)));
        next();
    });
}

void Saver::writeWorkspace(const std::string& path)
{
    saveWorkspace(m_session->workspace(), path);
    m_session->noteWorkspaceSaved(path);
    m_preferences->noteWorkspace(path);
}

void Saver::guard(const Next& next)
{
    const Pending pending = pendingIn(*m_session);
    if (!pending.closingLosesWork) {
        return next();
    }
    const QString files = pending.fileNames();
    auto* form = new Form(m_window, "unsavedForm", tr("Save your changes first?"),
                          files.isEmpty() ? tr("This is not saved in a workspace: %1").arg(pending.setup.join(' '))
                                          : tr("Your edits to %1 would be lost.").arg(files));
    const auto later = [this](const Next& step) {
        return [this, step] { QMetaObject::invokeMethod(this, step, Qt::QueuedConnection); };
    };
    form->addChoice("discard", tr("&Discard"), later(next));
    form->addChoice("showReview", tr("&Review…"), later([this] { emit reviewRequested(); }));
    form->onAccept(tr("&Save"), later([=, this] { save(next); }));
    form->present(480);
}

} // namespace tablewright
