// SPDX-License-Identifier: MIT
#pragma once

#include "common/Error.h"

#include <atomic>
#include <cstdint>

namespace tablewright {

/// Thrown out of long work once its Progress has been cancelled.
class Cancelled : public Error {
public:
    Cancelled() : Error("cancelled") {}
};

/// What long work and the thread that waits for it tell each other. Thread-safe.
class Progress {
public:
    Progress() = default;
    /// For one of several parts that run side by side: it counts for itself, and is cancelled with the whole.
    explicit Progress(const Progress* whole) : m_whole(whole) {}

    void cancel() { m_cancelled = true; }
    bool isCancelled() const { return m_cancelled || (m_whole != nullptr && m_whole->isCancelled()); }
    void throwIfCancelled() const
    {
        if (isCancelled()) {
            throw Cancelled();
        }
    }

    /// Also a point at which the work can be cancelled. A total of 0 means that it is unknown.
    void report(std::uint64_t done, std::uint64_t total)
    {
        m_done = done;
        m_total = total;
        throwIfCancelled();
    }
    std::uint64_t done() const { return m_done; }
    std::uint64_t total() const { return m_total; }

private:
    const Progress* m_whole = nullptr;
    std::atomic<bool> m_cancelled = false;
    std::atomic<std::uint64_t> m_done = 0;
    std::atomic<std::uint64_t> m_total = 0;
};

} // namespace tablewright
