// SPDX-License-Identifier: MIT
#include "common/Tasks.h"

#include <QThreadPool>

#include <algorithm>
#include <future>

namespace tablewright {

Tasks::Tasks(Bound bound, Progress& progress) : m_progress(progress), m_pool(std::make_unique<QThreadPool>())
{
    constexpr int mostOnDisk = 16;
    m_pool->setMaxThreadCount(bound == Bound::Network ? networkThreads
                                                      : std::clamp(QThread::idealThreadCount(), 2, mostOnDisk));
}

Tasks::~Tasks()
{
    m_pool->waitForDone();
}

void Tasks::add(std::function<void(Progress&)> work, int priority)
{
    const auto run = [this, work = std::move(work)] {
        try {
            Progress own(&m_progress);
            own.throwIfCancelled();
            work(own);
            const std::lock_guard lock(m_mutex);
            m_progress.report(++m_done, m_added);
        } catch (...) {
            const std::lock_guard lock(m_mutex);
            m_failure = m_failure ? m_failure : std::current_exception();
        }
    };
    {
        const std::lock_guard lock(m_mutex);
        ++m_added;
    }
    m_pool->start(run, priority);
}

void Tasks::finish()
{
    m_pool->waitForDone();
    if (m_failure) {
        std::rethrow_exception(m_failure);
    }
}

void shareWork(bool heavy, const std::function<void(std::size_t first, std::size_t step)>& work)
{
    if (!heavy) {
        return work(0, 1);
    }
    std::future<void> second = std::async(work, 1, 2);
    work(0, 2);
    second.get();
}

} // namespace tablewright
