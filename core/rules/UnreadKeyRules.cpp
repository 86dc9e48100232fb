// SPDX-License-Identifier: MIT
// Keys that no store reads. The libraries drop them silently.
#include "catalog/Values.h"
#include "common/Text.h"
#include "rules/OptionRules.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

namespace tablewright {
namespace {

/// The unread keys of one kind, each a cause that reaches the stores it was probably meant for.
class UnreadCauses {
public:
    UnreadCauses(const RuleContext& context, UnreadReason::Kind kind) : m_causes(context)
    {
        for (const UnreadKey& unread : context.unreadKeys()) {
            if (unread.reason->kind != kind) {
                continue;
            }
            m_reasons.emplace(unread.key, unread.reason.get());
            m_causes.add(unread.store, {unread.key}, unread.reason->passedOn ? 1 : 0);
            if (!unread.store) {
                addIntendedStores(context.resolution, unread);
            }
        }
    }

    const Causes& causes() const { return m_causes; }
    const UnreadReason& reasonFor(const Cause& cause) const { return *m_reasons.at(&cause.key()); }

private:
    void addIntendedStores(const Resolution& resolution, const UnreadKey& unread)
    {
        const UnreadReason& reason = *unread.reason;
        std::string_view meant =
            reason.kind == UnreadReason::Kind::ConnectionString ? "azure_storage_account_name" : "";
        if (reason.nearest) {
            meant = reason.nearest->target.spec->name;
        } else if (reason.foreign && reason.foreign->target) {
            meant = reason.foreign->target->spec->name;
        }
        if (meant.empty()) {
            return;
        }
        for (const ResolvedStore& store : resolution.stores()) {
            if (!store.bound && findKey(resolution.reader(), store.provider, meant)) {
                m_causes.add(&store, {unread.key}, reason.passedOn ? 1 : 0);
            }
        }
    }

