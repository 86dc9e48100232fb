// SPDX-License-Identifier: MIT
#include "options/Replay.h"

#include <algorithm>

namespace tablewright {
namespace {

bool agreeOn(const Document& a, const Document& b, const std::string& key)
{
    const Entry* first = a.find(key);
    const Entry* second = b.find(key);
    return first && second ? first->value == second->value : first == second;
}

} // namespace

Layer replayEdits(const Layer& layer, const DocumentPtr& newer)
{
    Layer replayed = layer;
    replayed.saved = replayed.document = newer;
    if (!layer.saved || !layer.isModified()) {
        return replayed;
    }
    std::vector<KeyEdit> edits = editsBetween(*layer.saved, *layer.document);
    std::erase_if(edits, [&](const KeyEdit& edit) { return agreeOn(*layer.document, *newer, edit.key); });
    // Removing a null and quoting a number are edits that leave the map as it was.
    for (const Problem& problem : layer.saved->problems()) {
        const auto isTheSame = [&](const Problem& other) {
            return other.kind == problem.kind && other.key == problem.key;
        };
        if (std::ranges::any_of(layer.document->problems(), isTheSame) ||
            std::ranges::none_of(newer->problems(), isTheSame) || !agreeOn(*layer.document, *newer, problem.key)) {
            continue;
        }
        const Entry* entry = newer->find(problem.key);
        edits.push_back(entry ? KeyEdit::set(problem.key, entry->value.reveal()) : KeyEdit::unset(problem.key));
    }
    replayed.document = edits.empty() ? newer : newer->edited(edits);
    return replayed;
}

std::vector<std::string> conflictingKeys(const Layer& layer, const Document& newer)
{
    std::vector<std::string> keys;
    for (const KeyEdit& edit : layer.saved ? editsBetween(*layer.saved, *layer.document) : std::vector<KeyEdit>()) {
        if (!agreeOn(*layer.saved, newer, edit.key) && !agreeOn(*layer.document, newer, edit.key)) {
            keys.push_back(edit.key);
        }
    }
    return keys;
}

} // namespace tablewright
