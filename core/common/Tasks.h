// SPDX-License-Identifier: MIT
#pragma once

#include "common/Progress.h"

#include <functional>
#include <memory>
#include <mutex>

class QThreadPool;

namespace tablewright {

/// Runs work on a pool of threads, and counts it in a Progress. Once that is cancelled, what has not begun is dropped.
class Tasks {
public:
    /// What the work mostly waits for, which decides how many threads are worth having.
    enum class Bound { Processor, Network };
    static constexpr int networkThreads = 64;

    Tasks(Bound bound, Progress& progress);
    ~Tasks();

    /// Any thread may add work, which is given a Progress of its own. A higher priority runs sooner.
    void add(std::function<void(Progress&)> work, int priority = 0);
    /// Waits for all of it. Then throws the first exception that any of it threw, or Cancelled.
    void finish();

private:
    Progress& m_progress;
    std::mutex m_mutex;
    std::exception_ptr m_failure;
    std::uint64_t m_added = 0;
    std::uint64_t m_done = 0;
    std::unique_ptr<QThreadPool> m_pool; ///< Last, since its end waits for work that uses the rest.
};

/// Where it is `heavy`, two threads share `work`, which takes every `step`th item from `first` on.
void shareWork(bool heavy, const std::function<void(std::size_t first, std::size_t step)>& work);

} // namespace tablewright
