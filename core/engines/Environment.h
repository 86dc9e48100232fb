// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Settings.h"

#include <unordered_map>

namespace tablewright {

/// The variables that a job runs with. They must outlive it.
class Environment {
public:
    void add(const Assignment* variable)
    {
        m_all.push_back(variable);
        m_byName.emplace(variable->key, variable);
    }

    const Assignments& all() const { return m_all; }
    const Assignment* find(std::string_view name) const
    {
        const auto found = m_byName.find(name);
        return found == m_byName.end() ? nullptr : found->second;
    }

private:
    Assignments m_all;
    std::unordered_map<std::string_view, const Assignment*> m_byName;
};

} // namespace tablewright
