// SPDX-License-Identifier: MIT
#include "workspace/Workspace.h"

#include "common/Text.h"
#include "common/Uri.h"
#include "workspace/Layers.h"
#include "workspace/Open.h"
#include "workspace/Paths.h"
#include "workspace/WorkspaceFile.h"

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

/// Reads whichever of TABLE, --demo, --new and --namespace was given.
void readSubject(const Arguments& arguments, const std::string& folder, OpenPlan& plan, Table& table)
{
    std::vector<std::string> given = {"TABLE", "--demo", "--new", "--namespace"};
    std::erase_if(given, [&](const std::string& name) { return !arguments.has(name); });
    if (given.size() != 1) {
        throw Error(given.empty() ? "name a TABLE, or give --new, --namespace or --demo"
                                  : listInWords(given) + " each name a table; give only one");
    }
    if (arguments.has("--namespace") != arguments.has("--table-id") ||
        (arguments.has("--header-file") && !arguments.has("--namespace"))) {
        throw Error("--namespace URL and --table-id ID go together, with --header-file if the namespace needs one");
    }
    const std::string value = *arguments.value(given.front());
    if (value.empty()) {
        throw Error(given.front() + " is empty");
    }
    Workspace& workspace = plan.workspace;
    plan.consented = true;
    if (given.front() == "--new") {
        table.isNew = true;
        table.format = formatNamed(value, {"--new"});
    } else if (given.front() == "--namespace") {
        const auto headers = arguments.value("--header-file");
        workspace.address.inNamespace = {value, *arguments.value("--table-id"),
                                         headers ? pathFrom(folder, *headers) : ""};
    } else if (given.front() == "--demo" || isWorkspacePath(value)) {
        workspace.path = given.front() == "--demo" ? "" : pathFrom(folder, value);
        readWorkspaceFile(workspace.path.empty() ? demoPath(value) : workspace.path, plan, table);
        plan.consented = arguments.has("--connect");
    } else {
        workspace.address.table = pathFrom(folder, value);
    }
}

void readRevision(const Arguments& arguments, const Table& table, Revision& revision)
{
    if (!arguments.has("--at") && !arguments.has("--tag") && !arguments.has("--branch")) {
        return;
    }
    if (table.isNew) {
        throw Error("a new table has no versions, tags or branches");
    }
    if (arguments.has("--at") && arguments.has("--tag")) {
        throw Error("--at and --tag each name a version; give only one");
    }
    revision = {arguments.number("--at"), arguments.value("--tag"), arguments.value("--branch")};
}

void readColumns(const Arguments& arguments, Table& table)
{
    for (const char* flag : {"--column", "--physical", "--partition-by"}) {
        if (arguments.has(flag) && !table.isNew) {
            throw Error(fmt::format("{} describes a new table, so it needs --new", flag));
        }
    }
    // A column's name may hold "=", and neither a type nor a mapped name does.
    const auto splitAtLast = [](const std::string& text, const char* flag, const char* form) {
        splitAssignment(text, flag, form);
        const std::size_t equals = text.rfind('=');
        return std::pair(text.substr(0, equals), text.substr(equals + 1));
    };
    const auto columnNamed = [&](const std::string& name, const char* flag) -> Column& {
        const auto found = std::ranges::find(table.columns, name, &Column::name);
        if (found == table.columns.end()) {
            throw Error(fmt::format("{} names the column {}, which no --column describes", flag, name));
        }
        return *found;
    };
    for (const std::string& text : arguments.values("--column")) {
        const auto [name, type] = splitAtLast(text, "--column", "NAME=TYPE");
        if (std::ranges::find(table.columns, name, &Column::name) != table.columns.end()) {
            throw Error(fmt::format("--column describes {} twice", name));
        }
        table.columns.push_back({name, type});
    }
    for (const std::string& text : arguments.values("--physical")) {
        const auto [name, physical] = splitAtLast(text, "--physical", "NAME=PHYSICAL");
        columnNamed(name, "--physical").physicalName = physical;
    }
    for (const std::string& name : arguments.values("--partition-by")) {
        table.partitionColumns.push_back(columnNamed(name, "--partition-by").name);
    }
}

/// The flags that add to a list, in the order in which they were typed.
void readAdditions(const Arguments& arguments, const std::string& folder, Inputs& inputs)
{
    bool waived = false;
    for (const auto& [flag, text] : arguments.given) {
        if (flag == "--base") {
            const auto [id, uri] = splitAssignment(text, flag, "ID=URI");
            if (uri.empty()) {
                throw Error("--base takes ID=URI");
            }
            inputs.plannedBases.push_back({.id = baseIdOf(id, flag), .path = uri, .planned = true});
        } else if (flag == "--bases") {
            std::ranges::move(readBasesFile(pathFrom(folder, text)), std::back_inserter(inputs.plannedBases));
        } else if (flag == "--property") {
            const auto [key, value] = splitAssignment(text, flag, "KEY=VALUE");
            inputs.propertyEdits[key] = value;
        } else if (flag == "--unset-property") {
            inputs.propertyEdits[text] = std::nullopt;
        } else if (flag == "--client") {
            addClient(inputs.clients, Client::parse(text));
        } else if (flag == "--waive") {
            const std::size_t colon = std::min(text.find(':'), text.size());
            inputs.waivers.push_back({text.substr(0, colon), text.substr(std::min(colon + 1, text.size())), ""});
            waived = true;
        } else if (flag == "--reason") {
            if (!waived) {
                throw Error("--reason goes after the --waive that it explains");
            }
            inputs.waivers.back().reason = text;
        }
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

OpenPlan planOpen(const Arguments& arguments, const std::string& folder)
{
    OpenPlan plan;
    Workspace& workspace = plan.workspace;
    Inputs& inputs = workspace.inputs;
    Table table;
    readSubject(arguments, folder, plan, table);
    readRevision(arguments, table, workspace.address.revision);
    readColumns(arguments, table);
    readAdditions(arguments, folder, inputs);
    addLayersOfFlags(arguments, folder, workspace);
    if (auto environment = environmentOfFlags(arguments, folder)) {
        inputs.environment = std::move(environment);
    }
    for (const std::string& path : arguments.values("--bindings")) {
        if (path != arguments.value("--bindings")) {
            throw Error("--bindings takes one file");
        }
        inputs.bindings = loadBindings(pathFrom(folder, path));
    }
    if (const auto engine = arguments.value("--engine")) {
        plan.engine = Engine::parse(*engine);
    }
    plan.policy.ambient = arguments.has("--ambient");

    inputs.location = arguments.value("--location").value_or(inputs.location);
    if (table.isNew && inputs.location.empty()) {
        inputs.location = locationOfNewTable(workspace, table.format);
    }
    table.location = table.isNew ? inputs.location : workspace.address.table;
    table.format = table.isNew ? table.format : likelyFormat(workspace);
    inputs.engine = plan.engine.value_or(usualEngine(table.format));
    inputs.table = std::make_shared<const Table>(std::move(table));
    plan.contacts = contactsOf(workspace);
    return plan;
}

} // namespace tablewright
