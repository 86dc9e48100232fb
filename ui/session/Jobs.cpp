// SPDX-License-Identifier: MIT
#include "session/Jobs.h"

#include "widgets/Strings.h"

#include <QThread>

namespace tablewright {

Jobs::~Jobs()
{
    cancelAll();
    for (const Job& job : m_jobs) {
        job.thread->wait();
    }
}

void Jobs::start(const QString& kind, const QString& title, std::function<void(Progress&)> work,
                 std::function<void()> done, Failure onFailure)
{
    cancel(kind);
    for (Job& older : m_jobs) {
        older.replaced = older.replaced || older.kind == kind;
    }
    Job& job = m_jobs.emplace_back();
    job.kind = kind;
    job.title = title;
    job.done = std::move(done);
    job.onFailure = std::move(onFailure);
    job.thread = QThread::create([&job, work = std::move(work)] {
        try {
            work(job.progress);
        } catch (const std::exception&) {
            job.error = std::current_exception();
        }
    });
    job.thread->setParent(this);
    connect(job.thread, &QThread::finished, this, [this, &job] {
        job.ended = true;
        deliverEnded();
    });
    job.thread->start();
    emit changed();
}

void Jobs::deliverEnded()
{
    // Taken out first, since a callback may start the next job.
    std::list<Job> ended;
    for (auto job = m_jobs.begin(); !m_held && job != m_jobs.end();) {
        const auto current = job++;
        if (current->ended) {
            ended.splice(ended.end(), m_jobs, current);
        }
    }
    for (const Job& job : ended) {
        job.thread->wait();
        job.thread->deleteLater();
        if (!job.replaced) {
            deliver(job);
        }
    }
    emit changed();
}

void Jobs::deliver(const Job& job)
{
    try {
        job.progress.throwIfCancelled();
        if (job.error) {
            std::rethrow_exception(job.error);
        }
        job.done();
    } catch (const std::exception& error) {
        if (job.onFailure) {
            job.onFailure(error);
        } else if (!job.progress.isCancelled()) {
            emit failed(shown(error.what()));
        }
    }
}

void Jobs::cancel(const QString& kind)
{
    for (Job& job : m_jobs) {
        if (job.kind == kind) {
            job.progress.cancel();
        }
    }
}

void Jobs::cancelAll()
{
    for (Job& job : m_jobs) {
        job.progress.cancel();
    }
}

const Progress* Jobs::progressOf(const QString& kind) const
{
    const auto job =
        std::find_if(m_jobs.begin(), m_jobs.end(), [&](const Job& j) { return j.kind == kind && !j.replaced; });
    return job == m_jobs.end() ? nullptr : &job->progress;
}

std::pair<QString, QString> Jobs::newest() const
{
    const auto job = std::find_if(m_jobs.rbegin(), m_jobs.rend(), [](const Job& j) { return !j.replaced; });
    return job == m_jobs.rend() ? std::pair<QString, QString>() : std::pair(job->kind, job->title);
}

bool Jobs::isWorking() const
{
    return std::any_of(m_jobs.begin(), m_jobs.end(), [](const Job& job) { return !job.ended; });
}

void Jobs::setHeld(bool held)
{
    m_held = held;
    deliverEnded();
}

} // namespace tablewright
