// SPDX-License-Identifier: MIT
// Settings that are read and then lose to another, or have no effect.
#include "catalog/Values.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "rules/OptionRules.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

namespace tablewright {
namespace {

/// The setting that stands for a whole kind of credential.
struct LeadingPart {
    std::string_view name;
    std::string_view title;
    std::string_view azureType; ///< How azure_credential_type asks for it.
};

constexpr std::array<LeadingPart, 12> leadingParts{{
    {"aws_access_key_id", "key pair", ""},
    {"azure_storage_account_key", "account key", "access_key"},
    {"azure_storage_sas_key", "SAS", "sas_token"},
    {"azure_storage_token", "bearer token", "bearer_token"},
    {"azure_storage_client_secret", "client secret", "client_secret"},
    {"azure_federated_token_file", "workload identity", "workload_identity"},
    {"azure_use_azure_cli", "Azure CLI sign-in", "azure_cli"},
    {"azure_fabric_session_token", "Fabric token", ""},
    {"google_bearer_token", "bearer token", ""},
    {"google_service_account", "service account", ""},
    {"google_service_account_key", "service account", ""},
    {"google_application_credentials", "credentials file", ""},
}};

const LeadingPart* leadingPartOf(const KeySpec& spec)
{
    const auto found = std::ranges::find(leadingParts, spec.name, &LeadingPart::name);
    return found == leadingParts.end() ? nullptr : &*found;
}

const Setting& settingOfKey(const Resolution& resolution, const Cause& cause)
{
    return *cause.store().setting(resolution.specOf(cause.store(), cause.key())->name);
}

std::unordered_set<const Assignment*> keysInForceSomewhere(const Resolution& resolution)
{
    std::unordered_set<const Assignment*> keys;
    for (const ResolvedStore& store : resolution.stores()) {
        for (const Setting& setting : store.settings) {
            if (setting.signs && setting.chosen && setting.chosen->source == Source::Shared) {
                keys.insert(setting.chosen);
            }
        }
    }
    return keys;
}

/// How bad it is that a credential lost; nothing where that is what overriding means.
std::optional<Severity> weighLoss(const RuleContext& context, const ResolvedStore& store, const Setting& lost)
{
    const Assignment& loser = lost.closest();
    const Assignment& winner = *lost.outrankedBy;
    const bool isSwitchedOff =
        lost.spec->type == ValueType::Boolean && parseOptionBoolean(loser.value.reveal()) != true;
    if (loser.source == Source::Environment || loser.value.empty() || isSwitchedOff ||
        specificity(winner) > specificity(loser)) {
        return std::nullopt;
    }
    if (const MisdirectedKey* misplaced = misdirectionOf(context.misdirectedKeys(), store, winner);
        misplaced && misplaced->kind != MisdirectedKey::Kind::OtherHost) {
        return misplaced->kind == MisdirectedKey::Kind::OtherAccount ? std::optional(Severity::Error) : std::nullopt;
    }
    const bool wasChosen =
        winner.source == loser.source && context.resolution.specOf(store, winner)->type == ValueType::Choice;
    return wasChosen ? Severity::Note : Severity::Warning;
}

bool canNameKind(const Resolution& resolution, const ResolvedStore& store)
{
    return findKey(resolution.reader(), store.provider, "azure_credential_type") && !store.connection.vended &&
           !store.isOn("azure_storage_use_emulator") && store.connection.credential != Credential::Anonymous;
}

std::optional<Fix> nameOwnKind(const Resolution& resolution, const Cause& cause)
{
    const ResolvedStore& store = cause.store();
    const Assignment& loser = cause.key(0);
    const std::string_view type = leadingPartOf(*resolution.specOf(store, loser))->azureType;
    const auto isRival = [&](const Setting& other) {
        return (other.spare || other.signs) && leadingPartOf(*other.spec) && &other.closest() != &loser &&
               other.closest().source == loser.source;
    };
    const bool isComplete = !type.ends_with("secret") && !type.ends_with("identity");
    if (type.empty() || !canNameKind(resolution, store) || specificity(cause.key(1)) >= specificity(loser) ||
        std::ranges::any_of(store.settings, isRival) ||
        (!isComplete && (!store.setting("azure_storage_client_id") || !store.setting("azure_storage_tenant_id")))) {
        return std::nullopt;
    }
    // A shared choice would also bind the bases that have another kind of their own.
    if (!loser.base && std::size_t(std::ranges::count(resolution.stores(), Provider::Azure,
                                                      &ResolvedStore::provider)) != cause.stores.size()) {
        return std::nullopt;
    }
    return addSetting(resolution, store, loser, "azure_credential_type", std::string(type));
}

Wording describeLostCredential(const RuleContext& context, const Cause& cause)
{
    const Resolution& resolution = context.resolution;
    const ResolvedStore& store = cause.store();
    const Assignment& winner = cause.key(1);
    const LeadingPart& part = *leadingPartOf(*resolution.specOf(store, cause.key()));
    const std::string_view lost = part.title;
    std::string message = fmt::format("{} ({}) comes before {}{}, so {} ", capitalised(named(winner)),
                                      winner.origin().text(), named(cause.key()),
                                      winner.source == cause.key().source ? ""
                                      : store.connection.vended           ? " among vended credentials"
                                                                          : " wherever each is set",
                                      cause.who());
    if (Severity(cause.variant) == Severity::Error) {
        message +=
            fmt::format("will sign for the account {} with a credential of {}, and be refused.",
                        *store.connection.identity, misdirectionOf(context.misdirectedKeys(), store, winner)->meantFor);
    } else {
        message += fmt::format("will not use the {}.", lost);
    }
    if (winner.source == cause.key().source) {
        message += " Remove the one that is not meant.";
    } else if (canNameKind(resolution, store) && !part.azureType.empty()) {
        message += fmt::format(" Set azure_credential_type to {} to force the {}.", part.azureType, lost);
    } else {
        message += winner.source == Source::Environment ? " Unset the variable for this job."
                                                        : " A base cannot unset a shared key. Override it for this "
                                                          "base, or set it only for the bases that need it.";
    }
    const std::string used = store.connection.credential == Credential::Anonymous
                                 ? "no credential"
                                 : fmt::format("the {}{}",
                                               winner.source == cause.key().source    ? ""
                                               : winner.source == Source::Environment ? "environment's "
                                                                                      : "shared ",
                                               credentialTitle(store.connection.credential.value_or(Credential::None)));
    const bool isNamed = store.connection.credential && store.connection.credential != Credential::Ambient;
    return {Severity(cause.variant),
            fmt::format("{} will {} {}, not its {}", cause.eachSubject(),
                        Severity(cause.variant) == Severity::Error ? "be denied: it uses" : "use",
                        isNamed ? used : "another credential", lost),
            message};
}

void checkOutrankedCredentials(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    const std::unordered_set<const Assignment*> usedSomewhere = keysInForceSomewhere(resolution);
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        for (const Setting& setting : store.settings) {
            if (!store.modelled || !setting.spare || !setting.outrankedBy || !leadingPartOf(*setting.spec) ||
                usedSomewhere.contains(&setting.closest())) {
                continue;
            }
            if (const std::optional<Severity> severity = weighLoss(context, store, setting)) {
                causes.add(&store, {&setting.closest(), setting.outrankedBy}, int(*severity));
            }
        }
    }
    causes.report(
        findings, [&context](const Cause& cause) { return describeLostCredential(context, cause); },
        [&resolution](const Cause& cause) { return nameOwnKind(resolution, cause); });
}

/// Gives each scope that has its own aws_endpoint the setting that beats it as well.
std::optional<Fix> repeatEndpoints(const Resolution& resolution, const Cause& cause)
{
    const Assignment& winner = cause.key(1);
    const KeySpec* spec = resolution.specOf(cause.store(), winner);
    if (spec->name != "aws_endpoint_url_s3") {
        return std::nullopt;
    }
    std::vector<KeyEdit> edits;
    for (const Assignment* loser : cause.keys) {
        if (loser == &winner) {
            continue;
        }
        const auto more =
            isInFlatMap(*loser) && specificity(*loser) > specificity(winner)
                ? editsToSet(resolution, loser->base, {spec, Provider::S3, spec->name}, loser->value.reveal())
                : std::nullopt;
        if (!more) {
            return std::nullopt;
        }
        edits.insert(edits.end(), more->begin(), more->end());
    }
    return fixOfEdits(std::move(edits));
}

void checkShadowedSettings(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        for (const Setting& setting : store.settings) {
            const Assignment* winner = setting.outrankedBy;
            if (!store.modelled || !winner || setting.spare || setting.closest().source == Source::Environment ||
                specificity(*winner) > specificity(setting.closest()) ||
                agree(*setting.spec, {winner, &setting.closest()})) {
                continue;
            }
            causes.addUnder(winner, &store, {&setting.closest(), winner}, int(setting.spec->type));
        }
    }
    causes.report(
        findings,
        [&resolution](const Cause& cause) -> Wording {
            const std::string loser = named(cause.key(0));
            return {Severity::Warning,
                    fmt::format("{} will be ignored: {} overrides it", capitalised(loser), named(cause.key(1))),
                    fmt::format("{} will ignore {} because of {} ({}). {} Remove the one that is not meant.",
                                cause.subject(), loser, named(cause.key(1)), cause.key(1).origin().text(),
                                settingOfKey(resolution, cause).reason)};
        },
        [&resolution](const Cause& cause) { return repeatEndpoints(resolution, cause); });
}

