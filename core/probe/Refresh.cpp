// SPDX-License-Identifier: MIT
#include "probe/Namespace.h"

#include <algorithm>

namespace tablewright {
namespace {

/// A store that has been built keeps everything but its credential and the expiry.
bool isPickedUpOnRefresh(std::string_view key)
{
    const std::string_view name = splitScope(key).name;
    return name == "expires_at_millis" || std::ranges::any_of(keyedProviders(), [&](Provider provider) {
               const KeySpec* spec = findKey(Engine{}, provider, name);
               return spec != nullptr && std::ranges::count(spec->vendedOrder, name) > 0;
           });
}

std::vector<std::string> changedKeys(const Document* before, const Document& after)
{
    std::vector<std::string> keys;
    for (const Entry& entry : after.entries()) {
        const Entry* old = before != nullptr ? before->find(entry.key) : nullptr;
        if (old == nullptr || old->value != entry.value) {
            keys.push_back(entry.key);
        }
    }
    if (before != nullptr) {
        for (const Entry& entry : before->entries()) {
            if (after.find(entry.key) == nullptr) {
                keys.push_back(entry.key);
            }
        }
    }
    std::ranges::sort(keys);
    return keys;
}

} // namespace

Refresh applyRefresh(const Inputs& inputs, const Layer& vended)
{
    Refresh refresh{inputs};
    if (!vended.document || vended.document->entries().empty()) {
        return refresh;
    }
    std::vector<Layer>& layers = refresh.inputs.layers;
    const auto last = std::find_if(layers.rbegin(), layers.rend(),
                                   [](const Layer& layer) { return layer.vended && layer.path.empty(); });
    if (last == layers.rend()) {
        refresh.changed = changedKeys(nullptr, *vended.document);
        // Above the files, and below flags and loose edits.
        const auto file = std::find_if(layers.rbegin(), layers.rend(), [](const Layer& l) { return !l.path.empty(); });
        layers.insert(file.base(), vended);
    } else {
        refresh.changed = changedKeys(last->document.get(), *vended.document);
        last->document = vended.document;
        last->saved = vended.saved;
    }
    std::ranges::remove_copy_if(refresh.changed, std::back_inserter(refresh.needsReopen), isPickedUpOnRefresh);
    return refresh;
}

bool isRefreshDue(const Resolution& resolution, Millis now)
{
    const bool hasProvider = std::ranges::any_of(resolution.inputs().layers,
                                                 [](const Layer& layer) { return layer.vended && layer.enabled; });
    const std::optional<Millis> due = resolution.refreshAt();
    return hasProvider && due && now >= *due;
}

} // namespace tablewright
