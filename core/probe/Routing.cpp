// SPDX-License-Identifier: MIT
#include "probe/Routing.h"

#include "catalog/Secrecy.h"
#include "catalog/Values.h"
#include "common/Encoding.h"
#include "common/Files.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "probe/RequestFailure.h"

#include <fmt/core.h>

#include <arpa/inet.h>

#include <algorithm>

namespace tablewright {
namespace {

constexpr std::string_view headerPrefix = "headers.";

[[noreturn]] void throwInvalidOptions(const std::string& reason)
{
    throw Unreached(ProbeStatus::Unreachable, "invalid-options", reason);
}

wire::Service serviceOf(const ResolvedStore& store)
{
    if (!store.modelled) {
        throw Unreached(ProbeStatus::Skipped, "unsupported-provider",
                        "it is reached through a client that tablewright does not model");
    }
    switch (store.provider) {
    case Provider::S3:
        return wire::Service::S3;
    case Provider::Azure:
        return wire::Service::Azure;
    case Provider::Gcs:
        return wire::Service::Gcs;
    default:
        throw Unreached(
            ProbeStatus::Skipped, "unsupported-provider",
            fmt::format("tablewright connects to S3, Azure and GCS, not to {}", providerTitle(store.provider)));
    }
}

/// A race over a time-out or a pool size changes neither where a request goes nor what it carries.
std::vector<std::string> undeterminedInRequests(const Connection& connection)
{
    std::vector<std::string> names = connection.undetermined;
    std::erase_if(names, [](const std::string& name) {
        return std::ranges::none_of(std::array{"aws_", "azure_", "google_", "fs.", "proxy_", "allow_", "headers."},
                                    [&](std::string_view prefix) { return toLower(name).starts_with(prefix); });
    });
    return names;
}

void refusePlaceholders(const ResolvedStore& store)
{
    Assignments parts = store.connection.credentialParts;
    parts.push_back(store.connection.endpointSource);
    for (const Assignment* part : parts) {
        if (part != nullptr && isPlaceholder(part->value.reveal())) {
            throw Unreached(ProbeStatus::Withheld, "placeholder",
                            "the value of " + part->key +
                                " is a placeholder that is filled in later, so nothing was sent");
        }
    }
}

bool allowsPlainHttp(const ResolvedStore& store)
{
    const Assignment* endpoint = store.connection.endpointSource;
    const bool isHadoops = endpoint != nullptr && contains(endpoint->name, "fs.");
    // object_store's GCS client allows it unless it is told otherwise.
    const bool byDefault = store.provider == Provider::Gcs && store.setting("allow_http") == nullptr;
    return store.isOn("allow_http") || store.isOn("azure_storage_use_emulator") || isHadoops || byDefault;
}

std::string azureEndpoint(const std::string& host)
{
    if (host.empty()) {
        throwInvalidOptions("no Azure account is named, in the URI or by azure_storage_account_name");
    }
    if (std::ranges::any_of(host, isReservedInUri)) {
        throwInvalidOptions("its Azure account's name cannot be part of a host name");
    }
    // Hadoop's URIs name the account's Data Lake host, beside which its blobs are served.
    return "https://" + replaceAll(host, ".dfs.", ".blob.");
}

std::string endpointOf(const ResolvedStore& store)
{
    const Connection& connection = store.connection;
    if (!connection.endpoint) {
        return store.provider == Provider::Azure ? azureEndpoint(connection.host) : "";
    }
    const std::string& url = connection.endpoint->reveal();
    const Uri uri = Uri::parse(url);
    if ((uri.scheme != "http" && uri.scheme != "https") || uri.host.empty()) {
        throwInvalidOptions("its endpoint is not an http:// or https:// address");
    }
    if (uri.scheme == "http" && !allowsPlainHttp(store)) {
        throw Unreached(ProbeStatus::Unreachable, "http-not-allowed",
                        "its endpoint is plain HTTP, which the engine refuses unless allow_http is true");
    }
    return std::string(withoutTrailingSlashes(normalisedUrl(url)));
}

void addTransport(const ResolvedStore& store, wire::Target& target)
{
    if (const Assignment* proxy = proxyOf(store)) {
        const std::string& url = proxy->value.reveal();
        target.proxy = normalisedUrl(contains(url, "://") ? url : "http://" + url);
        if (target.proxy.empty()) {
            throwInvalidOptions("its proxy's address is not a valid URL");
        }
    }
    target.certificates = settingText(store, "proxy_ca_certificate");
    if (store.inForce("certificate_path") != nullptr) {
        target.certificates += '\n' + settingFile(store, "certificate_path");
    }
    target.systemCertificates = !store.isOn("disable_system_certificates");
    target.verifiesTls = !store.isOn("allow_invalid_certificates");
    for (const Setting* header : headerSettings(store)) {
        std::string name(header->name.substr(headerPrefix.size()));
        if (!isValidHeader(name, header->chosen->value.reveal())) {
            throwInvalidOptions("the option " + header->chosen->key + " is not a valid HTTP header");
        }
        target.headers.emplace_back(std::move(name), header->chosen->value.reveal());
    }
}

bool isInNetwork(const std::string& host, std::string_view network)
{
    const std::size_t slash = network.find('/');
    const auto bits = parseInteger<unsigned>(network.substr(slash + 1));
    in_addr address{};
    in_addr start{};
    if (slash == std::string_view::npos || !bits || *bits > 32 || ::inet_pton(AF_INET, host.c_str(), &address) != 1 ||
        ::inet_pton(AF_INET, std::string(network.substr(0, slash)).c_str(), &start) != 1) {
        return false;
    }
    return std::uint64_t{ntohl(address.s_addr ^ start.s_addr)} >> (32 - *bits) == 0;
}

/// By the rules of NO_PROXY: "*", a domain with its subdomains, an address or a network.
bool isExcluded(const std::string& hostAndPort, std::string_view excludes)
{
    const std::string host = hostAndPort.starts_with('[') ? hostAndPort.substr(1, hostAndPort.find(']') - 1)
                                                          : hostAndPort.substr(0, hostAndPort.find(':'));
    return std::ranges::any_of(split(excludes, ','), [&](std::string_view entry) {
        entry = trimmed(entry);
        const std::string name = toLower(entry.substr(entry.starts_with('.') ? 1 : 0));
        return name == "*" || (!name.empty() && (host == name || host.ends_with('.' + name))) ||
               isInNetwork(host, name);
    });
}

} // namespace

Route routeTo(const ResolvedStore& store, const ConnectPolicy& policy)
{
    wire::Target target{.service = serviceOf(store), .timeoutMillis = static_cast<std::uint64_t>(policy.timeout)};
    if (!store.connection.refusal.empty()) {
        throwInvalidOptions("the engine would not open its URI. " + store.connection.refusal);
    }
    refuseUndetermined(undeterminedInRequests(store.connection));
    refusePlaceholders(store);

    const Uri uri = Uri::parse(store.uri);
    target.bucket = store.provider == Provider::Azure && !uri.userInfo.empty() ? uri.userInfo : uri.host;
    if (target.bucket.empty()) {
        throwInvalidOptions("its URI names no bucket or container");
    }
    target.endpoint = endpointOf(store);
    target.region = store.connection.region.value_or(target.endpoint.empty() ? "" : "us-east-1");
    target.bucketInHost = store.isOn("aws_virtual_hosted_style_request");
    target.requesterPays = store.isOn("aws_request_payer") || settingText(store, "aws_request_payer") == "requester";
    target.customerKey = settingText(store, "aws_server_side_encryption") == "sse-c"
                             ? settingText(store, "aws_sse_customer_key_base64")
                             : settingText(store, "azure_storage_encryption_key");
    addTransport(store, target);
    addCredential(store, policy, target);

    const std::string path = percentDecode(uri.path.substr(0, uri.path.find('?')));
    const std::size_t start = std::min(path.find_first_not_of('/'), path.size());
    const std::string where = fmt::format("{} at {}, with {}", store.id.phrase(), store.connection.host,
                                          describeCredential(store.connection));
    const auto raise = [where, target](const Origin& file, const wire::Failure& failure) {
        const RequestFailure explained = explainFailure(failure);
        throw Unreached(explained.status, explained.cause,
                        fmt::format("{} ({}): {}", explained.meaning, where, describeAnswer(failure, target)), file);
    };
    return {redact(store.uri), path.substr(start), std::move(target), raise};
}

std::string settingText(const ResolvedStore& store, std::string_view name)
{
    const Assignment* assignment = store.inForce(name);
    return assignment != nullptr ? assignment->value.reveal() : "";
}

std::string settingFile(const ResolvedStore& store, std::string_view name)
{
    constexpr std::uint64_t limit = 4U << 20U;
    const std::string path = settingText(store, name);
    try {
        return readFile(path == "-" ? "./-" : path, limit);
    } catch (const Error& error) {
        // A key is sometimes pasted where its path belongs.
        const Assignment* assignment = store.inForce(name);
        const bool quotable = assignment != nullptr && !assignment->value.isSecret();
        throw Unreached(ProbeStatus::Unreachable, "no-key-file",
                        fmt::format("the file that {} names cannot be used{}", name,
                                    quotable ? std::string(": ") + error.what() : ""));
    }
}

std::vector<const Setting*> headerSettings(const ResolvedStore& store)
{
    std::vector<const Setting*> headers;
    for (const Setting& setting : store.settings) {
        if (setting.isInForce() && setting.name.starts_with(headerPrefix)) {
            headers.push_back(&setting);
        }
    }
    return headers;
}

bool isValidHeader(std::string_view name, std::string_view value)
{
    const auto breaksName = [](unsigned char byte) {
        return byte <= ' ' || byte >= 0x7F || byte == ':' || byte == ';';
    };
    const auto breaksValue = [](unsigned char byte) { return byte < ' ' && byte != '\t'; };
    return !name.empty() && std::ranges::none_of(name, breaksName) && std::ranges::none_of(value, breaksValue);
}

const Assignment* proxyOf(const ResolvedStore& store)
{
    const Assignment* proxy = store.inForce("proxy_url");
    return proxy == nullptr || proxy->value.empty() ||
                   isExcluded(store.connection.host, settingText(store, "proxy_excludes"))
               ? nullptr
               : proxy;
}

std::string describeCredential(const Connection& connection)
{
    const Credential credential = connection.credential.value_or(Credential::None);
    if (credential == Credential::None || credential == Credential::Anonymous) {
        return "no credential";
    }
    if (credential == Credential::Ambient) {
        return std::string(credentialTitle(credential));
    }
    const std::string title = "the " + std::string(credentialTitle(credential));
    return connection.identity ? title + (credential == Credential::KeyPair ? " " : " of ") + *connection.identity
                               : title;
}

Worker::Identity workerIdentity(const ConnectPolicy& policy)
{
    return policy.ambient ? Worker::Identity::Shared : Worker::Identity::Hidden;
}

void refuseUndetermined(const std::vector<std::string>& settings)
{
    if (!settings.empty()) {
        throw Unreached(ProbeStatus::Undetermined, "undetermined",
                        fmt::format("the engine picks {} at random among different values, so nothing was sent",
                                    listInWords(settings)));
    }
}

} // namespace tablewright
