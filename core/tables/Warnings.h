// SPDX-License-Identifier: MIT
#pragma once

#include <algorithm>
#include <mutex>
#include <string>
#include <vector>

namespace tablewright {

/// Sentences about damage that a reader went past, each once, and not so many that they bury the first. Thread-safe.
class Warnings {
public:
    void add(std::string warning)
    {
        const std::lock_guard lock(m_mutex);
        if (m_all.size() < most && std::ranges::find(m_all, warning) == m_all.end()) {
            m_all.push_back(std::move(warning));
        }
    }

    std::vector<std::string> all() const
    {
        const std::lock_guard lock(m_mutex);
        return m_all;
    }

private:
    static constexpr std::size_t most = 100;

    mutable std::mutex m_mutex;
    std::vector<std::string> m_all;
};

} // namespace tablewright