/// How much it matters that a key is set aside by the URI or by the engine itself; nothing where it does not.
std::optional<Severity> weighIdleKey(const ResolvedStore& store, const Setting& setting)
{
    const Assignment& key = setting.closest();
    const Uri uri = Uri::parse(store.uri);
    const bool isInherited = !store.id.isPrimary() && key.source == Source::Shared;
    if (setting.name == "azure_storage_account_name") {
        if (key.value.reveal() == store.connection.identity) {
            return std::nullopt;
        }
        return isInherited ? Severity::Note : Severity::Warning;
    }
    const bool namesBucket = setting.name.ends_with("_bucket") || setting.name == "azure_container_name";
    const bool isTrueAnyway = key.value.reveal() == (uri.userInfo.empty() ? uri.host : uri.userInfo) ||
                              key.value.reveal() == store.connection.region;
    const bool isDisplacedByVending = store.connection.vended && setting.spec->type == ValueType::Choice;
    return isTrueAnyway || isDisplacedByVending || (namesBucket && isInherited) ? Severity::Note : Severity::Warning;
}

void checkIdleKeys(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    std::unordered_map<const Assignment*, Severity>
        verdicts; // The first store decides, so that one key is one finding.
    for (const ResolvedStore& store : resolution.stores()) {
        for (const Setting& setting : store.settings) {
            if (!store.modelled || setting.state != Setting::State::Outranked || setting.outrankedBy || setting.spare ||
                setting.closest().source == Source::Environment) {
                continue;
            }
            if (const std::optional<Severity> severity = weighIdleKey(store, setting)) {
                causes.add(&store, {&setting.closest()},
                           int(verdicts.try_emplace(&setting.closest(), *severity).first->second));
            }
        }
    }
    causes.report(
        findings,
        [&resolution](const Cause& cause) -> Wording {
            const std::string key = named(cause.key());
            return {Severity(cause.variant), fmt::format("{} has no effect on {}", capitalised(key), cause.who()),
                    fmt::format("{} accepts {} but does not use it for {}. {}", resolution.reader().name(), key,
                                cause.who(), settingOfKey(resolution, cause).reason)};
        },
        [&resolution](const Cause& cause) -> std::optional<Fix> {
            const Assignment& key = cause.key();
            // Beside a region, even an inherited one, it is only the fallback that its name says.
            if (settingOfKey(resolution, cause).name != "aws_default_region" || cause.store().setting("aws_region")) {
                return std::nullopt;
            }
            const KeySpec* region = findKey(resolution.reader(), Provider::S3, "aws_region");
            return moveKey(resolution, key, key.base, {region, Provider::S3, region->name}, key.value.reveal());
        });
}

