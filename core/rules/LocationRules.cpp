// SPDX-License-Identifier: MIT
// A store's URI, and the address that it makes together with the endpoint.
#include "catalog/Secrecy.h"
#include "catalog/Values.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "rules/OptionRules.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

namespace tablewright {
namespace {

/// Why the engine will not open a store, in sentences; empty if it will.
std::string whyUnopenable(const Resolution& resolution, const ResolvedStore& store)
{
    const Engine& engine = resolution.reader();
    const Uri uri = Uri::parse(store.uri);
    // To Uri, text with fewer than two slashes after its scheme is a path.
    const std::string lead = toLower(store.uri.substr(0, store.uri.find(":/")));
    if (uri.scheme.empty() && isMajorCloud(providerOf(lead + "://")) && contains(store.uri, ":/")) {
        return fmt::format("It has only one slash after {}:, and so names no bucket.", lead);
    }
    if (lead == "dbfs" && findKey(engine, Provider::Local, "allow_unsafe_rename") &&
        !store.isOn("mount_allow_unsafe_rename") && !resolution.variable("MOUNT_ALLOW_UNSAFE_RENAME")) {
        return "DBFS has no hard links to commit with. Set allow_unsafe_rename to true, which is safe with one writer "
               "at a time.";
    }
    const Engine& chosen = resolution.inputs().engine;
    if (engine.acceptsScheme(uri.scheme) || chosen.addsScheme(uri.scheme) || isPlaceholder(uri.scheme)) {
        return store.connection.refusal;
    }
    if (engine.at(std::nullopt).acceptsScheme(uri.scheme)) {
        return fmt::format("Only later versions have a store for {}://.{}", uri.scheme,
                           store.provider == Provider::Azure ? " Write az://<container>, with the account as an option."
                                                             : "");
    }
    if (uri.scheme.starts_with("http")) {
        return fmt::format("It has no store for {}://. Write s3://, az:// or gs:// and the bucket's name, and give a "
                           "server's address as the endpoint.",
                           uri.scheme);
    }
    return fmt::format("It has no store for {}://. Use s3://, az://, abfss:// or gs://.", uri.scheme);
}

void checkUris(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    std::map<std::string, int> variants;
    for (const ResolvedStore& store : resolution.stores()) {
        if (std::string why = whyUnopenable(resolution, store); !why.empty()) {
            causes.add(&store, {}, variants.try_emplace(std::move(why), int(variants.size())).first->second);
        }
    }
    causes.report(findings, [&resolution](const Cause& cause) -> Wording {
        return {
            Severity::Error,
            fmt::format("{} will not open: {} cannot use its address", cause.eachSubject(), resolution.reader().name()),
            fmt::format("{} cannot open {}. {}", resolution.reader().title(), printable(redact(cause.store().uri)),
                        whyUnopenable(resolution, cause.store()))};
    });
}

/// The bucket, or the Azure container.
std::string bucketOf(const ResolvedStore& store)
{
    Uri uri = Uri::parse(store.uri);
    return store.provider == Provider::Azure && !uri.userInfo.empty() ? std::move(uri.userInfo) : std::move(uri.host);
}

bool isReached(const Resolution& resolution, const ResolvedStore& store)
{
    return followsObjectStore(resolution, store) && store.connection.refusal.empty() && !isPlaceholder(bucketOf(store));
}

bool isContainerName(const std::string& name)
{
    return name.starts_with('$') || (name == toLower(name) && isWordOf(name, "-") && name.size() <= 63 &&
                                     !contains(name, "--") && !name.starts_with('-') && !name.ends_with('-'));
}

bool isServerAddress(const std::string& bucket, const std::string& host)
{
    const std::string server = host.substr(0, host.rfind(':'));
    return contains(bucket, ":") || bucket.ends_with(".amazonaws.com") || bucket.ends_with("storage.googleapis.com") ||
           (contains(server, ".") && (bucket == server || bucket.ends_with('.' + server)));
}

void checkBucketNames(const RuleContext& context, std::vector<Finding>& findings)
{
    enum Variant { Container, Server };
    Causes causes(context);
    for (const ResolvedStore& store : context.resolution.stores()) {
        if (!isReached(context.resolution, store)) {
            continue;
        }
        if (store.provider != Provider::Azure) {
            if (isServerAddress(bucketOf(store), store.connection.host)) {
                causes.add(&store, {}, Server);
            }
        } else if (!isContainerName(bucketOf(store)) && !contains(store.connection.host, "fabric.microsoft.com") &&
                   !store.isOn("azure_use_fabric_endpoint")) { // OneLake's workspaces have freer names.
            causes.add(&store, {}, Container);
        }
    }
    causes.report(findings, [](const Cause& cause) -> Wording {
        const std::string bucket = printable(redact(bucketOf(cause.store())));
        if (cause.variant == Container) {
            return {Severity::Warning,
                    fmt::format("{} will be refused: Azure allows no container named {}", cause.subject(), bucket),
                    fmt::format("{} is sent as it is written. A container's name has 3 to 63 lower-case letters, "
                                "digits and single hyphens.",
                                bucket)};
        }
        return {Severity::Warning,
                fmt::format("{} will not be found: its bucket looks like a server's address", cause.eachSubject()),
                fmt::format("{} is taken for the bucket. Only the bucket's name follows the two slashes; the server "
                            "belongs in the endpoint.",
                            bucket)};
    });
}

/// As a provider's console shows a bucket's own address: lake.s3.eu-west-1.amazonaws.com.
bool isBucketHost(const std::string& host, const std::string& bucket)
{
    if (!host.starts_with(bucket + '.')) {
        return false;
    }
    const std::string service = host.substr(bucket.size() + 1);
    constexpr std::array<std::string_view, 5> starts{"s3.", "s3-", "oss-", "cos.", "storage.googleapis.com"};
    const auto hasLabelBefore = [&service](std::string_view domain) { return service.ends_with(domain); };
    return std::ranges::any_of(starts, [&service](std::string_view start) { return service.starts_with(start); }) ||
           hasLabelBefore(".r2.cloudflarestorage.com") || hasLabelBefore(".digitaloceanspaces.com");
}

void checkEndpointPaths(const RuleContext& context, std::vector<Finding>& findings)
{
    enum Variant { BucketTwice, NoAccount };
    Causes causes(context);
    for (const ResolvedStore& store : context.resolution.stores()) {
        const Connection& connection = store.connection;
        if (!connection.endpoint || !connection.endpointSource || !isReached(context.resolution, store) ||
            connection.host.empty() || isPlaceholder(connection.endpoint->reveal()) ||
            store.isOn("aws_virtual_hosted_style_request") || store.isOn("azure_storage_use_emulator")) {
            continue;
        }
        const std::string path(withoutTrailingSlashes(Uri::parse(connection.endpoint->reveal()).path));
        const std::string bucket = bucketOf(store);
        const bool isAzure = store.provider == Provider::Azure;
        const bool isAccount = isAzure && path == '/' + connection.identity.value_or("");
        if ((fileName(path) == bucket && !isAccount) || (!isAzure && isBucketHost(connection.host, bucket))) {
            causes.add(&store, {connection.endpointSource}, BucketTwice);
        } else if (isAzure && fileName(path).empty() && connection.identity &&
                   !connection.host.starts_with(*connection.identity + '.') &&
                   (connection.host.ends_with(":10000") || connection.identity == "devstoreaccount1")) {
            causes.add(&store, {connection.endpointSource}, NoAccount);
        }
    }
    causes.report(findings, [](const Cause& cause) -> Wording {
        const std::string key = named(cause.key());
        if (cause.variant == NoAccount) {
            return {Severity::Warning,
                    fmt::format("{} will be refused: the endpoint lacks the account", cause.subject()),
                    fmt::format("Azurite takes the first folder of a request for the account, and nothing adds it. End "
                                "{} with /{}.",
                                key, *cause.store().connection.identity)};
        }
        const std::string bucket = printable(redact(bucketOf(cause.store())));
        return {
            Severity::Warning,
            fmt::format("{} will not be found: the endpoint already names {}", cause.subject(), bucket),
            fmt::format(
                "{0} is added to the endpoint, so requests will look in a folder {0} inside {0}. Take it out of {1}.",
                bucket, key)};
    });
}

void checkVirtualHosts(const RuleContext& context, std::vector<Finding>& findings)
{
    Causes causes(context);
    for (const ResolvedStore& store : context.resolution.stores()) {
        const std::optional<Value>& endpoint = store.connection.endpoint;
        if (!endpoint || !store.modelled || !store.isOn("aws_virtual_hosted_style_request") ||
            isPlaceholder(endpoint->reveal())) {
            continue;
        }
        const std::string bucket = Uri::parse(store.uri).host;
        if (!store.connection.host.starts_with(toLower(bucket) + '.') &&
            fileName(Uri::parse(endpoint->reveal()).path) != bucket) {
            causes.add(&store, {store.inForce("aws_virtual_hosted_style_request"), store.connection.endpointSource});
        }
    }
    causes.report(findings, [](const Cause& cause) -> Wording {
        const std::string bucket = Uri::parse(cause.store().uri).host;
        const std::string& host = cause.store().connection.host;
        return {Severity::Warning, fmt::format("{} will not be found: the endpoint lacks the bucket", cause.subject()),
                fmt::format(
                    "With {}, the endpoint is used as it is, so requests will go to {} and name no bucket. Make the "
                    "host {}.{}, or turn virtual-hosted style off.",
                    named(cause.key()), host, bucket, host)};
    });
}

void checkExpress(const RuleContext& context, std::vector<Finding>& findings)
{
    enum Variant { Missing, Denied, NotExpress };
    const Resolution& resolution = context.resolution;
    constexpr std::string_view name = "aws_s3_express";
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        if (store.provider != Provider::S3 || !followsObjectStore(resolution, store) ||
            isPlaceholder(Uri::parse(store.uri).host)) {
            continue;
        }
        const std::string bucket = Uri::parse(store.uri).host;
        const bool isAccessPoint = bucket.ends_with("--xa-s3") && resolution.reader().has("s3-express-access-points");
        const bool isDirectoryBucket = bucket.ends_with("--x-s3") || isAccessPoint;
        const bool isInferred = !isAccessPoint && resolution.reader().has("infers-s3-express");
        const Assignment* flag = store.inForce(name);
        if (flag && parseOptionBoolean(flag->value.reveal()) == !isDirectoryBucket) {
            causes.add(&store, {flag}, isDirectoryBucket ? Denied : NotExpress);
        } else if (isDirectoryBucket && !isInferred && !store.setting(name)) {
            causes.add(&store, {}, Missing);
        }
    }
    causes.report(
        findings,
        [&](const Cause& cause) -> Wording {
            const std::string bucket = Uri::parse(cause.store().uri).host;
            if (cause.variant == Missing) {
                return {Severity::Error,
                        bucket + " will not be found: S3 Express is not turned on",
                        fmt::format("This is a directory bucket. {} does not tell that from its name, so it asks the "
                                    "ordinary endpoint and finds no bucket. Set {} to true.",
                                    resolution.reader().name(), name),
                        {std::string(name)}};
            }
            return {Severity::Error,
                    fmt::format("{} will not open: {} does not fit the bucket", cause.subject(), named(cause.key())),
                    cause.variant == Denied
                        ? fmt::format("{} is named as a directory bucket, which only S3 Express can reach. Set "
                                      "the flag to true for it.",
                                      bucket)
                        : fmt::format("The name of a directory bucket ends in --x-s3 and {} does not, so it cannot be "
                                      "opened. Set the flag to false for it.",
                                      bucket)};
        },
        [&](const Cause& cause) -> std::optional<Fix> {
            if (cause.variant == Missing) {
                return fixOfEdits({KeyEdit::set(std::string(name), "true")});
            }
            // A shared flag may be right for other stores.
            const bool isOnlyTheirs = cause.key().base || resolution.stores().size() == 1;
            return isOnlyTheirs ? replaceValue(cause.key(), cause.variant == Denied ? "true" : "false") : std::nullopt;
        });
}

} // namespace

std::vector<Rule> locationRules()
{
    return {
        {"unsupported-uri", "error",
         "A location that this version of the engine cannot open: a scheme that it lacks, an invalid URL such as "
         "`s3://host:bucket/t`, an Azure host that it does not know, `s3+ddb://` without its table, or `dbfs:` without "
         "`allow_unsafe_rename`.",
         checkUris},
        {"bucket-name", "warning",
         "A server's address where the bucket belongs, or a name that no Azure container can have.", checkBucketNames},
        {"endpoint-path", "warning", "An endpoint that already names the bucket, or Azurite's without the account.",
         checkEndpointPaths},
        {"virtual-host", "warning", "Virtual-hosted style with an endpoint that does not name the bucket.",
         checkVirtualHosts},
        {"s3-express", "error",
         "An S3 Express flag that contradicts the bucket's name, or a directory bucket without the flag where the "
         "engine needs it.",
         checkExpress},
    };
}

} // namespace tablewright
