// SPDX-License-Identifier: MIT
#pragma once

#include "session/Session.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace tablewright {

class Jobs;

/// Follows the option files on disk. Unsaved edits are made again on a file's new text, and the user is asked only
/// about keys that both sides changed.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    FileWatcher(QWidget* window, Session* session, Jobs* jobs);

    /// Reads the files now. `next` is told whether any had changed; it does not run if one cannot be read.
    void readAgain(const std::function<void(bool changed)>& next = [](bool) {});

private:
    struct News;

    void watchFiles();
    void readWhenIdle();
    bool take(const News& news);
    void askAboutConflicts(const Layer& mine, const DocumentPtr& theirs, const std::vector<std::string>& keys);

    QWidget* m_window;
    Session* m_session;
    Jobs* m_jobs;
    QFileSystemWatcher m_watcher;
    QTimer m_pause;
    QStringList m_paths;
    bool m_failing = false;
};

} // namespace tablewright
