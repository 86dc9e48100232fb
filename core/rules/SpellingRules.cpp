// SPDX-License-Identifier: MIT
// Several spellings of one setting that reach one store.
#include "common/Text.h"
#include "rules/OptionRules.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

Assignments writtenInMap(const Setting& setting)
{
    Assignments keys = setting.candidates;
    std::erase_if(keys, [](const Assignment* key) { return key->source == Source::Environment; });
    return keys;
}

/// The settings of the cause's first store that its keys compete for.
std::vector<const Setting*> contestedSettings(const Cause& cause)
{
    std::vector<const Setting*> settings;
    for (const Setting& setting : cause.store().settings) {
        if (std::ranges::find_first_of(setting.candidates, cause.keys) != setting.candidates.end()) {
            settings.push_back(&setting);
        }
    }
    return settings;
}

/// "key pair" for its parts, or else the setting's name.
std::string describeContested(const Cause& cause)
{
    const std::vector<const Setting*> settings = contestedSettings(cause);
    const std::optional<Credential> credential = cause.store().connection.credential;
    return std::string(settings.front()->signs && credential ? credentialTitle(*credential) : settings.front()->name);
}

/// Adds one cause for each setting that `isContested`, but one for all parts of a credential.
template <typename Predicate>
void addContested(Causes& causes, const ResolvedStore& store, int variant, Predicate isContested)
{
    Assignments ofCredential;
    for (const Setting& setting : store.settings) {
        if (setting.candidates.size() < 2 || !isContested(setting)) {
            continue;
        }
        const Assignments keys = writtenInMap(setting);
        if (setting.signs) {
            ofCredential.insert(ofCredential.end(), keys.begin(), keys.end());
        } else {
            causes.add(&store, keys, variant);
        }
    }
    if (!ofCredential.empty()) {
        causes.add(&store, ofCredential, variant);
    }
}

std::optional<Fix> letOwnValuesWin(const Resolution& resolution, const Cause& cause)
{
    std::vector<KeyEdit> edits;
    for (const Setting* setting : contestedSettings(cause)) {
        std::ranges::move(editsToOverride(resolution, cause.store(), *setting), std::back_inserter(edits));
    }
    return fixOfEdits(std::move(edits));
}

std::string describeRivals(const Cause& cause)
{
    std::vector<std::string> clauses;
    for (const Setting* setting : contestedSettings(cause)) {
        clauses.push_back(named(writtenInMap(*setting)));
    }
    std::string text = clauses.front() + " are one setting with different values";
    for (std::size_t index = 1; index < clauses.size(); ++index) {
        text += ", as are " + clauses[index];
    }
    return capitalised(text);
}

std::string_view remedyForRivals(const Resolution& resolution, const Cause& cause)
{
    return letOwnValuesWin(resolution, cause)
               ? "A base's key replaces a shared one only under the very same name, so name them alike."
               : "Keep the value that is meant and remove the other.";
}

void checkAliasCollisions(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        addContested(causes, store, 0, [](const Setting& setting) {
            return setting.isUndetermined() && !agree(*setting.spec, writtenInMap(setting));
        });
    }
    causes.report(
        findings,
        [&resolution](const Cause& cause) -> Wording {
            return {Severity::Error,
                    fmt::format("{} will get its {} at random: it is set twice under different names",
                                cause.eachSubject(), describeContested(cause)),
                    fmt::format("{}. {} picks one at random each time it opens the store, so a job can work once and "
                                "fail the next time. {}",
                                describeRivals(cause), resolution.reader().nameWith("picks-spellings-at-random"),
                                remedyForRivals(resolution, cause))};
        },
        [&resolution](const Cause& cause) { return letOwnValuesWin(resolution, cause); });
}

const Assignment& racingVariable(const Setting& setting)
{
    return **std::ranges::find(setting.candidates, Source::Environment, &Assignment::source);
}

bool isOverriding(const Setting& setting)
{
    return std::ranges::count(setting.spec->overriding, racingVariable(setting).name) > 0;
}

