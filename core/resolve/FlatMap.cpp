// SPDX-License-Identifier: MIT
#include "resolve/FlatMap.h"

#include <utility>

namespace tablewright {

FlatMap::FlatMap(const Inputs& inputs)
{
    for (const Layer& layer : inputs.layers) {
        if (layer.enabled) {
            addLayer(layer);
        }
    }
    for (const Assignment* assignment : m_all) {
        (assignment->base ? m_scoped[*assignment->base] : m_shared).push_back(assignment);
    }
    if (inputs.bindings) {
        for (const Binding& binding : inputs.bindings->items) {
            Assignments& entries = m_bindings[binding.uri];
            entries.clear();
            for (const Entry& entry : binding.entries) {
                entries.push_back(addUnscoped(entry, Source::Binding, binding.origin.file));
            }
        }
    }
    if (inputs.environment && inputs.environment->enabled) {
        const Document& document = *inputs.environment->document;
        for (const Entry& entry : document.entries()) {
            m_environment.add(addUnscoped(entry, Source::Environment, document.name()));
        }
    }
}

void FlatMap::addLayer(const Layer& layer)
{
    const std::string& file = layer.document->name();
    m_positions.reserve(m_positions.size() + layer.document->entries().size());
    for (const Entry& entry : layer.document->entries()) {
        const std::string& key = layer.base ? m_prefixedKeys.emplace_back(scopedKey(layer.base, entry.key)) : entry.key;
        const auto [base, name] = splitScope(key);
        const Source source = base ? Source::Scoped : Source::Shared;
        Assignment& assignment =
            m_storage.emplace_back(Assignment{key, name, base, entry.value, source, file, entry.line, layer.vended});
        const auto [position, isNew] = m_positions.emplace(key, m_all.size());
        if (isNew) {
            m_all.push_back(&assignment);
        } else {
            assignment.replaced = std::exchange(m_all[position->second], &assignment);
        }
    }
}

const Assignment* FlatMap::addUnscoped(const Entry& entry, Source source, const std::string& file)
{
    return &m_storage.emplace_back(
        Assignment{entry.key, entry.key, std::nullopt, entry.value, source, file, entry.line});
}

const Assignment* FlatMap::find(std::string_view key) const
{
    const auto found = m_positions.find(key);
    return found == m_positions.end() ? nullptr : m_all[found->second];
}

const Assignments& FlatMap::scopedTo(BaseId base) const
{
    static const Assignments none;
    const auto found = m_scoped.find(base);
    return found == m_scoped.end() ? none : found->second;
}

const Assignments* FlatMap::binding(std::string_view uri) const
{
    const auto found = m_bindings.find(uri);
    return found == m_bindings.end() ? nullptr : &found->second;
}

} // namespace tablewright
