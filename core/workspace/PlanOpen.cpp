// SPDX-License-Identifier: MIT
#include "workspace/Workspace.h"

#include "common/Paths.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "resolve/EngineChoice.h"
#include "storage/Store.h"
#include "workspace/Layers.h"
#include "workspace/Open.h"
#include "workspace/WorkspaceFile.h"
#include "workspace/WorkspaceFolder.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

std::string demoPath(const std::string& name)
{
    std::vector<std::string> names;
    for (const auto& demo : demos()) {
        names.push_back(demo.first);
    }
    if (std::ranges::find(names, name) == names.end()) {
        throw Error(fmt::format("there is no demo named \"{}\"; the demos are {}", name, listInWords(names)));
    }
    return fmt::format(":/demo/{}.tablewright.json", name);
}

void readSubject(const OpenRequest& request, OpenPlan& plan, Table& table)
{
    Workspace& workspace = plan.workspace;
    const bool stored = !request.demo.empty() || !request.workspace.empty();
    plan.consented = !stored || request.connect;
    if (stored) {
        workspace.path = request.workspace;
        readWorkspaceFile(request.demo.empty() ? request.workspace : demoPath(request.demo), plan, table,
                          request.substitutes);
    } else {
        workspace.address = request.address;
        table.isNew = request.newTable.has_value();
        table.format = request.newTable.value_or(table.format);
    }
    if (request.address.revision != Revision()) {
        if (table.isNew) {
            throw Error("a new table has no versions, tags or branches");
        }
        workspace.address.revision = request.address.revision;
    }
}

void addColumns(const OpenRequest& request, Table& table)
{
    if (!table.isNew &&
        !(request.columns.empty() && request.physicalNames.empty() && request.partitionColumns.empty())) {
        throw Error("--column, --physical and --partition-by describe a new table, so each needs --new");
    }
    const auto columnNamed = [&](const std::string& name, const char* flag) -> Column& {
        const auto found = std::ranges::find(table.columns, name, &Column::name);
        if (found == table.columns.end()) {
            throw Error(fmt::format("{} names the column {}, which no --column describes", flag, name));
        }
        return *found;
    };
    for (const Column& column : request.columns) {
        if (std::ranges::count(table.columns, column.name, &Column::name) > 0) {
            throw Error(fmt::format("the column {} is described twice", column.name));
        }
        table.columns.push_back(column);
    }
    for (const auto& [name, physical] : request.physicalNames) {
        columnNamed(name, "--physical").physicalName = physical;
    }
    for (const std::string& name : request.partitionColumns) {
        table.partitionColumns.push_back(columnNamed(name, "--partition-by").name);
    }
}

void addPlans(const OpenRequest& request, Inputs& inputs)
{
    std::ranges::copy(request.plannedBases, std::back_inserter(inputs.plannedBases));
    for (const std::string& path : request.basesFiles) {
        std::ranges::move(readBasesFile(path), std::back_inserter(inputs.plannedBases));
    }
    for (const auto& [key, value] : request.propertyEdits) {
        inputs.propertyEdits[key] = value;
    }
    for (const Client& client : request.clients) {
        addClient(inputs.clients, client);
    }
    for (const auto& [key, value] : request.requirements) {
        inputs.requirements[key] = value;
    }
    std::ranges::copy(request.waivers, std::back_inserter(inputs.waivers));
}

void addOptions(const OpenRequest& request, Workspace& workspace)
{
    Inputs& inputs = workspace.inputs;
    if (auto environment = loadEnvironment(request)) {
        inputs.environment = std::move(environment);
    }
    const DocumentRequest settled{.environment = inputs.environment ? inputs.environment->document : nullptr};
    std::ranges::move(loadFiles(request.files, settled), std::back_inserter(inputs.layers));
    std::ranges::copy(request.layers, std::back_inserter(inputs.layers));
    if (!request.bindings.empty()) {
        inputs.bindings = loadBindings(request.bindings);
    }
    std::ranges::copy(request.notices, std::back_inserter(workspace.notices));
    std::ranges::copy(request.otherFiles, std::back_inserter(workspace.otherFiles));
    std::ranges::copy(request.basesFiles, std::back_inserter(workspace.otherFiles));
    std::ranges::transform(request.environmentFiles, std::back_inserter(workspace.otherFiles), &FileRequest::path);
}

