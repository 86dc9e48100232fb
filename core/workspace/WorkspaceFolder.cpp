// SPDX-License-Identifier: MIT
#include "workspace/WorkspaceFolder.h"

#include "common/Paths.h"
#include "common/Uri.h"
#include "jobs/Walk.h"
#include "storage/Store.h"
#include "workspace/JsonFile.h"
#include "workspace/Open.h"
#include "workspace/Paths.h"

#include <algorithm>

namespace tablewright {
namespace {

bool standsForManyTables(const std::string& path)
{
    try {
        const JsonFile file(path);
        return file.boolean(file.root(), "all", false);
    } catch (const Error&) {
        return false; // It is listed with what is wrong.
    }
}

bool isAmong(const std::vector<Contact>& contacts, const Contact& wanted)
{
    return std::ranges::any_of(contacts, [&](const Contact& each) {
        return each.host == wanted.host && each.role == wanted.role && each.credential == wanted.credential &&
               each.sources == wanted.sources;
    });
}

} // namespace

std::vector<FoundWorkspace> findWorkspaces(const std::string& folder, const Progress& progress)
{
    constexpr std::string_view ending = ".tablewright.json";
    const std::string top = absolutePathOf(localPath(folder));
    std::vector<FoundWorkspace> found;
    for (const std::string& path : listSourceTree(top, progress)) {
        if (isWorkspacePath(path) && !standsForManyTables(path)) {
            const std::string below = path.substr(withoutTrailingSlashes(top).size() + 1);
            const bool hasName = below.ends_with(ending) && fileName(below) != ending;
            found.push_back(
                {below.substr(0, below.size() - (hasName ? ending.size() : 0)), pathFrom(localPath(folder), below)});
        }
    }
    return found;
}

void coverWorkspaces(OpenPlan& folder)
{
    for (const FoundWorkspace& found : findWorkspaces(folder.workspace.address.table, Progress())) {
        try {
            const OpenPlan plan = planOneOf(folder, found.path);
            std::ranges::copy_if(plan.contacts, std::back_inserter(folder.contacts),
                                 [&](const Contact& contact) { return !isAmong(folder.contacts, contact); });
            std::ranges::move(inputFilesOf(plan.workspace), std::back_inserter(folder.workspace.otherFiles));
        } catch (const Error&) {
            continue; // Reading the tables lists it with the cause.
        }
    }
}

OpenPlan planOneOf(const OpenPlan& folder, const std::string& path)
{
    const Inputs& given = folder.workspace.inputs;
    OpenPlan plan = planOpen(OpenRequest{.workspace = path,
                                         .waivers = given.waivers,
                                         .clients = given.clients,
                                         .layers = given.layers,
                                         .ambient = folder.policy.ambient});
    if (given.environment || given.bindings) {
        Inputs& inputs = plan.workspace.inputs;
        inputs.environment = given.environment ? given.environment : inputs.environment;
        inputs.bindings = given.bindings ? given.bindings : inputs.bindings;
        plan.contacts = contactsOf(plan.workspace);
    }
    plan.consented = folder.consented && std::ranges::all_of(plan.contacts, [&](const Contact& contact) {
                         return isAmong(folder.contacts, contact);
                     });
    return plan;
}

} // namespace tablewright
