// SPDX-License-Identifier: MIT
#include "workspace/Reread.h"

#include "resolve/Editing.h"
#include "resolve/EngineChoice.h"
#include "workspace/Open.h"

#include <algorithm>
#include <utility>

namespace tablewright {
namespace {

void moveBaseOptions(Inputs& inputs, const std::map<BaseId, BaseId>& newIds)
{
    Change change;
    const Resolution resolution(inputs);
    for (Layer& layer : inputs.layers) {
        layer.base = layer.base && newIds.contains(*layer.base) ? newIds.at(*layer.base) : layer.base;
    }
    // All are removed before any is set, since one base may take the id that another leaves.
    std::vector<KeyEdit> additions;
    for (const auto& [from, to] : newIds) {
        for (const Assignment* own : resolution.scopedTo(from)) {
            const auto holdsIt = [&](const Layer& layer) { return layer.base && layer.document->name() == own->file; };
            if (std::ranges::none_of(inputs.layers, holdsIt)) {
                change.keys.push_back(KeyEdit::unset(own->key));
                additions.push_back(KeyEdit::set(scopedKey(to, own->name), own->value.reveal()));
            }
        }
    }
    change.keys.insert(change.keys.end(), additions.begin(), additions.end());
    inputs = applyChange(inputs, change);
}

} // namespace

std::string readingAddress(const Workspace& workspace)
{
    return workspace.address.inNamespace ? workspace.inputs.table->location : workspace.address.table;
}

std::vector<Contact> contactsToReread(const Workspace& workspace)
{
    return contactsOf({.address = {readingAddress(workspace)}, .inputs = workspace.inputs});
}

std::shared_ptr<const TableSource> rereadTable(const Workspace& workspace, const ConnectPolicy& policy,
                                               Progress& progress)
{
    OpenPlan plan{.workspace = workspace, .consented = true, .policy = policy};
    plan.workspace.address = {.table = readingAddress(workspace), .revision = workspace.address.revision};
    plan.workspace.inputs.plannedBases.clear();
    return openWorkspace(plan, progress).source;
}

void replaceTable(Inputs& inputs, std::shared_ptr<const Table> table)
{
    if (inputs.location == inputs.table->location) {
        inputs.location = table->location;
    }
    inputs.table = std::move(table);
    if (!inputs.engineReason.empty() || !inputs.engine.takes(inputs.table->format)) {
        chooseEngine(inputs, std::nullopt);
    }
    std::erase_if(inputs.propertyEdits,
                  [&](const auto& edit) { return edit.second == valueAmong(inputs.table->properties, edit.first); });

    const std::vector<Base>& registered = inputs.table->bases;
    std::map<BaseId, BaseId> newIds;
    BaseId unused = inputs.nextBaseId();
    for (Base planned : std::exchange(inputs.plannedBases, {})) {
        const BaseId plannedId = planned.id;
        if (const auto same = std::ranges::find(registered, planned.path, &Base::path); same != registered.end()) {
            planned.id = same->id;
        } else {
            planned.id = std::ranges::count(registered, planned.id, &Base::id) > 0 ? unused++ : planned.id;
            inputs.plannedBases.push_back(planned);
        }
        if (planned.id != plannedId) {
            newIds[plannedId] = planned.id;
        }
    }
    if (!newIds.empty()) {
        moveBaseOptions(inputs, newIds);
    }
}

} // namespace tablewright
