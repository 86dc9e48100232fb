// SPDX-License-Identifier: MIT
#pragma once

#include "common/Progress.h"

#include <QObject>
#include <QString>

#include <exception>
#include <functional>
#include <list>
#include <memory>
#include <optional>

class QThread;

namespace tablewright {

/// Runs slow work off the GUI thread and hands the result back on it. A job cancels the one before it of the same
/// kind, so a late result never replaces a newer one. The status bar shows the newest job and can cancel it.
class Jobs : public QObject {
    Q_OBJECT

public:
    /// Gets what the work threw, Cancelled included. It is not called for a job that a newer one replaced.
    using Failure = std::function<void(const std::exception& error)>;

    using QObject::QObject;
    ~Jobs() override;

    /// `work(Progress&)` runs on another thread, so it must own what it touches; `done` gets its result. Without
    /// `onFailure`, an error goes to failed().
    template <typename Work, typename Done>
    void run(const QString& kind, const QString& title, Work work, Done done, Failure onFailure = {})
    {
        auto result = std::make_shared<std::optional<decltype(work(std::declval<Progress&>()))>>();
        std::function<void(Progress&)> produce = [result, work = std::move(work)](Progress& progress) {
            result->emplace(work(progress));
        };
        std::function<void()> consume = [result, done = std::move(done)] { done(std::move(**result)); };
        start(kind, title, std::move(produce), std::move(consume), std::move(onFailure));
    }

    void cancel(const QString& kind);
    void cancelAll();
    bool isRunning(const QString& kind) const { return progressOf(kind) != nullptr; }
    /// Null unless a job of that kind is running.
    const Progress* progressOf(const QString& kind) const;
    /// The kind and title of the newest job; empty without one.
    std::pair<QString, QString> newest() const;
    /// Whether any thread is still at work, a cancelled one included.
    bool isWorking() const;
    /// While held, results wait; a scenario pictures the loading state this way.
    void setHeld(bool held);

signals:
    /// A job started or ended.
    void changed();
    void failed(const QString& message);

private:
    struct Job {
        QString kind;
        QString title;
        std::function<void()> done;
        Failure onFailure;
        Progress progress;
        std::exception_ptr error;
        QThread* thread = nullptr;
        bool ended = false;
        bool replaced = false;
    };

    void start(const QString& kind, const QString& title, std::function<void(Progress&)> work,
               std::function<void()> done, Failure onFailure);
    void deliverEnded();
    void deliver(const Job& job);

    std::list<Job> m_jobs;
    bool m_held = false;
};

} // namespace tablewright
