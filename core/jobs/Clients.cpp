// SPDX-License-Identifier: MIT
#include "jobs/Clients.h"

#include "common/Files.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <unordered_map>

namespace tablewright {
namespace {

using Names = std::vector<std::string>;

CallArgument argumentFrom(const nlohmann::json& data)
{
    return {data.at(0), data.size() > 1 ? std::optional(data[1].get<std::size_t>()) : std::nullopt};
}

ClientCall callFrom(const nlohmann::json& data)
{
    using enum ClientCall::Receiver;
    const std::string on = data.value("on", "");
    return {data.at("names"),
            on == "frame"        ? Frame
            : on == "connection" ? Connection
                                 : Package,
            data.at("format"),
            data.value("writes", false),
            argumentFrom(data.at("uri")),
            argumentFrom(data.at("options")),
            data.contains("section") ? std::optional(argumentFrom(data["section"])) : std::nullopt};
}

ClientSection sectionFrom(const nlohmann::json& data)
{
    ClientSection section{data.value("schemes", Names())};
    for (const auto& [field, to] : data.at("keys").items()) {
        section.keys[field] = to.is_string()
                                  ? FieldTranslation{to}
                                  : FieldTranslation{to.at("name"), to.value("negated", false), to.value("unit", "")};
    }
    return section;
}

JobClient clientFrom(const nlohmann::json& data)
{
    using Pointer = nlohmann::json::json_pointer;
    JobClient client{.name = data.at("name"),
                     .script = data.value("script", false),
                     .typed = data.value("typed", false),
                     .imports = data.value("imports", Names()),
                     .frontEnd = data.value("front_end", ""),
                     .pinnedBy = data.value("pinned_by", std::map<std::string, std::string>()),
                     .records = data.value("records", Names()),
                     .defaultCall = data.value(Pointer("/default/call"), ""),
                     .defaultArgument = data.value(Pointer("/default/argument"), ""),
                     .keepsOnRead = data.value("keeps_on_read", Names()),
                     .allowsHttpFor = data.value("allows_http_for", "")};
    std::ranges::transform(data.value("calls", nlohmann::json::array()), std::back_inserter(client.calls), callFrom);
    const nlohmann::json sections = data.value("sections", nlohmann::json::object());
    for (const auto& [name, section] : sections.items()) {
        client.sections[name] = sectionFrom(section);
    }
    return client;
}

const auto& ownersByCall()
{
    static const auto owners = [] {
        std::unordered_map<std::string_view, std::vector<std::string_view>> all{{"builder", {"Session"}}};
        for (const JobClient& client : jobClients()) {
            for (const ClientCall& call : client.calls) {
                for (const std::string_view name : call.names) {
                    const std::size_t start = name.rfind('.') + 1;
                    all[name.substr(start)].push_back(name.substr(0, start > 0 ? start - 1 : 0));
                }
            }
        }
        return all;
    }();
    return owners;
}

} // namespace

const std::vector<JobClient>& jobClients()
{
    static const std::vector<JobClient> clients = [] {
        const auto data = nlohmann::json::parse(readFile(":/catalog/job-clients.json", 1 << 20));
        std::vector<JobClient> all;
        std::ranges::transform(data.at("clients"), std::back_inserter(all), clientFrom);
        return all;
    }();
    return clients;
}

const JobClient* clientImportedAs(std::string_view package)
{
    const auto found = std::ranges::find_if(
        jobClients(), [package](const JobClient& client) { return std::ranges::count(client.imports, package) > 0; });
    return found == jobClients().end() ? nullptr : &*found;
}

const JobClient& clientNamed(std::string_view name, bool script)
{
    return *std::ranges::find_if(
        jobClients(), [&](const JobClient& client) { return client.name == name && client.script == script; });
}

const std::vector<std::string_view>& ownersOfClientCall(std::string_view name)
{
    static const std::vector<std::string_view> none;
    const auto found = ownersByCall().find(name);
    return found != ownersByCall().end() ? found->second : none;
}

bool isClientCallName(std::string_view name)
{
    return ownersByCall().contains(name);
}

bool ownsClientCall(std::string_view name)
{
    return std::ranges::any_of(ownersByCall(),
                               [name](const auto& call) { return std::ranges::count(call.second, name) > 0; });
}

} // namespace tablewright
