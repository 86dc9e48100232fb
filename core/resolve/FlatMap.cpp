// SPDX-License-Identifier: MIT
#include "resolve/FlatMap.h"

#include "options/Code.h"

#include <utility>

namespace tablewright {

FlatMap::FlatMap(const Inputs& inputs)
{
    for (const Layer& layer : inputs.layers) {
        if (layer.enabled) {
            addLayer(layer, inputs.engine);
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

void FlatMap::addLayer(const Layer& layer, const Engine& engine)
{
    const auto add = [&](const std::string& written, std::string_view passed, const Value& value,
                         const std::string& file, int line) {
        const std::string& key = layer.base ? m_derivedKeys.emplace_back(scopedKey(layer.base, written)) : written;
        const std::optional<BaseId> base = layer.base ? layer.base : splitScope(passed).base;
        const std::string_view name = layer.base ? passed : splitScope(passed).name;
        const Source source = base ? Source::Scoped : Source::Shared;
        Assignment& assignment =
            m_storage.emplace_back(Assignment{key, name, base, value, source, file, line, layer.vended});
        const auto [position, isNew] = m_positions.emplace(key, m_all.size());
        if (isNew) {
            m_all.push_back(&assignment);
        } else {
            assignment.replaced = std::exchange(m_all[position->second], &assignment);
        }
    };
    const Document& document = *layer.document;
    m_positions.reserve(m_positions.size() + document.entries().size());
    if (document.code() != nullptr) {
        for (const PassedKey& key : document.code()->passed) {
            add(key.key, key.name, key.value, key.origin.file, key.origin.line);
        }
        return;
    }
    for (const Entry& entry : document.entries()) {
        std::optional<std::string> renamed = engine.passedOn(entry.key);
        add(entry.key, renamed ? m_derivedKeys.emplace_back(std::move(*renamed)) : entry.key, entry.value,
            document.name(), entry.line);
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
