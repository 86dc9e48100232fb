// SPDX-License-Identifier: MIT
// Credentials whose parts are missing, or do not belong together.
#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "rules/OptionRules.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

namespace tablewright {
namespace {

/// The settings of a credential that only work together.
struct PairNames {
    std::string_view id;
    std::string_view secret;
    std::string_view token;
};

constexpr std::array<PairNames, 5> pairNames{{
    {"aws_access_key_id", "aws_secret_access_key", "aws_session_token"},
    {"azure_storage_client_id", "azure_storage_client_secret", ""},
    {"oss_access_key_id", "oss_secret_access_key", "oss_security_token"},
    {"cos_secret_id", "cos_secret_key", ""},
    {"tos_access_key_id", "tos_secret_access_key", "tos_security_token"},
}};

/// Null for a store whose provider has no such credential, or whose client we do not model.
const PairNames* pairNamesOf(const Resolution& resolution, const ResolvedStore& store)
{
    const auto found = std::ranges::find_if(pairNames, [&](const PairNames& names) {
        return store.modelled && findKey(resolution.reader(), store.provider, names.id);
    });
    return found == pairNames.end() ? nullptr : &*found;
}

/// The part of a credential that signs with one definite value; null where another rule explains why there is none.
const Setting* signingPart(const ResolvedStore& store, std::string_view name)
{
    const Setting* setting = store.setting(name);
    const bool isPlain =
        setting && setting->signs && setting->isInForce() && setting->chosen->source == setting->closest().source;
    return isPlain ? setting : nullptr;
}

/// Whether `other`, a further part of the credential, was written for the value that `part` has. Nothing where it
/// stands somewhere that gives no value for `part` at all.
std::optional<bool> wasWrittenFor(const Resolution& resolution, const ResolvedStore& store, const Setting& part,
                                  const Assignment& other)
{
    const Assignment& used = *part.chosen;
    const auto isUsed = [&used](const Assignment* key) { return key->value == used.value; };
    if (used.source != other.source) {
        const Assignments beside =
            specificity(other) == 2 ? Assignments{} : resolution.spellingsOf(store, *part.spec, other.source);
        return beside.empty() ? std::nullopt : std::optional(std::ranges::any_of(beside, isUsed));
    }
    if (used.file != other.file) {
        for (const Assignment* earlier = used.replaced; earlier; earlier = earlier->replaced) {
            if (earlier->file == other.file) {
                return isUsed(earlier) || isPlaceholder(earlier->value.reveal()) || earlier->value.empty();
            }
        }
    }
    return true;
}

bool isSplitPair(const Resolution& resolution, const ResolvedStore& store, const Setting& id, const Setting& secret)
{
    const Assignment& idKey = *id.chosen;
    const Assignment& secretKey = *secret.chosen;
    // One half in the map and only the other in the environment is how a secret is kept out of a file.
    const bool spansEnvironment = idKey.source == Source::Environment || secretKey.source == Source::Environment;
    if (specificity(secretKey) <= specificity(idKey)) {
        return !wasWrittenFor(resolution, store, id, secretKey).value_or(spansEnvironment);
    }
    // One application can have several secrets, but an access key has one.
    return store.provider != Provider::Azure &&
           !wasWrittenFor(resolution, store, secret, idKey).value_or(spansEnvironment);
}

void checkSplitPairs(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        const PairNames* names = pairNamesOf(resolution, store);
        const Setting* id = names ? signingPart(store, names->id) : nullptr;
        const Setting* secret = names ? signingPart(store, names->secret) : nullptr;
        if (id && secret && isSplitPair(resolution, store, *id, *secret)) {
            causes.add(&store, {id->chosen, secret->chosen});
        }
    }
    causes.report(findings, [](const Cause& cause) -> Wording {
        const auto placed = [](const Assignment& key) {
            return fmt::format("{} ({})", named(key), key.origin().text());
        };
        return {Severity::Error,
                fmt::format("{} will be denied: its id and its secret do not belong together", cause.eachSubject()),
                fmt::format("The id comes from {} and the secret from {}. They were not issued together, so requests "
                            "will be refused. Give both halves in one place.",
                            placed(cause.key(0)), placed(cause.key(1)))};
    });
}

/// The parts that a credential lacks, where the store has its leading part and signs with nothing better.
std::vector<std::string> missingParts(const ResolvedStore& store, const PairNames& names)
{
    std::vector<std::string_view> needed{names.id, names.secret};
    if (store.provider == Provider::Azure) {
        needed = {names.id, "azure_storage_tenant_id"};
    }
    std::vector<std::string> missing;
    for (const std::string_view name : needed) {
        if (!store.setting(name)) {
            missing.emplace_back(name);
        }
    }
    return missing;
}

void checkHalfCredentials(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        const PairNames* names = pairNamesOf(resolution, store);
        const std::optional<Credential> credential = store.connection.credential;
        const bool cannotBeBuilt = !credential && store.provider == Provider::S3 && !store.connection.credentialRaces;
        if (!names || (credential != Credential::Ambient && !cannotBeBuilt)) {
            continue;
        }
        // A client id alone picks a managed identity.
        const std::array leading = store.provider == Provider::Azure
                                       ? std::array<std::string_view, 3>{names->secret, "azure_federated_token_file"}
                                       : std::array{names->id, names->secret, names->token};
        Assignments given;
        for (const std::string_view name : leading) {
            const Setting* part = store.setting(name);
            if (part && !part->outrankedBy &&
                (cannotBeBuilt || (specificity(part->closest()) > 0 && !part->closest().value.empty()))) {
                given.push_back(&part->closest());
            }
        }
        if (!given.empty() && !missingParts(store, *names).empty()) {
            causes.add(&store, given, cannotBeBuilt ? 1 : 0);
        }
    }
    causes.report(findings, [&resolution](const Cause& cause) -> Wording {
        std::vector<std::string> missing = missingParts(cause.store(), *pairNamesOf(resolution, cause.store()));
        const std::string outcome =
            cause.variant == 1 ? "refuses to open it" : "silently falls back on the host's identity";
        return {cause.variant == 1 ? Severity::Error : Severity::Warning,
                fmt::format("{} will get only part of a credential", cause.subject()),
                fmt::format("Without {}, {} cannot use {} and {}. Add what is missing, or remove the rest.",
                            listInWords(missing), resolution.reader().name(), named(cause.keys), outcome),
                missing};
    });
}

