// SPDX-License-Identifier: MIT
// What a store needs to reach its server: a scheme, an account, a region, and an endpoint that suits the other keys.
#include "catalog/Secrecy.h"
#include "catalog/Values.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "rules/OptionRules.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

bool hasForeignAzureHost(const Uri& uri)
{
    const std::string_view domain = std::string_view(uri.host).substr(std::min(uri.host.find('.'), uri.host.size()));
    return !uri.userInfo.empty() && domain != ".dfs.core.windows.net" && domain != ".blob.core.windows.net" &&
           domain != ".dfs.fabric.microsoft.com" && domain != ".blob.fabric.microsoft.com";
}

void checkUris(const RuleContext& context, std::vector<Finding>& findings)
{
    enum Variant { Scheme, AzureHost };
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        const Uri uri = Uri::parse(store.uri);
        if (!resolution.reader().acceptsScheme(uri.scheme)) {
            causes.add(&store, {}, Scheme);
        } else if (resolution.reader().has("azure-host-list") && store.provider == Provider::Azure &&
                   hasForeignAzureHost(uri)) {
            causes.add(&store, {}, AzureHost);
        }
    }
    causes.report(findings, [&resolution](const Cause& cause) -> Wording {
        const std::string uri = redact(cause.store().uri);
        const std::string_view engine = resolution.reader().name();
        return {
            Severity::Error, fmt::format("{} cannot open the URI of {}", engine, cause.who()),
            cause.variant == Scheme
                ? fmt::format("{} has no store for the scheme of {}. Use s3://, az://, abfss:// or gs://.", engine, uri)
                : fmt::format("{} accepts only hosts under core.windows.net or fabric.microsoft.com in {}. Use "
                              "az://<container> with the account and the endpoint as options.",
                              engine, uri)};
    });
}

void checkModelled(const RuleContext& context, std::vector<Finding>& findings)
{
    Causes causes(context);
    for (const ResolvedStore& store : context.resolution.stores()) {
        if (!store.modelled && context.resolution.reader().acceptsScheme(Uri::parse(store.uri).scheme)) {
            causes.add(&store, {store.inForce("use_opendal")});
        }
    }
    causes.report(findings, [](const Cause& cause) -> Wording {
        return {
            Severity::Note, fmt::format("The options of {} are not checked", cause.who()),
            fmt::format("{} will be reached through {}, whose keys and credential order tablewright does not know. The "
                        "map is still resolved exactly, but the connection is a guess.",
                        cause.subject(), cause.keys.empty() ? "a client for its scheme" : "OpenDAL")};
    });
}

void checkAccounts(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    constexpr std::string_view name = "azure_storage_account_name";
    const bool isExact = resolution.reader().has("exact-account-key");
    const auto isFoundByLance = [](const Assignment* key) {
        return key->source == Source::Environment || key->name == toLower(key->name);
    };
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        if (store.provider != Provider::Azure || !followsObjectStore(resolution, store) ||
            !Uri::parse(store.uri).userInfo.empty()) {
            continue;
        }
        const Setting* account = store.setting(name);
        if (!account && (isExact || !store.isOn("azure_storage_use_emulator"))) {
            causes.add(&store, {});
        } else if (account && isExact && std::ranges::none_of(account->candidates, isFoundByLance)) {
            causes.addUnder(nullptr, &store, account->candidates);
        }
    }
    causes.report(
        findings,
        [name](const Cause& cause) -> Wording {
            if (cause.keys.empty()) {
                return {Severity::Error,
                        fmt::format("No Azure account is named for {}", cause.who()),
                        fmt::format(
                            "{} does not say which storage account it is in, and no option does, so the store cannot "
                            "be built. Set {}.",
                            redact(cause.store().uri), name),
                        {std::string(name)}};
            }
            return {
                Severity::Error, fmt::format("Lance will not find the account of {}", cause.who()),
                fmt::format("For an az://container URI, Lance looks the account up by its exact lower-case name, so it "
                            "misses {} and the store cannot be built. Write the key in lower case.",
                            named(cause.keys))};
        },
        [&](const Cause& cause) -> std::optional<Fix> {
            const Setting* account = cause.store().setting(name);
            return account ? fixOfEdits(editsToRespell(resolution, cause.store(), *account->spec)) : std::nullopt;
        });
}

