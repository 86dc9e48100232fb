// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/code/Evaluate.h"

#include <functional>
#include <set>
#include <unordered_map>

namespace tablewright {

/// The functions and classes whose callers are sought, by the module to import them from. It keeps views of the names.
class Callees {
public:
    void add(std::string_view module, std::string_view name) { m_byModule[module].insert(name); }
    bool empty() const { return m_byModule.empty(); }

    /// Those that a file may call. `text` gives all of it, and is asked only where its imports leave a doubt.
    code::Leads namedBy(Language language, std::string_view importLines,
                        const std::function<std::string_view()>& text) const;

private:
    std::unordered_map<std::string_view, std::set<std::string_view>> m_byModule;
};

} // namespace tablewright