/// What fits only one table is refused.
void coverAllTables(const OpenRequest& request, OpenPlan& plan)
{
    Workspace& workspace = plan.workspace;
    const Inputs& inputs = workspace.inputs;
    if (!request.all && !request.allWorkspaces && !workspace.all) {
        if (!request.jobs.empty()) {
            throw Error("--jobs lists jobs beside many tables, so it needs --all");
        }
        return;
    }
    if (inputs.table->isNew || !inputs.plannedBases.empty() || workspace.address.revision != Revision()) {
        throw Error("--new, --at, --tag, --branch and --base are for one table, so they do not go with many");
    }
    std::vector<std::string> jobs = workspace.all ? workspace.all->jobs : std::vector<std::string>();
    jobs.insert(jobs.end(), request.jobs.begin(), request.jobs.end());
    const bool inWorkspaces = request.allWorkspaces || (workspace.all && workspace.all->inWorkspaces);
    workspace.all = {workspace.address, inputs.location, inputs.propertyEdits, std::move(jobs), inWorkspaces};
    if (inWorkspaces) {
        if (isRemote(workspace.address) || !isFolderAt(localPath(workspace.address.table))) {
            throw Error("workspaces are looked for in a folder on this machine");
        }
        if (!inputs.location.empty()) {
            throw Error("each workspace has a location of its own, so --location does not go with --workspaces");
        }
        plan.consented = request.connect; // The user has named the folder, and not the hosts.
        coverWorkspaces(plan);
    }
}

/// The format decides the engine, and a remote table must be reached before its format is known.
Format likelyFormat(const Workspace& workspace)
{
    const std::string& address = workspace.address.table;
    const std::string scheme = Uri::parse(address).scheme;
    const bool delta = contains(address, "_delta_log") || scheme == "s3a" || scheme == "abfs" || scheme == "adl";
    return delta ? Format::Delta : Format::Lance;
}

std::string locationOfNewTable(Workspace& workspace, Format format)
{
    for (const Layer& layer : workspace.inputs.layers) {
        if (const std::string& location = layer.document->suggestedLocation(); !location.empty()) {
            workspace.notices.push_back("without --location, the table's location is taken from " +
                                        layer.document->name());
            return location;
        }
    }
    return format == Format::Lance ? "/new-table.lance" : "/new-table";
}

} // namespace

OpenPlan planOpen(const OpenRequest& request)
{
    OpenPlan plan;
    Workspace& workspace = plan.workspace;
    Inputs& inputs = workspace.inputs;
    Table table;
    readSubject(request, plan, table);
    addColumns(request, table);
    addPlans(request, inputs);
    addOptions(request, workspace);
    plan.engine = request.engine ? request.engine : plan.engine;
    plan.policy.ambient = request.ambient;

    inputs.location = request.location.value_or(inputs.location);
    if (table.isNew && inputs.location.empty()) {
        inputs.location = locationOfNewTable(workspace, table.format);
    }
    const bool isRead = !workspace.address.table.empty() || workspace.address.inNamespace;
    table.location = isRead ? workspace.address.table : inputs.location;
    table.format = isRead ? likelyFormat(workspace) : table.format;
    inputs.table = std::make_shared<const Table>(std::move(table));
    chooseEngine(inputs, plan.engine);
    plan.contacts = contactsOf(workspace);
    coverAllTables(request, plan);
    return plan;
}

OpenPlan planOpen(const Arguments& arguments, const std::string& folder)
{
    return planOpen(openRequestOf(arguments, folder));
}

} // namespace tablewright
