// SPDX-License-Identifier: MIT
#include "workspace/Open.h"

#include "catalog/Secrecy.h"
#include "clients/Matrix.h"
#include "common/Log.h"
#include "common/Paths.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "probe/RemoteTable.h"
#include "resolve/EngineChoice.h"
#include "storage/Store.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace tablewright {
namespace {

std::shared_ptr<const TableSource> readTable(const std::string& address, const Workspace& workspace,
                                             const ConnectPolicy& policy, Progress& progress)
{
    logStep("opening " + redact(address));
    if (Uri::parse(address).isLocal()) {
        return openLocalTable(address, workspace.address.revision, progress);
    }
    return openRemoteTable(workspace.inputs, address, workspace.address.revision, policy, progress);
}

/// A planned base that the table now has is no longer planned; any other clash of ids is a mistake.
void settlePlannedBases(Inputs& inputs)
{
    if (inputs.table->format == Format::Delta && !inputs.plannedBases.empty()) {
        throw Error("a Delta table has no bases, so none can be planned");
    }
    std::map<BaseId, std::string> taken;
    for (const Base& base : inputs.table->bases) {
        taken.emplace(base.id, base.path);
    }
    std::vector<Base> planned;
    for (const Base& base : inputs.plannedBases) {
        const auto [place, isNew] = taken.emplace(base.id, base.path);
        if (isNew) {
            planned.push_back(base);
        } else if (place->second != base.path) {
            throw Error(fmt::format("base {} is already {}, so {} needs another id, such as {}", base.id,
                                    redact(place->second), redact(base.path), inputs.nextBaseId()));
        }
    }
    inputs.plannedBases = std::move(planned);
}

} // namespace

bool isRemote(const TableAddress& address)
{
    return address.inNamespace || !Uri::parse(address.table).isLocal();
}

std::vector<Contact> contactsOf(const Workspace& workspace)
{
    if (workspace.address.inNamespace) {
        return {namespaceContact(*workspace.address.inNamespace)};
    }
    if (!isRemote(workspace.address)) {
        return {};
    }
    return contactsToRead(workspace.inputs, workspace.address.table);
}

void requireConsent(const OpenPlan& plan)
{
    const TableAddress& address = plan.workspace.address;
    if (plan.consented || !isRemote(address)) {
        return;
    }
    std::vector<std::string> contacts;
    for (const Contact& contact : plan.contacts) {
        contacts.push_back(contact.credential.empty() ? contact.host
                                                      : fmt::format("{} ({})", contact.host, contact.credential));
    }
    throw Error({plan.workspace.path},
                fmt::format("opening this workspace would contact {}; give --connect to allow that",
                            contacts.empty() ? redact(address.table) : listInWords(contacts)));
}

std::shared_ptr<Store> openRoot(const OpenPlan& plan)
{
    const std::string& address = plan.workspace.address.table;
    if (isRemote(plan.workspace.address)) {
        return connectRoot(plan.workspace.inputs, address, plan.policy);
    }
    const std::string folder = localPath(address);
    if (!pathExists(folder) || isRegularFile(folder)) {
        throw Error({folder}, pathExists(folder) ? "is a file, not a folder that holds tables"
                                                 : "cannot be opened: there is no such folder");
    }
    return localStore(folder);
}

std::string rootLocation(const AllTables& all)
{
    return all.root.inNamespace ? all.root.inNamespace->url : all.location.empty() ? all.root.table : all.location;
}

Inputs sharedInputsOf(const AllTables& all, Inputs inputs)
{
    if (const auto named = std::exchange(inputs.engineOfOthers, {}); named && !inputs.engineReason.empty()) {
        chooseEngine(inputs, named);
    }
    inputs.location = all.location;
    inputs.propertyEdits = all.propertyEdits;
    inputs.plannedBases.clear();
    inputs.writers.clear();
    inputs.sharedFiles.reset();
    std::erase_if(inputs.layers,
                  [&](const Layer& layer) { return all.root.inNamespace && layer.vended && layer.path.empty(); });
    return inputs;
}

Workspace openWorkspace(const OpenPlan& plan, Progress& progress)
{
    if (plan.workspace.all) {
        throw Error(
            "this command takes one table; inspect, check, clients, diff --to, export, depends and init take many");
    }
    requireConsent(plan);
    Workspace workspace = plan.workspace;
    Inputs& inputs = workspace.inputs;
    std::string address = workspace.address.table;
    if (workspace.address.inNamespace) {
        TableDescription described = describeTable(*workspace.address.inNamespace, plan.policy, progress);
        address = std::move(described.location);
        if (described.managedVersioning) {
            workspace.notices.emplace_back("The namespace records this table's commits, so the newest manifest in the "
                                           "store may not be the newest version");
        }
        if (described.layer.document) {
            inputs.layers.insert(std::ranges::find_if(inputs.layers, isFlagLayer), std::move(described.layer));
        }
    }
    if (!address.empty() || workspace.address.inNamespace) {
        workspace.source = readTable(address, workspace, plan.policy, progress);
        inputs.table = workspace.source->table();
    }
    if (inputs.location.empty()) {
        inputs.location = inputs.table->location;
    }
    chooseEngine(inputs, plan.engine);
    settlePlannedBases(inputs);
    if (workspace.source && (!inputs.propertyEdits.empty() || !inputs.plannedBases.empty())) {
        inputs.writers = recentWriters(*workspace.source, progress);
    }
    for (const Client& client : inputs.clients) {
        if (!client.engine.takes(inputs.table->format)) {
            workspace.notices.push_back(fmt::format("the client {} opens no {} table, so it is left out", client.name,
                                                    formatName(inputs.table->format)));
        }
    }
    return workspace;
}

} // namespace tablewright