/// Whether the rules about credentials already judge this part: it signs beside others, or it outranks one.
bool isJudgedAsCredential(const ResolvedStore& store, const Setting& part)
{
    return part.signs && std::ranges::any_of(store.settings, [&part](const Setting& other) {
               return &other != &part && (other.signs || other.spare) && other.closest().source != Source::Environment;
           });
}

void checkIntrudingVariables(const RuleContext& context, std::vector<Finding>& findings)
{
    enum Variant { Replaces, BareName };
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        for (const Setting& setting : store.settings) {
            if (!setting.isInForce() || setting.chosen->source != Source::Environment || !store.modelled) {
                continue;
            }
            const Assignment& variable = *setting.chosen;
            const Assignment* own = store.id.base ? resolution.find(scopedKey(store.id.base, setting.name)) : nullptr;
            const Assignment* replaced = own ? own : resolution.find(setting.name);
            if (!replaced && specificity(setting.closest()) > 0) {
                replaced = &setting.closest();
            }
            if (replaced && !store.bound && !agree(*setting.spec, {replaced, &variable})) {
                causes.addUnder(&variable, &store, {&variable, replaced}, Replaces);
            } else if (!contains(variable.name, "_") && !isJudgedAsCredential(store, setting) &&
                       !misdirectionOf(context.misdirectedKeys(), store, variable)) {
                causes.add(&store, {&variable}, BareName);
            }
        }
    }
    causes.report(findings, [&resolution](const Cause& cause) -> Wording {
        const Assignment& variable = cause.key();
        const KeySpec& spec = *resolution.specOf(cause.store(), variable);
        if (cause.variant == Replaces) {
            return {Severity::Warning, fmt::format("The variable {} replaces {}", variable.key, named(cause.key(1))),
                    fmt::format("Lance lets {} replace the option for every provider, so {} will get {} instead of {}. "
                                "Unset the variable, or make the two agree.",
                                variable.key, cause.who(), quotedValue(variable), quotedValue(cause.key(1)))};
        }
        return {spec.type == ValueType::Url || spec.secret ? Severity::Warning : Severity::Note,
                fmt::format("The variable {} is read as {}", variable.key, spec.name),
                fmt::format("Even a variable with so general a name counts, so it will set {} for {}. If it is meant "
                            "for something else, set {} in the options, which overrides it.",
                            spec.name, cause.who(), spec.name)};
    });
}

} // namespace

std::vector<Rule> precedenceRules()
{
    return {
        {"outranked-credential", "note, warning or error",
         "A credential that is not used because another kind comes first, whether it is shared or a base's own: a "
         "shared account key "
         "beats a base's SAS. It is an error if the winner belongs to another account.",
         checkOutrankedCredentials},
        {"shadowed-setting", "warning",
         "A setting that another one hides, as `aws_endpoint_url_s3` hides `aws_endpoint` and the emulator hides the "
         "Azure endpoint.",
         checkShadowedSettings},
        {"no-effect", "note or warning",
         "A key that is accepted and then not used, such as `aws_role_arn` in Lance or a bucket name beside the URI's. "
         "It is a note where the outcome is the same.",
         checkIdleKeys},
        {"env-leak", "note or warning",
         "A variable that replaces an option's value, or one with a general name, such as `ENDPOINT`, that is read as "
         "a "
         "setting.",
         checkIntrudingVariables, "object-store"},
    };
}

} // namespace tablewright
