// SPDX-License-Identifier: MIT
#include "workspace/OpenRequest.h"

#include "common/Text.h"
#include "rules/EstateRules.h"
#include "workspace/Layers.h"
#include "workspace/Paths.h"
#include "workspace/PinnedClients.h"
#include "workspace/WorkspaceFile.h"

namespace tablewright {
namespace {

/// A column's name may hold "=", and neither a type nor a mapped name does.
std::pair<std::string, std::string> splitAtLastEquals(std::string_view text, std::string_view flag,
                                                      std::string_view form)
{
    splitAssignment(text, flag, form);
    const std::size_t equals = text.rfind('=');
    return {std::string(text.substr(0, equals)), std::string(text.substr(equals + 1))};
}

/// From whichever of TABLE, --demo, --new and --namespace was given.
OpenRequest requestForSubject(const Arguments& arguments, const std::string& folder)
{
    std::vector<std::string> given = {"TABLE", "--demo", "--new", "--namespace"};
    std::erase_if(given, [&](const std::string& name) { return !arguments.has(name); });
    if (given.empty() && arguments.has("--workspaces")) {
        throw Error("name the folder that holds the workspaces");
    }
    if (given.size() != 1) {
        throw Error(given.empty()
                        ? arguments.has("--all")
                              ? "name the folder or the bucket prefix that holds the tables, or give --namespace"
                              : "name a TABLE, or give --new, --namespace or --demo"
                        : listInWords(given) + " each name a table; give only one");
    }
    if (arguments.has("--all") && arguments.has("--table-id")) {
        throw Error("--all takes every table of the namespace, and --table-id one; give only one of them");
    }
    if ((arguments.has("--namespace") != arguments.has("--table-id") && !arguments.has("--all")) ||
        (arguments.has("--header-file") && !arguments.has("--namespace"))) {
        throw Error("--namespace URL and --table-id ID go together, with --header-file if the namespace needs one");
    }
    const std::string value = *arguments.value(given.front());
    if (value.empty()) {
        throw Error(given.front() + " is empty");
    }
    if (given.front() == "--new") {
        return {.newTable = formatNamed(value, {"--new"})};
    }
    if (given.front() == "--namespace") {
        const auto headers = arguments.value("--header-file");
        return {.address = {.inNamespace = NamespaceAddress{value, arguments.value("--table-id").value_or(""),
                                                            headers ? pathFrom(folder, *headers) : ""}}};
    }
    return given.front() == "--demo" ? OpenRequest{.demo = value} : requestToOpen(pathFrom(folder, value));
}

} // namespace

Base parsePlannedBase(std::string_view text, std::string_view field)
{
    const auto [id, uri] = splitAssignment(text, field, "ID=URI");
    if (uri.empty()) {
        throw Error(std::string(field) + " takes ID=URI");
    }
    return {.id = baseIdOf(id, field), .path = uri, .planned = true};
}

Column parseColumn(std::string_view text, std::string_view field)
{
    auto [name, type] = splitAtLastEquals(text, field, "NAME=TYPE");
    return {std::move(name), std::move(type)};
}

OpenRequest requestToOpen(const std::string& path)
{
    return isWorkspacePath(path) ? OpenRequest{.workspace = path} : OpenRequest{.address = {path}};
}

void readListFlags(const Arguments& arguments, const std::string& folder, OpenRequest& request)
{
    for (const auto& [flag, text] : arguments.given) {
        if (flag == "--base") {
            request.plannedBases.push_back(parsePlannedBase(text, flag));
        } else if (flag == "--bases") {
            request.basesFiles.push_back(pathFrom(folder, text));
        } else if (flag == "--column") {
            request.columns.push_back(parseColumn(text, flag));
        } else if (flag == "--physical") {
            request.physicalNames.push_back(splitAtLastEquals(text, flag, "NAME=PHYSICAL"));
        } else if (flag == "--property") {
            const auto [key, value] = splitAssignment(text, flag, "KEY=VALUE");
            request.propertyEdits[key] = value;
        } else if (flag == "--unset-property") {
            request.propertyEdits[text] = std::nullopt;
        } else if (flag == "--client") {
            request.clients.push_back(Client::parse(text));
        } else if (flag == "--require") {
            const auto [key, value] = splitAssignment(text, flag, "KEY=VALUE");
            checkRequirement(key, value);
            request.requirements[key] = value;
        } else if (flag == "--jobs") {
            request.jobs.push_back(pathFrom(folder, text));
        } else if (flag == "--clients-from") {
            Progress progress;
            std::ranges::move(pinnedClients(pathFrom(folder, text), progress), std::back_inserter(request.clients));
        } else if (flag == "--waive") {
            const std::size_t colon = std::min(text.find(':'), text.size());
            request.waivers.push_back({text.substr(0, colon), text.substr(std::min(colon + 1, text.size())), ""});
        } else if (flag == "--reason") {
            if (request.waivers.empty()) {
                throw Error("--reason goes after the --waive that it explains");
            }
            request.waivers.back().reason = text;
        } else if (flag == "--bindings") {
            if (text != arguments.value(flag)) {
                throw Error("--bindings takes one file");
            }
            request.bindings = pathFrom(folder, text);
        } else if (flag == "--to") {
            request.otherFiles.push_back(pathFrom(folder, text));
        }
    }
}

OpenRequest openRequestOf(const Arguments& arguments, const std::string& folder)
{
    OpenRequest request = requestForSubject(arguments, folder);
    if (arguments.has("--at") && arguments.has("--tag")) {
        throw Error("--at and --tag each name a version; give only one");
    }
    request.address.revision = {arguments.number("--at"), arguments.value("--tag"), arguments.value("--branch")};
    request.location = arguments.value("--location");
    if (const auto engine = arguments.value("--engine")) {
        request.engine = Engine::parse(*engine);
    }
    request.partitionColumns = arguments.values("--partition-by");
    readListFlags(arguments, folder, request);
    readOptionFlags(arguments, folder, request);
    request.all = arguments.has("--all");
    request.allWorkspaces = arguments.has("--workspaces");
    request.connect = arguments.has("--connect");
    request.ambient = arguments.has("--ambient");
    return request;
}

} // namespace tablewright