void checkRegions(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        if (store.provider == Provider::S3 && followsObjectStore(resolution, store) && store.connection.region &&
            !store.setting("aws_region") && !store.inForce("aws_default_region") &&
            (!resolution.reader().has("looks-up-region") || !resolution.variable("AWS_DEFAULT_REGION"))) {
            causes.add(&store, {});
        }
    }
    causes.report(findings, [&resolution](const Cause& cause) -> Wording {
        // An empty map leaves everything to an environment that we were not shown.
        const bool isUnseen = resolution.flatMap().empty() && !resolution.inputs().environment;
        const std::string& region = *cause.store().connection.region;
        return {
            isUnseen ? Severity::Note : Severity::Warning,
            fmt::format("No region is set for {}", cause.who()),
            fmt::format("{}, and a bucket elsewhere answers with a redirect or refuses the signature. Set aws_region.",
                        !resolution.reader().has("looks-up-region")
                            ? "delta-rs does not look the region up. It assumes " + region
                            : "With an endpoint, Lance does not look the region up. It takes the host's default or " +
                                  region),
            {"aws_region"}};
    });
}

void checkRequiredSettings(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    const auto lacking = [&resolution](const ResolvedStore& store) -> std::string {
        if (followsObjectStore(resolution, store)) {
            const Assignment* mode = store.inForce("aws_server_side_encryption");
            constexpr std::string_view key = "aws_sse_customer_key_base64";
            return std::string(mode && mode->value.reveal() == "sse-c" && !store.setting(key) ? key : "");
        }
        for (const KeySpec* spec : keysOf(resolution.reader(), store.provider)) {
            if (spec->required && !store.setting(spec->name)) {
                return spec->name;
            }
        }
        return {};
    };
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        if (!lacking(store).empty()) {
            causes.add(&store, {store.inForce("aws_server_side_encryption")}, int(store.provider));
        }
    }
    causes.report(findings, [&lacking](const Cause& cause) -> Wording {
        const std::string key = lacking(cause.store());
        const std::string needer = cause.keys.empty() ? kindOfStore(cause.store().provider) : "encryption with sse-c";
        return {Severity::Error,
                fmt::format("{} is missing for {}", key, cause.who()),
                fmt::format("{} cannot be built without {}, which {} needs. Set it.", cause.subject(), key, needer),
                {key}};
    });
}

bool isPlainHttp(const ResolvedStore& store)
{
    return store.connection.endpoint && Uri::parse(store.connection.endpoint->reveal()).scheme == "http";
}

void checkHttpAllowed(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        if (!isPlainHttp(store) || !followsObjectStore(resolution, store) || store.isOn("azure_storage_use_emulator")) {
            continue;
        }
        const Assignment* flag = store.inForce("allow_http");
        if (!store.setting("allow_http") || (flag && parseOptionBoolean(flag->value.reveal()) == false)) {
            causes.add(&store, {store.connection.endpointSource, flag});
        }
    }
    causes.report(
        findings,
        [](const Cause& cause) -> Wording {
            const bool isForbidden = cause.keys.size() > 1;
            return {Severity::Error, fmt::format("Plain HTTP is not allowed for {}", cause.who()),
                    fmt::format("{} gives an http:// address and {}, so every request will fail before it is sent. Use "
                                "https://, or set allow_http to true.",
                                capitalised(named(cause.key())),
                                isForbidden ? named(cause.key(1)) + " is false" : "allow_http is not set"),
                    isForbidden ? std::vector<std::string>{} : std::vector<std::string>{"allow_http"}};
        },
        [&resolution](const Cause& cause) {
            // Where somebody wrote false, that is a decision.
            return cause.keys.size() > 1 ? std::nullopt
                                         : addSetting(resolution, cause.store(), cause.key(), "allow_http", "true");
        });
}

