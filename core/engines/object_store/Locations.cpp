// SPDX-License-Identifier: MIT
// The locations that object_store refuses, although it has a store for their scheme.
#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "engines/object_store/ObjectStore.h"

#include <fmt/core.h>

namespace tablewright {
namespace {

std::string refusalOfAzureUri(const Engine& engine, const Uri& uri)
{
    // These two schemes take the whole host for the container.
    if (uri.userInfo.empty() || uri.scheme == "adl" || uri.scheme == "azure") {
        return contains(uri.host, ".")
                   ? fmt::format("It takes the host {} for the container, whose name cannot hold a dot. Write "
                                 "abfss://<container>@<account>.dfs.core.windows.net, or az://<container> with the "
                                 "account as an option.",
                                 uri.host)
                   : "";
    }
    const std::string domain = uri.host.substr(std::min(uri.host.find('.'), uri.host.size()));
    const auto isOfService = [&domain](const std::string& service) {
        return domain == service + ".core.windows.net" || domain == service + ".fabric.microsoft.com";
    };
    if (isOfService(".dfs") || (isOfService(".blob") && engine.has("azure-blob-hosts")) ||
        (isFabricPrivateLink(uri.host) && engine.has("fabric-private-links"))) {
        return {};
    }
    return fmt::format("It does not know the host {}. Write <account>.dfs.core.windows.net, or for another cloud or a "
                       "private link az://<container> with the account and the endpoint as options.",
                       uri.host);
}

} // namespace

bool isFabricPrivateLink(std::string_view host)
{
    return host.ends_with(".fabric.microsoft.com") && host.substr(host.find('.')).starts_with(".z");
}

std::string refusalOfUri(const Engine& engine, const ResolvedStore& store)
{
    const Uri uri = Uri::parse(store.uri);
    if (isPlaceholder(uri.host)) {
        return {};
    }
    if (uri.host.empty()) {
        return "It names no bucket or container.";
    }
    const std::size_t colon = uri.host.rfind(':');
    const bool hasBadPort = colon < uri.host.size() - 1 && !parseInteger<std::uint16_t>(uri.host.substr(colon + 1));
    if (hasBadPort || uri.host.find_first_of(" <>\\^|") != std::string::npos) {
        return fmt::format(
            "It is no valid URL, since {}.{} Only the bucket follows the two slashes; a server's address "
            "belongs in the endpoint.",
            hasBadPort ? "what follows the colon is no port" : "no host can be called " + printable(uri.host),
            engine.has("invalid-url-is-path")
                ? " It is taken for a local path, so a write succeeds, into a folder on the job's own disk."
                : "");
    }
    if (uri.scheme == "s3+ddb") {
        const std::string query = uri.path.substr(std::min(uri.path.find('?'), uri.path.size()));
        if (!query.starts_with("?ddbTableName=") || query.ends_with('=') || contains(query, "&")) {
            return "It must end in ?ddbTableName= and the name of the DynamoDB table, with no other parameter.";
        }
    }
    return store.provider == Provider::Azure ? refusalOfAzureUri(engine, uri) : "";
}

} // namespace tablewright