bool isAnotherPairsToken(const Resolution& resolution, const ResolvedStore& store, const Setting& id,
                         const Setting& token)
{
    if (specificity(*token.chosen) > specificity(*id.chosen)) {
        return !wasWrittenFor(resolution, store, token, *id.chosen).value_or(false);
    }
    // An id in the map can be completed by a secret and a token that are both variables.
    const Setting* secret = signingPart(store, "aws_secret_access_key");
    const bool goesWithSecret = secret && secret->chosen->source == token.chosen->source;
    const bool leftFromFile = id.chosen->vended && !token.chosen->vended && isInFlatMap(*token.chosen);
    return leftFromFile || !wasWrittenFor(resolution, store, id, *token.chosen).value_or(goesWithSecret);
}

/// Cloudflare R2 refuses a request whose session token is empty, which other services take for none.
bool refusesEmptyToken(const ResolvedStore& store)
{
    return store.connection.host.ends_with(".r2.cloudflarestorage.com");
}

std::optional<Fix> shedToken(const Resolution& resolution, const Cause& cause)
{
    const Assignment& token = cause.key(0);
    const Assignment& id = cause.key(1);
    // A temporary key id needs its own token, which only the user has.
    if (specificity(token) >= specificity(id) || refusesEmptyToken(cause.store()) ||
        id.value.reveal().starts_with("ASIA")) {
        return std::nullopt;
    }
    return addSetting(resolution, cause.store(), id, pairNamesOf(resolution, cause.store())->token, "");
}

void checkSessionTokens(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        const PairNames* names = pairNamesOf(resolution, store);
        const Setting* token = names ? signingPart(store, names->token) : nullptr;
        const Setting* id = token ? signingPart(store, names->id) : nullptr;
        if (!id || token->chosen->value.empty() || !isAnotherPairsToken(resolution, store, *id, *token)) {
            continue;
        }
        if (const MisdirectedKey* misplaced = misdirectionOf(context.misdirectedKeys(), store, *token->chosen);
            !misplaced || misplaced->kind != MisdirectedKey::Kind::OtherProvider) {
            causes.add(&store, {token->chosen, id->chosen});
        }
    }
    causes.report(
        findings,
        [](const Cause& cause) -> Wording {
            const bool isInherited = specificity(cause.key(0)) < specificity(cause.key(1));
            return {Severity::Error,
                    fmt::format("{} will be denied: it sends another key pair's session token", cause.eachSubject()),
                    fmt::format("The key pair comes from {} and the token from {} ({}). A token is valid only with the "
                                "pair it was issued for, so requests will be refused. {}",
                                named(cause.key(1)), named(cause.key(0)), cause.key(0).origin().text(),
                                !isInherited ? "Give all three parts in one place."
                                : refusesEmptyToken(cause.store())
                                    ? "Keep that token away from this store; R2 refuses an empty one too."
                                    : "Set a token beside the pair: its own, or an empty one if it needs none.")};
        },
        [&resolution](const Cause& cause) { return shedToken(resolution, cause); });
}

