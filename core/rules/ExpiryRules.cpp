// SPDX-License-Identifier: MIT
// Credentials that have run out, or will.
#include "catalog/Values.h"
#include "rules/OptionRules.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

constexpr std::string_view expiryName = "expires_at_millis";
constexpr Millis soonMillis = 3'600'000;
constexpr Millis weekMillis = soonMillis * 24 * 7;

/// Present-day instants in seconds have ten digits, and in microseconds sixteen.
bool looksLikeSeconds(Millis instant)
{
    return instant >= 1'000'000'000 && instant < 100'000'000'000;
}

bool looksFinerThanMillis(Millis instant)
{
    return instant >= 1'000'000'000'000'000 && instant < 5'000'000'000'000'000'000;
}

/// Whether the expiry is that of the store's credential, and not one that it merely inherits beside a lasting one.
bool describesCredential(const Assignment& expiry, const ResolvedStore& store)
{
    return std::ranges::any_of(store.settings, [&expiry](const Setting& setting) {
        const Assignment& part = setting.closest();
        const bool isTemporary =
            setting.spec->role.ends_with("_token") || setting.spec->role == "azure_storage_sas_key";
        return setting.signs && !part.value.empty() &&
               (expiry.vended ? part.vended : isTemporary && specificity(part) <= specificity(expiry));
    });
}

/// When a store's credential runs out by the word of one key: expires_at_millis, or the SAS itself.
struct Deadline {
    const ResolvedStore* store;
    const Assignment* key;
    Millis at;
};

std::optional<Millis> deadlineIn(const Assignment& key)
{
    return key.name == expiryName ? parseOptionNumber(key.value.reveal()) : readSas(key.value.reveal()).expiresAt;
}

std::vector<Deadline> deadlinesOf(const Resolution& resolution)
{
    std::vector<Deadline> deadlines;
    for (const ResolvedStore& store : resolution.stores()) {
        const Assignment* expiry = store.expirySource;
        if (expiry && !looksLikeSeconds(*store.expiresAt) && describesCredential(*expiry, store)) {
            deadlines.push_back({&store, expiry, *store.expiresAt});
        }
        const Assignment* sas = store.credentialExpiresAt ? store.inForce("azure_storage_sas_key") : nullptr;
        if (const auto at = sas ? deadlineIn(*sas) : std::nullopt) {
            deadlines.push_back({&store, sas, *at});
        }
    }
    return deadlines;
}

std::string describeDeadline(const Cause& cause, Millis now)
{
    const Millis at = *deadlineIn(cause.key());
    return fmt::format("{}, {}", describeInstant(at), describeRelative(at, now));
}

std::string_view whatExpires(const Cause& cause)
{
    return cause.key().name == expiryName ? "credential" : "SAS";
}

void checkExpired(const RuleContext& context, std::vector<Finding>& findings)
{
    enum Variant { Expired, NotYetValid };
    Causes causes(context);
    for (const Deadline& deadline : deadlinesOf(context.resolution)) {
        if (deadline.at <= context.now) {
            causes.add(deadline.store, {deadline.key}, Expired);
        } else if (deadline.key->name != expiryName && readSas(deadline.key->value.reveal()).startsAt > context.now) {
            causes.add(deadline.store, {deadline.key}, NotYetValid);
        }
    }
    causes.report(findings, [&context](const Cause& cause) -> Wording {
        if (cause.variant == NotYetValid) {
            return {
                Severity::Error, fmt::format("{} will be denied: its SAS is not valid yet", cause.eachSubject()),
                fmt::format("{} starts on {}, and requests will be refused until then. Issue one that starts earlier.",
                            capitalised(named(cause.key())),
                            describeInstant(*readSas(cause.key().value.reveal()).startsAt))};
        }
        return {Severity::Error,
                fmt::format("{} will be denied: its {} has expired", cause.eachSubject(), whatExpires(cause)),
                fmt::format("By {}, it ran out on {}, so requests will be refused. {}", named(cause.key()),
                            describeDeadline(cause, context.now),
                            cause.key().vended ? "Ask the provider for a new one."
                                               : "Replace it; a saved credential is never refreshed.")};
    });
}

void checkExpiring(const RuleContext& context, std::vector<Finding>& findings)
{
    Causes causes(context);
    for (const Deadline& deadline : deadlinesOf(context.resolution)) {
        const Millis left = deadline.at - context.now;
        const bool isRefreshed = deadline.key->vended && context.resolution.reader().has("refreshes-vended");
        if (left > 0 && left < weekMillis && !isRefreshed) {
            causes.add(deadline.store, {deadline.key}, int(left < soonMillis ? Severity::Warning : Severity::Note));
        }
    }
    causes.report(findings, [&context](const Cause& cause) -> Wording {
        return {Severity(cause.variant),
                fmt::format("The {} of {} expires {}", whatExpires(cause), cause.who(),
                            describeRelative(*deadlineIn(cause.key()), context.now)),
                fmt::format("By {}, it runs out on {}. Nothing refreshes it, so a job that is still running then will "
                            "fail. Replace it in time, or have a provider vend it.",
                            named(cause.key()), describeInstant(*deadlineIn(cause.key())))};
    });
}