    Causes m_causes;
    std::unordered_map<const Assignment*, const UnreadReason*> m_reasons;
};

void checkUnknownKeys(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    const UnreadCauses unread(context, UnreadReason::Kind::Unknown);
    unread.causes().report(
        findings,
        [&](const Cause& cause) -> Wording {
            const UnreadReason& reason = unread.reasonFor(cause);
            const std::string key = named(cause.key());
            const std::string_view engine = resolution.reader().name();
            if (reason.nearest && (reason.nearest->certain || !reason.passedOn)) {
                const std::string meant = scopedKey(cause.key().base, reason.nearest->target.spelling);
                return {Severity::Warning, fmt::format("{} ignores {}. Did you mean {}?", engine, key, meant),
                        fmt::format(
                            "{} drops {} silently, so its value has no effect. The nearest key that it reads is {}.",
                            engine, key, meant)};
            }
            if (reason.passedOn) {
                return {Severity::Note, capitalised(key) + " is not checked",
                        fmt::format("{} does not read {} itself, but passes it on to a client whose keys tablewright "
                                    "does not know. Check it against that client's documentation.",
                                    engine, key)};
            }
            return {Severity::Warning, fmt::format("{} ignores {}", engine, key),
                    fmt::format("{} drops {} silently, so its value has no effect. Remove it, unless a newer release "
                                "or your own code reads it.",
                                engine, key)};
        },
        [&](const Cause& cause) -> std::optional<Fix> {
            const UnreadReason& reason = unread.reasonFor(cause);
            const Assignment& key = cause.key();
            if (!reason.nearest || !reason.nearest->certain || reason.passedOn) {
                return std::nullopt;
            }
            return moveKey(resolution, key, key.base, reason.nearest->target, key.value.reveal());
        });
}

/// Whether the map says, in any dialect, that an endpoint without a scheme is plain HTTP.
bool turnsTlsOff(const Resolution& resolution, const Cause& cause)
{
    constexpr std::array<std::string_view, 4> switches{"fs.s3a.connection.ssl.enabled", "use_ssl",
                                                       "client_kwargs.use_ssl",
                                                       "spark.hadoop.fs.s3a.connection.ssl.enabled"};
    return cause.store().isOn("allow_http") || std::ranges::any_of(switches, [&](std::string_view name) {
               const Assignment* key = resolution.find(scopedKey(cause.key().base, name));
               return key && parseOptionBoolean(key->value.reveal()) == false;
           });
}

std::optional<Fix> translateKey(const Resolution& resolution, const Cause& cause, const ForeignKey& foreign)
{
    const auto isMeant = [&foreign](const ResolvedStore* store) { return contains(store->uri, foreign.qualifier); };
    if (!foreign.target || cause.stores.empty() || !std::ranges::all_of(cause.stores, isMeant)) {
        return std::nullopt;
    }
    // A token would outrank the credential that signs now.
    if (foreign.conversion == "token" && cause.store().connection.credential != Credential::Ambient) {
        return std::nullopt;
    }
    // Beyond S3, Hadoop needs further keys that choose the kind of credential.
    if (resolution.reader().has("hadoop") && foreign.target->provider != Provider::S3) {
        return std::nullopt;
    }
    const Assignment& key = cause.key();
    const KeySpec& spec = *foreign.target->spec;
    const std::optional<std::string> value = foreign.translate(key.value.reveal(), turnsTlsOff(resolution, cause));
    if (!value) {
        return std::nullopt;
    }
    if (spec.defaultValue && meanTheSame(spec, *spec.defaultValue, *value) && !cause.store().setting(spec.name)) {
        return removeKey(key);
    }
    return moveKey(resolution, key, key.base, *foreign.target, *value);
}

std::string adviceOn(const ForeignKey& foreign, const Assignment& key)
{
    if (!foreign.target) {
        return foreign.advice.empty() ? "No key here is known to do the same, so check whether the job needs it."
                                      : foreign.advice;
    }
    const std::string target = scopedKey(key.base, foreign.target->spelling);
    if (!foreign.advice.empty() && foreign.conversion == "manual") {
        return foreign.advice;
    }
    if (foreign.conversion == "path-style") {
        return fmt::format("Path style is already the default; the switch for the other style is {}.", target);
    }
    if (foreign.conversion == "invert") {
        return fmt::format("The key for this is {}, with the opposite value.", target);
    }
    const bool changesForm = foreign.conversion.ends_with("seconds") || foreign.conversion == "millis";
    return fmt::format("The key for this is {}{}.", target,
                       !changesForm                           ? ""
                       : foreign.conversion == "bare-seconds" ? ", in seconds without a unit"
                                                              : ", with a unit such as 30s");
}

void checkForeignKeys(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    const UnreadCauses unread(context, UnreadReason::Kind::Foreign);
    unread.causes().report(
        findings,
        [&](const Cause& cause) -> Wording {
            const UnreadReason& reason = unread.reasonFor(cause);
            const ForeignKey& foreign = *reason.foreign;
            const std::string key = capitalised(named(cause.key()));
            const bool losesCredential = foreign.target && foreign.target->spec->secret && !cause.stores.empty() &&
                                         cause.store().connection.credential == Credential::Ambient;
            return {foreign.informs || (reason.passedOn && !foreign.target) ? Severity::Note : Severity::Warning,
                    fmt::format("{} ignores {}{}", resolution.reader().name(), named(cause.key()),
                                foreign.target && foreign.conversion != "path-style"
                                    ? ". Use " + scopedKey(cause.key().base, foreign.target->spelling)
                                    : ", a key from " + foreign.dialect),
                    fmt::format("{} comes from {}, and {} ignores it{}. {}", key, foreign.dialect,
                                resolution.reader().title(),
                                losesCredential ? ", so the job will run under the host's identity" : "",
                                adviceOn(foreign, cause.key()))};
        },
        [&](const Cause& cause) { return translateKey(resolution, cause, *unread.reasonFor(cause).foreign); });
}

std::optional<Fix> splitConnectionString(const Resolution& resolution, const Assignment& key)
{
    DocumentPtr parts;
    try {
        parts = Document::parse(key.key, key.value.reveal());
    } catch (const Error&) {
        return std::nullopt;
    }
    std::vector<KeyEdit> edits{KeyEdit::unset(key.key)};
    std::vector<std::string> added;
    for (const Entry& part : parts->entries()) {
        const KeySpec* spec = findKey(resolution.reader(), Provider::Azure, part.key);
        const auto more =
            spec ? editsToSet(resolution, key.base, {spec, Provider::Azure, spec->name}, part.value.reveal())
                 : std::nullopt;
        if (!more) {
            return std::nullopt;
        }
        for (const KeyEdit& edit : *more) {
            added.push_back(edit.key);
            edits.push_back(edit);
        }
    }
    if (added.empty()) {
        return parts->entries().empty() ? std::nullopt : removeKey(key);
    }
    return Fix{fmt::format("Replace {} with {}", key.key, listInWords(added)), {std::move(edits)}};
}

void checkFrontEndKeys(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    const ResolvedStore& primary = resolution.stores().front();
    Causes causes(context);
    for (const Setting& setting : primary.settings) {
        if (!setting.spec->onlyIn.empty() && !resolution.inputs().engine.consumes(setting.name)) {
            causes.add(&primary, {&setting.closest()});
        }
    }
    causes.report(findings, [&resolution](const Cause& cause) -> Wording {
        const KeySpec& spec = *resolution.specOf(cause.store(), cause.key());
        return {Severity::Note, fmt::format("Only {} reads {}", spec.onlyIn, named(cause.key())),
                fmt::format("{} A job that uses {} without {} ignores it.", spec.meaning, resolution.reader().name(),
                            spec.onlyIn)};
    });
}

void checkConnectionStrings(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    UnreadCauses(context, UnreadReason::Kind::ConnectionString)
        .causes()
        .report(
            findings,
            [&](const Cause& cause) -> Wording {
                return {Severity::Warning,
                        fmt::format("{} ignores an Azure connection string", resolution.reader().name()),
                        fmt::format("{} holds a connection string, which {} ignores, so the credential in it is not "
                                    "used. Split it into the account, the key or SAS, and the endpoint.",
                                    capitalised(named(cause.key())), resolution.reader().name())};
            },
            [&](const Cause& cause) {
                const bool reachesAzure = !cause.stores.empty() && cause.store().provider == Provider::Azure;
                return reachesAzure && isInFlatMap(cause.key()) ? splitConnectionString(resolution, cause.key())
                                                                : std::nullopt;
            });
}

void checkPropertiesAsOptions(const RuleContext& context, std::vector<Finding>& findings)
{
    UnreadCauses(context, UnreadReason::Kind::Property).causes().report(findings, [](const Cause& cause) -> Wording {
        const std::string key = capitalised(named(cause.key()));
        return {Severity::Warning, key + " will do nothing here: it is a table property",
                fmt::format("{} does nothing as a storage option. Remove it here, and set it on the table: try it as a "
                            "property edit, then export the edit for your engine.",
                            key)};
    });
}

void checkOtherProviders(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    for (const UnreadKey& unread : context.unreadKeys()) {
        if (unread.reason->kind == UnreadReason::Kind::OtherProvider && !unread.reason->passedOn) {
            causes.addUnder(unread.store ? resolution.own(*unread.store).front() : nullptr, unread.store, {unread.key});
        }
    }
    causes.report(findings, [&resolution](const Cause& cause) -> Wording {
        const std::string keys = named(cause.keys);
        const std::string count = cause.keys.size() == 1 ? keys : counted(cause.keys.size(), "key");
        if (!cause.stores.empty()) {
            return {Severity::Warning,
                    fmt::format("{} will ignore {}, meant for another provider", cause.subject(), count),
                    fmt::format("{} is {}, so it ignores {}. Check the base's id, or use that provider's keys.",
                                cause.subject(), kindOfStore(cause.store().provider), keys)};
        }
        const bool isLocal = resolution.stores().front().provider == Provider::Local;
        return {Severity::Warning, "Nothing will read " + count + ": no store is of that provider",
                fmt::format("This table has no store of a provider that reads {}. {}", keys,
                            isLocal
                                ? "If this folder is a copy of the table's metadata, give the table's real location."
                                : "Remove what is left over, or plan the base that is still to come.")};
    });
}

} // namespace

std::vector<Rule> unreadKeyRules()
{
    return {
        {"unknown-key", "note or warning",
         "A key that no store reads, with the nearest one that is read. It is a note where the key is passed on to "
         "OpenDAL, whose names are not checked.",
         checkUnknownKeys},
        {"foreign-key", "note or warning",
         "A key of fsspec, boto3, Hadoop, Iceberg, DataFusion or the other engine. The fix translates its name and "
         "value.",
         checkForeignKeys},
        {"front-end-key", "note",
         "A key that only a library on top of the engine reads, such as LanceDB's `new_table_…`, where another engine "
         "was chosen.",
         checkFrontEndKeys},
        {"connection-string", "warning",
         "An Azure connection string given as an option. Neither engine reads one; the fix splits it.",
         checkConnectionStrings},
        {"property-as-option", "warning", "A table property among the storage options, where it does nothing.",
         checkPropertiesAsOptions},
        {"other-provider", "warning",
         "Keys for a provider that none of the stores they reach has. Shared keys that some store reads are normal.",
         checkOtherProviders},
    };
}

} // namespace tablewright
