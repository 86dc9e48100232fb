// SPDX-License-Identifier: MIT
#include "window/Saver.h"

#include "changes/Review.h"
#include "common/Files.h"
#include "common/Uri.h"
#include "session/Preferences.h"
#include "session/Session.h"
#include "widgets/FilePicker.h"
#include "widgets/Form.h"
#include "widgets/Strings.h"

#include <QFileInfo>

namespace tablewright {

Saver::Saver(QWidget* window, Session* session, Preferences* preferences)
    : QObject(window), m_window(window), m_session(session), m_preferences(preferences)
{
}

void Saver::save(const Next& next)
{
    // A workspace can hold edits that are not in their files yet.
    if (!m_session->hasUnsavedWork() && editedLayerNames(m_session->inputs()).isEmpty()) {
        emit m_session->noticed("There is nothing to save.");
        return next();
    }
    reviewSave(m_window, m_session, [this, next] {
        if (m_session->permits("saves")) {
            writeRest(next);
        }
    });
}

/// One file after another; a layer that has none asks for one, and the rest goes on from there.
void Saver::writeRest(const Next& next)
{
    for (const Layer& layer : std::vector(m_session->inputs().layers)) {
        if (!layer.isModified()) {
            continue;
        }
        if (layer.path.empty() || isBuiltIn(layer.path)) {
            const QString name = qt(fileName(layer.document->name()));
            return pickFileToSave(m_window, m_session, "Save " + name, name.contains('.') ? name : name + ".json",
                                  [=, this](const std::string& path) {
                                      m_session->noteSaved(layer, saveLayerAs(layer, path));
                                      writeRest(next);
                                  });
        }
        m_session->noteSaved(layer, saveLayer(layer));
    }
    const auto finish = [this, next] {
        m_session->noteAllSaved();
        emit m_session->noticed("Saved.");
        next();
    };
    if (m_session->workspaceHasFile()) {
        writeWorkspace(m_session->workspace().path);
    } else if (m_session->hasUnsavedWork()) {
        return saveWorkspaceAs(finish);
    }
    finish();
}

void Saver::saveWorkspaceAs(const Next& next)
{
    const QString suffix = ".tablewright.json";
    const QString suggestion = m_session->workspaceHasFile()
                                   ? qt(m_session->workspace().path)
                                   : QFileInfo(qt(fileName(m_session->inputs().location))).baseName() + suffix;
    pickFileToSave(m_window, m_session, "Save the workspace", suggestion, [=, this](const std::string& chosen) {
        const std::string path = isWorkspacePath(chosen) ? chosen : chosen + suffix.toStdString();
        if (path != chosen && QFileInfo::exists(qt(path))) {
            throw Error({path}, "already exists; choose it by its full name to replace it");
        }
        writeWorkspace(path);
        emit m_session->noticed("Saved " + shown(path) + '.');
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
    if (!m_session->hasUnsavedWork()) {
        return next();
    }
    const QString edited = editedLayerNames(m_session->inputs());
    auto* form = new Form(
        m_window, "unsavedForm", "Save your changes first?",
        edited.isEmpty() ? "Changes to the workspace, such as planned bases, property edits and waivers, would be lost."
                         : "Your edits to " + edited + " would be lost.");
    form->addChoice("discard", "Discard",
                    [this, next] { QMetaObject::invokeMethod(this, next, Qt::QueuedConnection); });
    form->onAccept("Save…", [this, next] {
        QMetaObject::invokeMethod(
            this, [=, this] { save(next); }, Qt::QueuedConnection);
    });
    form->present(460);
}

} // namespace tablewright