void checkTransport(const RuleContext& context, std::vector<Finding>& findings)
{
    enum Variant { PlainHttp, AnyCertificate };
    Causes causes(context);
    for (const ResolvedStore& store : context.resolution.stores()) {
        const std::string& host = store.connection.host;
        if (host.starts_with("127.") || host.starts_with("[::1]") || host.substr(0, host.find(':')) == "localhost") {
            continue;
        }
        if (isPlainHttp(store) && store.isOn("allow_http")) {
            causes.add(&store, {store.connection.endpointSource}, PlainHttp);
        } else if (store.isOn("allow_invalid_certificates")) {
            causes.add(&store, {store.inForce("allow_invalid_certificates")}, AnyCertificate);
        }
    }
    causes.report(findings, [](const Cause& cause) -> Wording {
        if (cause.variant == PlainHttp) {
            return {Severity::Note, fmt::format("{} will use plain HTTP", cause.subject()),
                    fmt::format(
                        "Data and tokens will travel to {} unencrypted. Use https:// unless the network is trusted.",
                        cause.store().connection.host)};
        }
        return {
            Severity::Note, fmt::format("{} will accept any certificate", cause.subject()),
            fmt::format("With {}, anyone on the way can pose as the server. Trust the server's own authority instead.",
                        named(cause.key()))};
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
        return {Severity::Warning, fmt::format("The endpoint of {} lacks the bucket", cause.who()),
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
        if (store.provider != Provider::S3 || !followsObjectStore(resolution, store)) {
            continue;
        }
        const bool isDirectoryBucket = Uri::parse(store.uri).host.ends_with("--x-s3");
        const Assignment* flag = store.inForce(name);
        if (flag && parseOptionBoolean(flag->value.reveal()) == !isDirectoryBucket) {
            causes.add(&store, {flag}, isDirectoryBucket ? Denied : NotExpress);
        } else if (isDirectoryBucket && !resolution.reader().has("infers-s3-express") && !store.setting(name)) {
            causes.add(&store, {}, Missing);
        }
    }
    causes.report(
        findings,
        [name](const Cause& cause) -> Wording {
            const std::string bucket = Uri::parse(cause.store().uri).host;
            if (cause.variant == Missing) {
                return {
                    Severity::Error,
                    bucket + " needs the S3 Express flag",
                    fmt::format("This is a directory bucket. delta-rs does not tell that from its name, so it asks the "
                                "ordinary endpoint and finds no bucket. Set {} to true.",
                                name),
                    {std::string(name)}};
            }
            return {Severity::Error,
                    fmt::format("{} contradicts the bucket of {}", capitalised(named(cause.key())), cause.who()),
                    cause.variant == Denied
                        ? fmt::format(
                              "{} ends in --x-s3, so it is a directory bucket, which only S3 Express can reach. Set "
                              "the flag to true for it.",
                              bucket)
                        : fmt::format(
                              "The name of a directory bucket ends in --x-s3 and {} does not, so the store cannot be "
                              "built. Set the flag to false for it.",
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

std::vector<Rule> connectionRules()
{
    return {
        {"unsupported-uri", "error", "A location that the engine cannot open, such as `s3a://` in Lance.", checkUris},
        {"not-checked", "note", "A store that OpenDAL or another client reads, whose rules are not modelled.",
         checkModelled},
        {"missing-account", "error",
         "An `az://container` URI with no account name, or, in Lance, with that key in upper case.", checkAccounts},
        {"missing-region", "note or warning",
         "No S3 region where the library assumes one: always in delta-rs, and with an endpoint in Lance. It is a note "
         "for an empty map.",
         checkRegions},
        {"missing-setting", "error", "A setting without which the store cannot be built, such as an OSS endpoint.",
         checkRequiredSettings},
        {"http-not-allowed", "error", "An `http://` endpoint without `allow_http`.", checkHttpAllowed},
        {"insecure-transport", "note", "Plain HTTP, or TLS without a certificate check, to a host other than loopback.",
         checkTransport},
        {"virtual-host", "warning", "Virtual-hosted style with an endpoint that does not name the bucket.",
         checkVirtualHosts},
        {"s3-express", "error",
         "An S3 Express flag that contradicts the bucket's name, or a directory bucket without the flag in delta-rs.",
         checkExpress},
    };
}

} // namespace tablewright