void checkVariableRaces(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        for (const Setting& setting : store.settings) {
            if (setting.isUndetermined() && agree(*setting.spec, writtenInMap(setting))) {
                const int variant = setting.spec->provider ? int(store.provider) : -1;
                causes.addUnder(&racingVariable(setting), &store, setting.candidates, variant);
            }
        }
    }
    causes.report(
        findings,
        [&resolution](const Cause& cause) -> Wording {
            const Setting& setting = *contestedSettings(cause).front();
            const std::string variable = racingVariable(setting).key;
            const std::string title = fmt::format("{} will get its {} at random: the variable {} sets it too",
                                                  cause.eachSubject(), setting.name, variable);
            if (writtenInMap(setting).empty()) {
                return {Severity::Error, title,
                        fmt::format("{} are one setting with different values, and which one counts depends on how the "
                                    "job was started. Unset all but one, or set {} in the options.",
                                    capitalised(named(setting.candidates)), setting.name)};
            }
            return {Severity::Error, title,
                    fmt::format("{} and the variable {} have different values, and {} picks one at random each time it "
                                "opens the store. {}",
                                capitalised(named(writtenInMap(setting))), variable,
                                resolution.reader().nameWith("picks-spellings-at-random"),
                                isOverriding(setting)
                                    ? "No key can override this variable, so unset it or make the two agree."
                                    : fmt::format("Only the name {} overrides a variable.", setting.name))};
        },
        [&resolution](const Cause& cause) -> std::optional<Fix> {
            const Setting& setting = *contestedSettings(cause).front();
            if (isOverriding(setting) ||
                std::ranges::none_of(cause.keys, [](auto* key) { return isInFlatMap(*key); })) {
                return std::nullopt;
            }
            return fixOfEdits(editsToRespell(resolution, cause.store(), *setting.spec));
        });
}

/// Where the library has a fixed order among spellings, as it has for vended credentials.
void checkSpellingOrder(const RuleContext& context, std::vector<Finding>& findings)
{
    enum Variant { InheritedWins, SameScope, OwnWins };
    const Resolution& resolution = context.resolution;
    if (resolution.reader().has("hadoop")) {
        return;
    }
    const auto variantOf = [](const Setting& setting) -> std::optional<Variant> {
        Assignments keys = writtenInMap(setting);
        if (!setting.isInForce() || agree(*setting.spec, keys)) {
            return std::nullopt;
        }
        if (specificity(*setting.chosen) < specificity(setting.closest())) {
            return InheritedWins;
        }
        std::erase_if(keys, [&setting](const Assignment* key) { return key->source != setting.chosen->source; });
        return agree(*setting.spec, keys) ? OwnWins : SameScope;
    };
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        for (const Variant variant : {InheritedWins, SameScope, OwnWins}) {
            addContested(causes, store, variant,
                         [&](const Setting& each) { return store.modelled && variantOf(each) == variant; });
        }
    }
    causes.report(
        findings,
        [&resolution](const Cause& cause) -> Wording {
            const std::string what = describeContested(cause);
            const std::string order = fmt::format(
                "{}. Here {} has a fixed order, and takes {} whether it is shared or not.", describeRivals(cause),
                resolution.reader().name(), contestedSettings(cause).front()->chosen->key);
            if (cause.variant == OwnWins) {
                return {Severity::Note,
                        fmt::format("{} will get its own {} only because of the key's name", cause.eachSubject(), what),
                        order +
                            (cause.store().connection.vended && resolution.reader().has("picks-spellings-at-random")
                                 ? " Saved to a file, the same options would be picked at random. "
                                 : " ") +
                            std::string(remedyForRivals(resolution, cause))};
            }
            return {
                cause.variant == InheritedWins ? Severity::Error : Severity::Warning,
                fmt::format("{} may get the wrong {}: it is set twice under different names", cause.subject(), what),
                fmt::format("{} {}", order, remedyForRivals(resolution, cause))};
        },
        [&resolution](const Cause& cause) { return letOwnValuesWin(resolution, cause); });
}

} // namespace

std::vector<Rule> spellingRules()
{
    return {
        {"alias-collision", "error",
         "Two names of one setting reach a store with different values, and the library picks one at random, as "
         "delta-rs does and Lance did before 14.0.0. The fix makes a base's own value win; two shared values, or two "
         "of one base, are left to you.",
         checkAliasCollisions},
        {"env-alias-race", "error",
         "A variable and a key, or two variables, give one setting different values, and the library picks one at "
         "random. In Lance before 14.0.0 only the canonical lower-case name overrides a variable, so the fix renames "
         "the key to it.",
         checkVariableRaces},
        {"alias-order", "note, warning or error",
         "Two names of one setting disagree where the library has a fixed order among them, as Lance has for vended "
         "credentials "
         "and, from 14.0.0, for all keys. It is an error if an inherited value beats a base's own.",
         checkSpellingOrder},
    };
}

} // namespace tablewright
