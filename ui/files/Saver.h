// SPDX-License-Identifier: MIT
#pragma once

#include <QObject>

#include <functional>
#include <string>

namespace tablewright {

class FileWatcher;
class Preferences;
class Session;

/// Writes edited option files and the workspace, and stands between unsaved work and whatever would lose it.
class Saver : public QObject {
    Q_OBJECT

public:
    using Next = std::function<void()>;

    Saver(QWidget* window, Session* session, FileWatcher* watcher, Preferences* preferences);

    /// Writes what Review shows, asking for a name where something has no file. `next` runs once that is done.
    void save(const Next& next = [] {});
    void saveWorkspaceAs(const Next& next = [] {});
    /// Runs `next` now if no work would be lost, and otherwise asks.
    void guard(const Next& next);

signals:
    void reviewRequested();

private:
    void writeEditedFiles();
    void writeRest(const Next& next, bool wroteFiles);
    void writeWorkspace(const std::string& path);

    QWidget* m_window;
    Session* m_session;
    FileWatcher* m_watcher;
    Preferences* m_preferences;
};

} // namespace tablewright
