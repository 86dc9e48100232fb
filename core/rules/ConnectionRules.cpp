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
            !Uri::parse(store.uri).userInfo.empty() || !store.connection.refusal.empty()) {
            continue;
        }
        const Setting* account = store.setting(name);
        if (!account &&
            (resolution.reader().has("needs-emulator-account") || !store.isOn("azure_storage_use_emulator"))) {
            causes.add(&store, {});
        } else if (account && isExact && std::ranges::none_of(account->candidates, isFoundByLance)) {
            causes.addUnder(nullptr, &store, account->candidates);
        }
    }
    causes.report(
        findings,
        [&](const Cause& cause) -> Wording {
            if (cause.keys.empty()) {
                return {Severity::Error,
                        fmt::format("{} will not open: no Azure account is named", cause.subject()),
                        fmt::format("{} does not say which storage account it is in, and no option does, so it cannot "
                                    "be opened. Set {}.",
                                    redact(cause.store().uri), name),
                        {std::string(name)}};
            }
            return {Severity::Error,
                    fmt::format("{} will not open: the account's key is not in lower case", cause.subject()),
                    fmt::format("For an az://container URI, {} looks the account up by its exact lower-case name, so "
                                "it misses {} and it cannot be opened. Write the key in lower case.",
                                resolution.reader().nameWith("exact-account-key"), named(cause.keys))};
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
            fmt::format("{} may be refused: no region is set", cause.subject()),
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
                fmt::format("{} will not open: {} is missing", cause.subject(), key),
                fmt::format("{} cannot be opened without {}, which {} needs. Set it.", cause.subject(), key, needer),
                {key}};
    });
}

bool isPlainHttp(const ResolvedStore& store)
{
    return store.connection.endpoint && equalsIgnoringCase(store.connection.endpoint->reveal().substr(0, 7), "http://");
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
        const bool isUsual = store.provider == Provider::Gcs && resolution.reader().has("gcs-allows-http");
        if ((!store.setting("allow_http") && !isUsual) || (flag && parseOptionBoolean(flag->value.reveal()) == false)) {
            causes.add(&store, {store.connection.endpointSource, flag});
        }
    }
    causes.report(
        findings,
        [](const Cause& cause) -> Wording {
            const bool isForbidden = cause.keys.size() > 1;
            return {Severity::Error, fmt::format("{} will not connect: plain HTTP is not allowed", cause.subject()),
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

} // namespace

std::vector<Rule> connectionRules()
{
    return {
        {"missing-account", "error",
         "An `az://container` URI with no account name, or, in Lance before 14.0.0, with that key in upper case.",
         checkAccounts},
        {"missing-region", "note or warning",
         "No S3 region where the library assumes one: always in delta-rs, and with an endpoint in Lance. It is a note "
         "where there are no options at all.",
         checkRegions},
        {"missing-setting", "error", "A setting without which a store cannot be opened, such as an OSS endpoint.",
         checkRequiredSettings},
        {"http-not-allowed", "error", "An `http://` endpoint without `allow_http`.", checkHttpAllowed},
        {"insecure-transport", "note", "Plain HTTP, or TLS without a certificate check, to a host other than loopback.",
         checkTransport},
    };
}

} // namespace tablewright