void checkMissingTokens(const RuleContext& context, std::vector<Finding>& findings)
{
    Causes causes(context);
    for (const ResolvedStore& store : context.resolution.stores()) {
        const Setting* id = store.provider == Provider::S3 ? signingPart(store, "aws_access_key_id") : nullptr;
        if (id && id->chosen->value.reveal().starts_with("ASIA") && !store.connection.endpoint) {
            const Setting* token = store.setting("aws_session_token");
            if (!token || (token->chosen && token->chosen->value.empty())) {
                causes.add(&store, {id->chosen});
            }
        }
    }
    causes.report(findings, [](const Cause& cause) -> Wording {
        return {Severity::Error,
                fmt::format("{} will be denied: its temporary key has no session token", cause.eachSubject()),
                fmt::format("{} starts with ASIA, as the temporary keys of AWS do, and AWS refuses those without their "
                            "session token. Add the token that was issued with it.",
                            capitalised(named(cause.key()))),
                {"aws_session_token"}};
    });
}

void checkEmptyTokens(const RuleContext& context, std::vector<Finding>& findings)
{
    Causes causes(context);
    for (const ResolvedStore& store : context.resolution.stores()) {
        const Setting* token = refusesEmptyToken(store) ? signingPart(store, "aws_session_token") : nullptr;
        if (token && token->chosen->value.empty() && followsObjectStore(context.resolution, store)) {
            causes.add(&store, {token->chosen});
        }
    }
    causes.report(findings, [](const Cause& cause) -> Wording {
        return {Severity::Error, fmt::format("{} will be refused: R2 takes no empty session token", cause.subject()),
                fmt::format(
                    "{} is empty, and is sent as an empty header. Remove it, and any token that it was meant to hide.",
                    capitalised(named(cause.key())))};
    });
}

void checkSecretsOfOneId(const RuleContext& context, std::vector<Finding>& findings)
{
    Causes causes(context);
    std::map<std::pair<std::string, std::string>, const Assignment*> firstSecrets;
    for (const ResolvedStore& store : context.resolution.stores()) {
        const Setting* id = store.provider == Provider::S3 ? signingPart(store, "aws_access_key_id") : nullptr;
        const Setting* secret = id ? signingPart(store, "aws_secret_access_key") : nullptr;
        if (!secret || isSplitPair(context.resolution, store, *id, *secret) || store.connection.host.empty() ||
            isPlaceholder(id->chosen->value.reveal()) || isPlaceholder(secret->chosen->value.reveal())) {
            continue;
        }
        const Assignment* first =
            firstSecrets.try_emplace({serviceOf(store), id->chosen->value.reveal()}, secret->chosen).first->second;
        if (first->value != secret->chosen->value) {
            causes.add(&store, {secret->chosen, first});
        }
    }
    causes.report(findings, [](const Cause& cause) -> Wording {
        return {Severity::Warning,
                fmt::format("{} may be denied: its access key id has two different secrets", cause.eachSubject()),
                fmt::format("{} ({}) and {} ({}) go with the same id at the same service. An access key has one "
                            "secret, so one of them is wrong or out of date.",
                            capitalised(named(cause.key(0))), cause.key(0).origin().text(), named(cause.key(1)),
                            cause.key(1).origin().text())};
    });
}

void checkProfiles(const RuleContext& context, std::vector<Finding>& findings)
{
    const ResolvedStore& primary = context.resolution.stores().front();
    const Assignment* profile = context.resolution.variable("AWS_PROFILE");
    profile = profile ? profile : primary.inForce("AWS_PROFILE");
    if (!profile || primary.connection.credential != Credential::Ambient || !primary.inForce("aws_endpoint") ||
        primary.setting("AWS_FORCE_CREDENTIAL_LOAD") || primary.setting("AWS_S3_LOCKING_PROVIDER")) {
        return;
    }
    Causes causes(context);
    causes.add(&primary, {profile, primary.inForce("aws_endpoint")});
    causes.report(findings, [&context](const Cause& cause) -> Wording {
        return {Severity::Warning, "AWS_PROFILE will be ignored: an endpoint is set",
                fmt::format("With {}, {} reads no profile and asks the instance metadata service for credentials. Set "
                            "AWS_FORCE_CREDENTIAL_LOAD to true to use the profile.",
                            named(cause.key(1)), context.resolution.reader().name())};
    });
}

