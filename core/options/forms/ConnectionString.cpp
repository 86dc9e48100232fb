// SPDX-License-Identifier: MIT
#include "options/Reading.h"

#include "common/Text.h"
#include "common/Uri.h"

#include <algorithm>
#include <array>

namespace tablewright {
namespace {

struct ConnectionField {
    std::string_view name;
    std::string_view option; ///< Empty for one that says nothing about blobs.
};

constexpr std::array<ConnectionField, 16> connectionFields = {{
    {"AccountName", "azure_storage_account_name"},
    {"AccountKey", "azure_storage_account_key"},
    {"SharedAccessSignature", "azure_storage_sas_token"},
    {"BlobEndpoint", "azure_storage_endpoint"},
    {"UseDevelopmentStorage", "azure_storage_use_emulator"},
    {"DefaultEndpointsProtocol", ""},
    {"EndpointSuffix", ""},
    {"QueueEndpoint", ""},
    {"TableEndpoint", ""},
    {"FileEndpoint", ""},
    {"DfsEndpoint", ""},
    {"BlobSecondaryEndpoint", ""},
    {"QueueSecondaryEndpoint", ""},
    {"TableSecondaryEndpoint", ""},
    {"FileSecondaryEndpoint", ""},
    {"DevelopmentStorageProxyUri", ""},
}};

const ConnectionField* connectionField(std::string_view part)
{
    const std::size_t equals = part.find('=');
    const std::string_view name = trimmed(part.substr(0, equals));
    const auto* found = std::ranges::find_if(
        connectionFields, [name](const ConnectionField& field) { return equalsIgnoringCase(field.name, name); });
    return found == connectionFields.end() || equals == std::string_view::npos ? nullptr : found;
}

/// A string copied from a command's output or from code comes in quotes.
std::string_view withoutQuotes(std::string_view part)
{
    part = trimmed(part);
    part.remove_prefix(part.starts_with('"') || part.starts_with('\'') ? 1 : 0);
    part.remove_suffix(part.ends_with('"') || part.ends_with('\'') ? 1 : 0);
    return part;
}

void addAccountOfEndpoint(Tree& tree, Node& map)
{
    const Node* endpoint = map.member("azure_storage_endpoint");
    if (endpoint == nullptr || map.member("azure_storage_account_name") != nullptr) {
        return;
    }
    const std::string host = Uri::parse(endpoint->text).host;
    if (const std::size_t dot = host.find('.'); dot != std::string::npos && host.substr(dot).starts_with(".blob.")) {
        tree.addPair(map, endpoint->begin, "azure_storage_account_name", host.substr(0, dot));
    }
}

} // namespace

bool isConnectionString(std::string_view line)
{
    return connectionField(withoutQuotes(line)) != nullptr;
}

Reading readConnectionString(const SourceText& source, const Selection& selection)
{
    refuseSelection(source, selection);
    Reading reading(source, "Azure connection string", nullptr);
    Node& map = reading.tree.add(nullptr, 0, Node::Kind::Map);
    std::optional<std::size_t> otherCloud;
    for (std::size_t begin = 0, end = 0; begin < source.text().size(); begin = end + 1) {
        const bool comment = source.at(source.skipBlanks(begin)) == '#';
        end = std::min(source.text().find_first_of(comment ? "\n" : ";\n", begin), source.text().size());
        const std::string_view part = withoutQuotes(source.slice({begin, end}));
        if (comment || part.empty()) {
            continue;
        }
        const ConnectionField* field = connectionField(part);
        if (field == nullptr) {
            source.fail(begin, "a part of the connection string is not one of its Name=value fields");
        }
        const std::string_view value = trimmed(part.substr(part.find('=') + 1));
        if (!field->option.empty()) {
            reading.tree.addPair(map, begin, field->option, value);
        } else if (field->name == "EndpointSuffix" && value != "core.windows.net") {
            otherCloud = begin;
        }
    }
    addAccountOfEndpoint(reading.tree, map);
    if (otherCloud && map.member("azure_storage_endpoint") == nullptr) {
        reading.problems.push_back({Problem::Kind::PassedOver, "EndpointSuffix", source.lineAt(*otherCloud),
                                    "EndpointSuffix names another cloud and is not an option; set "
                                    "azure_storage_endpoint, or requests go to the public cloud"});
    }
    reading.options = &map;
    return reading;
}

} // namespace tablewright
