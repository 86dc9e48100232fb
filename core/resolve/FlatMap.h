// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Environment.h"
#include "resolve/Resolution.h"

#include <deque>
#include <memory_resource>
#include <unordered_map>

namespace tablewright {

/// The first stage of resolution: the layers merged by exact key text and grouped by scope, with the bindings and the
/// job's variables beside them. It owns every Assignment. The inputs must outlive it.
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
    const Environment& environment() const { return m_environment; }

private:
    void addLayer(const Layer& layer, const Engine& engine);
    const Assignment* addUnscoped(const Entry& entry, Source source, const std::string& file);

    // Every edit makes a new map, so its many small parts come from one arena.
    std::pmr::monotonic_buffer_resource m_arena;
    std::pmr::deque<Assignment> m_storage{&m_arena};
    std::pmr::unordered_map<std::string_view, std::size_t> m_positions{&m_arena};
    std::deque<std::string> m_derivedKeys; ///< With the prefix of a layer's base, or as a front end hands them on.
    Assignments m_all;
    Assignments m_shared;
    std::unordered_map<BaseId, Assignments> m_scoped;
    std::unordered_map<std::string_view, Assignments> m_bindings;
    Environment m_environment;
};

} // namespace tablewright