void checkSelectedCredentials(const RuleContext& context, std::vector<Finding>& findings)
{
    Causes causes(context);
    for (const ResolvedStore& store : context.resolution.stores()) {
        const Connection& connection = store.connection;
        if (!store.modelled || connection.credentialRaces || connection.credential == Credential::Anonymous) {
            continue;
        }
        if (const Assignment* type = store.inForce("azure_credential_type"); type && !connection.credential) {
            causes.add(&store, {type});
        }
        if (const Assignment* scheme = store.inForce("aws_provider_scheme");
            scheme && scheme->value.reveal() == "token" && connection.credential != Credential::KeyPair) {
            causes.add(&store, {scheme});
        }
    }
    causes.report(findings, [](const Cause& cause) -> Wording {
        return {Severity::Error,
                fmt::format("{} will not open: it lacks the credential that {} asks for", cause.eachSubject(),
                            named(cause.key())),
                fmt::format("{} is {}, but the keys of that credential do not reach {}, so it cannot be opened. Add "
                            "them, or name another kind.",
                            capitalised(named(cause.key())), quotedValue(cause.key()), cause.who())};
    });
}

void checkExclusiveKeys(const RuleContext& context, std::vector<Finding>& findings)
{
    enum Variant { ServiceAccounts, HttpVersions };
    Causes causes(context);
    for (const ResolvedStore& store : context.resolution.stores()) {
        if (!followsObjectStore(context.resolution, store)) {
            continue;
        }
        const Setting* file = store.provider == Provider::Gcs ? store.setting("google_service_account") : nullptr;
        if (const Setting* key = file ? store.setting("google_service_account_key") : nullptr) {
            causes.add(&store, {&key->closest(), &file->closest()}, ServiceAccounts);
        }
        if (store.isOn("http2_only") && store.isOn("http1_only")) {
            causes.add(&store, {store.inForce("http1_only"), store.inForce("http2_only")}, HttpVersions);
        }
    }
    causes.report(findings, [](const Cause& cause) -> Wording {
        const std::string both =
            fmt::format("{} ({}) and {} ({})", capitalised(named(cause.key(0))), cause.key(0).origin().text(),
                        named(cause.key(1)), cause.key(1).origin().text());
        if (cause.variant == HttpVersions) {
            return {Severity::Warning,
                    fmt::format("{} is told to use both only HTTP/1 and only HTTP/2", cause.subject()),
                    both + " are both true, so one of them is ignored. Keep the one that is meant."};
        }
        return {Severity::Error,
                fmt::format("{} will not open: it gets both a key file and an inline key", cause.eachSubject()),
                both + " cannot be combined, so it cannot be opened. A base cannot unset a shared key, so give every "
                       "store the same kind, or set each only for its own bases."};
    });
}

} // namespace

std::vector<Rule> credentialRules()
{
    return {
        {"split-credential", "error",
         "An id and a secret that come one from the shared options and one from a base's own, or from two files or "
         "environments that each had a pair. "
         "An id in the options with only its secret in the environment is normal.",
         checkSplitPairs},
        {"half-credential", "warning or error",
         "Part of a credential without the rest. The library falls back on the host's identity, or, in delta-rs with "
         "an "
         "endpoint, refuses to build the store.",
         checkHalfCredentials},
        {"inherited-token", "error",
         "A session token that is set in another place than its key pair, such as a shared token with a base's own "
         "pair. The fix sets an empty token "
         "beside the pair, which is the only way to get rid of an inherited one.",
         checkSessionTokens},
        {"missing-token", "error", "A temporary AWS key id without a session token.", checkMissingTokens},
        {"empty-token", "error", "An empty session token for Cloudflare R2, which refuses it.", checkEmptyTokens},
        {"two-secrets", "warning", "One access key id with different secrets for stores of one service.",
         checkSecretsOfOneId},
        {"unread-profile", "warning", "`AWS_PROFILE` beside an endpoint, where delta-rs reads no profile.",
         checkProfiles, "endpoint-skips-profile"},
        {"missing-credential", "error",
         "`azure_credential_type` or `aws_provider_scheme` names a kind of credential that the store does not get.",
         checkSelectedCredentials},
        {"mutually-exclusive", "warning or error",
         "Keys that cannot be combined, such as a GCS key file and an inline key, wherever each comes from.",
         checkExclusiveKeys},
    };
}

} // namespace tablewright
