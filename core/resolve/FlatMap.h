// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Resolution.h"

#include <deque>
#include <unordered_map>

namespace tablewright {

/// The first stage of resolution: the layers merged by exact key text and grouped by scope, with the bindings and the
/// job's variables beside them. It owns every Assignment.
class FlatMap {
public:
    explicit FlatMap(const Inputs& inputs);
    FlatMap(const FlatMap&) = delete;
    FlatMap& operator=(const FlatMap&) = delete;

    const Assignments& all() const { return m_all; }
    const Assignment* find(std::string_view key) const;
    const Assignments& shared() const { return m_shared; }
    const Assignments& scopedTo(BaseId base) const;
    /// Null where no binding has exactly this URI.
    const Assignments* binding(std::string_view uri) const;
    const Assignments& variables() const { return m_variables; }
    const Assignment* variable(std::string_view name) const;

private:
    void addLayer(const Layer& layer);
    const Assignment* addUnscoped(const Entry& entry, Source source, const std::string& file);

    std::deque<Assignment> m_storage;
    Assignments m_all;
    std::unordered_map<std::string_view, std::size_t> m_positions;
    Assignments m_shared;
    std::unordered_map<BaseId, Assignments> m_scoped;
    std::unordered_map<std::string_view, Assignments> m_bindings;
    Assignments m_variables;
    std::unordered_map<std::string_view, const Assignment*> m_variablesByName;
};

} // namespace tablewright
