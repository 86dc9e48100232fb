// SPDX-License-Identifier: MIT
// Inherited keys that end up at another provider, account or host than the one they were written for.
#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "rules/OptionRules.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace tablewright {
namespace {

/// Then the store was given a credential of its own that fails to take over, which other rules explain.
bool hasOwnCredentialPart(const ResolvedStore& store)
{
    return std::ranges::any_of(store.settings, [](const Setting& setting) {
        const bool isOutranked = setting.spare && !setting.closest().value.empty() &&
                                 (setting.spec->secret || setting.spec->type == ValueType::Path);
        return (setting.signs || isOutranked) && specificity(setting.closest()) == 2;
    });
}

const MisdirectedKey& misdirectionOfCause(const RuleContext& context, const Cause& cause)
{
    return *misdirectionOf(context.misdirectedKeys(), cause.store(), cause.key());
}

void checkBareNames(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    for (const MisdirectedKey& misplaced : context.misdirectedKeys()) {
        if (misplaced.kind == MisdirectedKey::Kind::OtherProvider) {
            causes.add(misplaced.store, {misplaced.setting->chosen});
        }
    }
    causes.report(
        findings,
        [&](const Cause& cause) -> Wording {
            const MisdirectedKey& misplaced = misdirectionOfCause(context, cause);
            const std::string_view provider = providerTitle(cause.store().provider);
            const bool isAddress = misplaced.setting->spec->type == ValueType::Url;
            return {Severity::Error,
                    fmt::format("{} will fail: it inherits {}, which is meant for {}", cause.eachSubject(),
                                named(cause.key()), misplaced.meantFor),
                    fmt::format(
                        "{} reads this short name too, as {}, so {} will {} and fail. Name it {}, which only {} reads.",
                        provider, misplaced.setting->name, cause.who(),
                        isAddress ? fmt::format("send requests to the {} server", misplaced.meantFor)
                                  : fmt::format("present the {} credential", misplaced.meantFor),
                        resolution.specOf(*misplaced.home, cause.key())->name, misplaced.meantFor)};
        },
        [&](const Cause& cause) -> std::optional<Fix> {
            // Shared keys are first of all the primary store's; between two bases it would be a guess.
            const ResolvedStore& home = *misdirectionOfCause(context, cause).home;
            if (!home.id.isPrimary() || !isInFlatMap(cause.key())) {
                return std::nullopt;
            }
            const KeySpec& spec = *resolution.specOf(home, cause.key());
            return fixOfEdits(editsToRespell(resolution, home, spec, OtherProviders::StopReading));
        });
}

void checkInheritedCredentials(const RuleContext& context, std::vector<Finding>& findings)
{
    Causes causes(context);
    for (const MisdirectedKey& misplaced : context.misdirectedKeys()) {
        if (misplaced.kind == MisdirectedKey::Kind::OtherAccount && !hasOwnCredentialPart(*misplaced.store)) {
            causes.add(misplaced.store,
                       {misplaced.setting->chosen, misplaced.store->inForce("azure_storage_account_name")});
        }
    }
    causes.report(findings, [&context](const Cause& cause) -> Wording {
        const Connection& connection = cause.store().connection;
        const std::string_view kind = credentialTitle(connection.credential.value_or(Credential::AccountKey));
        return {Severity::Error,
                fmt::format("{} will be denied: it uses another account's {}", cause.eachSubject(), kind),
                fmt::format("{} belongs to {}, but is inherited by {} in the account {}, where Azure will refuse it. "
                            "Give each account a credential of its own.",
                            capitalised(named(cause.key())), misdirectionOfCause(context, cause).meantFor,
                            cause.store().phrase(), *connection.identity)};
    });
}

void checkSecretsToOtherHosts(const RuleContext& context, std::vector<Finding>& findings)
{
    Causes causes(context);
    const ResolvedStore* last = nullptr;
    for (const MisdirectedKey& misplaced : context.misdirectedKeys()) {
        const bool isExplained = misplaced.setting->signs && hasOwnCredentialPart(*misplaced.store);
        if (misplaced.kind == MisdirectedKey::Kind::OtherHost && !misplaced.setting->spec->isFamily() && !isExplained &&
            misplaced.store != last) {
            causes.add(misplaced.store, {misplaced.setting->chosen, misplaced.store->connection.endpointSource});
            last = misplaced.store;
        }
    }
    causes.report(findings, [&context](const Cause& cause) -> Wording {
        const std::string& host = cause.store().connection.host;
        return {
            Severity::Warning, fmt::format("{} will send a shared secret to {}", cause.subject(), host),
            fmt::format(
                "{} was written for {}, but {} has an endpoint of its own and inherits it, so {} will receive requests "
                "made with that secret. Give the base its own credential, unless both hosts are one service.",
                capitalised(named(cause.key())), misdirectionOfCause(context, cause).meantFor, cause.store().phrase(),
                host)};
    });
}

void checkSharedHeaders(const RuleContext& context, std::vector<Finding>& findings)
{
    Causes causes(context);
    std::unordered_map<const Assignment*, std::string> firstServices;
    for (const ResolvedStore& store : context.resolution.stores()) {
        for (const Setting& setting : store.settings) {
            if (setting.spec->name != "headers.*" || !setting.isInForce() || setting.chosen->source != Source::Shared ||
                !followsObjectStore(context.resolution, store) || store.connection.host.empty()) {
                continue;
            }
            const std::string service = serviceOf(store);
            if (firstServices.try_emplace(setting.chosen, service).first->second != service) {
                causes.add(&store, {setting.chosen});
            }
        }
    }
    causes.report(findings, [&context](const Cause& cause) -> Wording {
        const bool isSecret = misdirectionOf(context.misdirectedKeys(), cause.store(), cause.key()) != nullptr;
        return {isSecret ? Severity::Warning : Severity::Note, cause.key().key + " is sent to more than one service",
                fmt::format(
                    "A shared header goes with the requests of every store, so {} will also send {} to {}. If it is "
                    "meant for one service, set it only for that service's bases, or override it for the others.",
                    cause.who(), isSecret ? "this secret" : "it", cause.store().connection.host)};
    });
}

/// The account that an Azure endpoint names, in its host or, for an emulator, in its path.
std::string accountInEndpoint(const Value& endpoint)
{
    const std::string host = hostOf(endpoint);
    if (contains(host, ".blob.") || contains(host, ".dfs.")) {
        return host.substr(0, host.find('.'));
    }
    const std::string path = Uri::parse(endpoint.reveal()).path;
    return std::string(fileName(path.substr(0, path.find('?'))));
}

void checkInheritedEndpoints(const RuleContext& context, std::vector<Finding>& findings)
{
    enum Variant { OtherAccount, OwnKeyPair };
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        const Connection& connection = store.connection;
        const Assignment* endpoint = connection.endpointSource;
        if (!endpoint || specificity(*endpoint) == 2 || store.id.isPrimary() || !connection.identity ||
            misdirectionOf(context.misdirectedKeys(), store, *endpoint) || !followsObjectStore(resolution, store)) {
            continue;
        }
        if (store.provider == Provider::Azure) {
            const std::string account = accountInEndpoint(*connection.endpoint);
            const Assignment* name = store.inForce("azure_storage_account_name");
            if ((!name || name->base) && !account.empty() && !isPlaceholder(connection.endpoint->reveal()) &&
                !equalsIgnoringCase(account, *connection.identity) && !isPlaceholder(*connection.identity)) {
                causes.add(&store, {endpoint, name}, OtherAccount);
            }
        } else if (const Assignment* id = store.inForce("aws_access_key_id"); id && id->base) {
            const Setting* ownEndpoint = store.setting("aws_endpoint");
            if (!ownEndpoint || !ownEndpoint->closest().base) {
                causes.add(&store, {endpoint}, OwnKeyPair);
            }
        }
    }
    causes.report(findings, [](const Cause& cause) -> Wording {
        const Connection& connection = cause.store().connection;
        if (cause.variant == OwnKeyPair) {
            return {Severity::Note, fmt::format("{} will use other keys on the shared endpoint", cause.subject()),
                    fmt::format("{} will sign with a key pair that is not the shared one, but inherit {} and so reach "
                                "{}. If the bucket is on another service, give the base an endpoint too.",
                                cause.subject(), named(cause.key()), connection.host)};
        }
        return {Severity::Error,
                fmt::format("{} will be denied: it uses another account's endpoint", cause.eachSubject()),
                fmt::format("{} is in the account {}, but inherits {}, which is the address of another account, so its "
                            "requests will be refused. Give the base an endpoint of its own.",
                            capitalised(cause.store().phrase()), *connection.identity, named(cause.key()))};
    });
}

} // namespace

std::vector<Rule> inheritanceRules()
{
    return {
        {"bare-name", "error",
         "A key named just `endpoint` or `token` that was meant for one provider and is inherited by a store of "
         "another, which "
         "reads the same name.",
         checkBareNames},
        {"inherited-credential", "error",
         "An account key or a SAS that is inherited by a store in another Azure account.", checkInheritedCredentials},
        {"secret-to-other-endpoint", "warning",
         "A base has its own endpoint but inherits a secret, which then reaches a host that it was not written for. A "
         "cloud's own regional and private endpoints count as one host.",
         checkSecretsToOtherHosts},
        {"shared-header", "note or warning",
         "A shared `headers.*` entry that goes to more than one service. It is a warning if its name suggests a "
         "secret.",
         checkSharedHeaders},
        {"inherited-endpoint", "note or error",
         "A base with its own identity that inherits the endpoint: an error if that names another Azure account, and a "
         "note for an S3 key pair.",
         checkInheritedEndpoints},
    };
}

} // namespace tablewright