void checkStaleExpiries(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    Assignments described;
    for (const Deadline& deadline : deadlinesOf(resolution)) {
        described.push_back(deadline.key);
    }
    std::ranges::sort(described);
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        const Assignment* expiry = store.expirySource;
        if (expiry && *store.expiresAt <= context.now && !looksLikeSeconds(*store.expiresAt) &&
            !std::ranges::binary_search(described, expiry)) {
            causes.add(&store, {expiry});
        }
    }
    causes.report(findings, [&context](const Cause& cause) -> Wording {
        return {Severity::Warning, capitalised(named(cause.key())) + " is in the past",
                fmt::format("It says {}, but no temporary credential goes with it. {} Remove it if it is left over.",
                            describeDeadline(cause, context.now),
                            cause.key().vended ? "Lance will ask the provider again on every read."
                                               : "Without a provider it is ignored.")};
    });
}

void checkExpiryUnits(const RuleContext& context, std::vector<Finding>& findings)
{
    enum Variant { Seconds, Finer };
    Causes causes(context);
    for (const ResolvedStore& store : context.resolution.stores()) {
        const Assignment* expiry = store.expirySource;
        if (expiry && (looksLikeSeconds(*store.expiresAt) || looksFinerThanMillis(*store.expiresAt))) {
            causes.add(&store, {expiry}, looksLikeSeconds(*store.expiresAt) ? Seconds : Finer);
        }
    }
    causes.report(
        findings,
        [](const Cause& cause) -> Wording {
            const std::string key = capitalised(named(cause.key()));
            const Millis given = *cause.store().expiresAt;
            if (cause.variant == Finer) {
                return {Severity::Warning, key + " is too large for milliseconds",
                        "It looks like microseconds or nanoseconds. Read as milliseconds it lies thousands of years "
                        "ahead, so the credential is never refreshed. Give it in milliseconds."};
            }
            return {Severity::Error, key + " looks like seconds",
                    fmt::format("Read as milliseconds it is {}, so the credential counts as expired. As seconds it "
                                "would be {}. Multiply it by 1,000.",
                                describeInstant(given), describeInstant(given * 1000))};
        },
        [](const Cause& cause) {
            return cause.variant == Seconds ? replaceValue(cause.key(), std::to_string(*cause.store().expiresAt * 1000))
                                            : std::nullopt;
        });
}

void checkLifetimes(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    if (!findKey(resolution.reader(), Provider::Local, expiryName)) {
        return;
    }
    const Assignment* offset = resolution.find("refresh_offset_millis");
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        const Assignment* expiry = store.expirySource;
        const Millis left = expiry ? *store.expiresAt - context.now : 0;
        if (left > 0 && left <= resolution.refreshOffset() && (expiry->vended || offset)) {
            causes.add(&store, {expiry, offset});
        }
    }
    causes.report(findings, [&context](const Cause& cause) -> Wording {
        return {Severity::Warning,
                fmt::format("{} will refresh on every read: its credential is too short-lived", cause.eachSubject()),
                fmt::format(
                    "It has {} left, and Lance refreshes {} before expiry. If each new one is as short-lived, every "
                    "read will call the provider. Vend longer-lived credentials, or lower refresh_offset_millis.",
                    describeSpan(*cause.store().expiresAt - context.now),
                    describeSpan(context.resolution.refreshOffset()))};
    });
}

void checkSasAgainstExpiry(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    for (const Deadline& deadline : deadlinesOf(resolution)) {
        const std::optional<Millis> claimed = deadline.store->expiresAt;
        const bool isTooLate = !claimed || *claimed - resolution.refreshOffset() > deadline.at;
        if (deadline.key->name != expiryName && deadline.key->vended && deadline.at > context.now && isTooLate) {
            causes.add(deadline.store, {deadline.key, deadline.store->expirySource});
        }
    }
    causes.report(findings, [&context](const Cause& cause) -> Wording {
        const std::optional<Millis> claimed = cause.store().expiresAt;
        const bool isFarOff = *deadlineIn(cause.key()) - context.now >= weekMillis;
        return {
            isFarOff ? Severity::Note : Severity::Warning,
            fmt::format("{} will be denied for a while: its SAS runs out before it is refreshed", cause.eachSubject()),
            fmt::format("{} runs out on {}, but Lance refreshes by expires_at_millis, which {}. Requests will be "
                        "refused in between. Have the provider send the SAS's own expiry.",
                        capitalised(named(cause.key())), describeInstant(*deadlineIn(cause.key())),
                        claimed ? "says " + describeInstant(*claimed) : "is not set")};
    });
}

} // namespace

std::vector<Rule> expiryRules()
{
    return {
        {"expired-credential", "error",
         "A temporary credential whose `expires_at_millis` has passed, or a SAS outside its own period.", checkExpired},
        {"expiring-credential", "note or warning",
         "A credential that nothing refreshes and that runs out within a week; within an hour it is a warning.",
         checkExpiring},
        {"stale-expiry", "warning", "An `expires_at_millis` in the past that goes with no temporary credential.",
         checkStaleExpiries},
        {"expiry-unit", "warning or error", "An `expires_at_millis` that looks like seconds, or like microseconds.",
         checkExpiryUnits},
        {"short-lifetime", "warning",
         "A credential with less time left than the refresh offset, so that every read calls the provider.",
         checkLifetimes},
        {"expiry-mismatch", "note or warning",
         "A vended SAS that runs out before `expires_at_millis` would have it refreshed; within a week it is a "
         "warning.",
         checkSasAgainstExpiry},
    };
}

} // namespace tablewright
