// SPDX-License-Identifier: MIT
#pragma once

#include <QObject>

#include <functional>

namespace tablewright {

class Preferences;
class Session;

/// Writes edited layers and the workspace, and stands between unsaved edits and whatever would lose them.
class Saver : public QObject {
public:
    using Next = std::function<void()>;

    Saver(QWidget* window, Session* session, Preferences* preferences);

    /// Shows the changes first. `next` runs only once everything is saved.
    void save(const Next& next = [] {});
    void saveWorkspaceAs(const Next& next = [] {});
    /// Runs `next` now if nothing would be lost, and otherwise asks.
    void guard(const Next& next);

private:
    void writeRest(const Next& next);
    void writeWorkspace(const std::string& path);

    QWidget* m_window;
    Session* m_session;
    Preferences* m_preferences;
};

} // namespace tablewright
