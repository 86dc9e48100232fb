// SPDX-License-Identifier: MIT
// What is odd about an option file's text, and about the text of its values.
#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "options/Pasting.h"
#include "rules/OptionRules.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>
#include <unordered_map>
#include <unordered_set>

namespace tablewright {
namespace {

/// Calls `visit` with each problem of one kind, its key in the flat map and its place.
template <typename Visit>
void forEachProblem(const RuleContext& context, Problem::Kind kind, Visit visit)
{
    for (const Layer& layer : context.resolution.inputs().layers) {
        for (const Problem& problem : layer.document->problems()) {
            if (layer.enabled && problem.kind == kind) {
                visit(problem, scopedKey(layer.base, problem.key),
                      Origin{problem.file.empty() ? layer.document->name() : problem.file, problem.line});
            }
        }
    }
}

/// Calls `visit` with each problem of one kind in a store's binding, the store and the key that has the problem.
template <typename Visit>
void forEachBindingProblem(const RuleContext& context, Problem::Kind kind, Visit visit)
{
    const Bindings* bindings = context.resolution.inputs().bindings.get();
    std::multimap<int, const Problem*> byLine;
    for (const Binding& binding : bindings != nullptr ? std::span(bindings->items) : std::span<const Binding>()) {
        for (const Problem& problem : binding.problems) {
            if (problem.kind == kind) {
                byLine.emplace(problem.line, &problem);
            }
        }
    }
    for (const ResolvedStore& store : context.resolution.stores()) {
        for (const Assignment* key : store.bound ? context.resolution.own(store) : Assignments()) {
            const auto [first, last] = byLine.equal_range(key->line);
            if (std::any_of(first, last, [key](const auto& entry) { return entry.second->key == key->key; })) {
                visit(store, key);
            }
        }
    }
}

/// The key's assignment, unless a later layer has replaced the one in this file.
const Assignment* stillFrom(const RuleContext& context, const std::string& key, const Origin& origin)
{
    const Assignment* assignment = context.resolution.find(key);
    return assignment && assignment->file == origin.file ? assignment : nullptr;
}

const ResolvedStore* storeOfKey(const RuleContext& context, const Assignment& key)
{
    return key.base ? context.resolution.store({key.base}) : nullptr;
}

/// Each key in force, in the map or in a binding, that has a problem of this kind.
Causes causesOfProblems(const RuleContext& context, Problem::Kind kind)
{
    Causes causes(context);
    forEachProblem(context, kind, [&](const Problem&, const std::string& key, const Origin& origin) {
        if (const Assignment* assignment = stillFrom(context, key, origin)) {
            causes.add(storeOfKey(context, *assignment), {assignment});
        }
    });
    forEachBindingProblem(context, kind,
                          [&](const ResolvedStore& store, const Assignment* key) { causes.add(&store, {key}); });
    return causes;
}

void checkNulls(const RuleContext& context, std::vector<Finding>& findings)
{
    forEachProblem(context, Problem::Kind::Null, [&](const Problem&, const std::string& key, const Origin& origin) {
        Finding finding{.severity = Severity::Error,
                        .keys = {key},
                        .title = key + " is null",
                        .message = fmt::format("{} has no value. The libraries take only strings, so a job that loads "
                                               "this file fails with a type error. Remove the key or give it a value.",
                                               key),
                        .origin = origin};
        if (const StoreId id{splitScope(key).base}; id.base && context.resolution.store(id)) {
            finding.stores = {id};
        }
        // Removing reaches every layer, and would take another one's value with it.
        if (!context.resolution.find(key)) {
            finding.fix = fixOfEdits({KeyEdit::unset(key)});
        }
        findings.push_back(std::move(finding));
    });
}

void checkNonStrings(const RuleContext& context, std::vector<Finding>& findings)
{
    if (context.resolution.reader().has("hadoop")) {
        return; // Spark's builders take numbers and booleans too.
    }
    const Causes causes = causesOfProblems(context, Problem::Kind::NotAString);
    causes.report(
        findings,
        [](const Cause& cause) -> Wording {
            return {Severity::Warning, cause.key().key + " is not a string",
                    fmt::format("{} is written as a boolean or a number, which the Python bindings refuse with a type "
                                "error. Put it in quotes; an export does so for you.",
                                cause.key().key)};
        },
        [](const Cause& cause) {
            const Assignment& key = cause.key();
            std::optional<Fix> fix = replaceValue(key, key.value.reveal());
            if (fix) {
                fix->description = fmt::format("Put the value of {} in quotes", key.key);
            }
            return fix;
        });
}

void checkDuplicates(const RuleContext& context, std::vector<Finding>& findings)
{
    const Causes causes = causesOfProblems(context, Problem::Kind::Duplicate);
    causes.report(findings, [](const Cause& cause) -> Wording {
        return {Severity::Warning, cause.key().key + " is written more than once",
                fmt::format("{} appears in {} more than once. The one on line {} counts and the others are lost. Keep "
                            "the one that is meant.",
                            cause.key().key, cause.key().file, cause.key().line)};
    });
}

void checkEmptyFiles(const RuleContext& context, std::vector<Finding>& findings)
{
    forEachProblem(context, Problem::Kind::NoOptions, [&](const Problem&, const std::string&, const Origin& origin) {
        findings.push_back({.severity = Severity::Note,
                            .title = origin.file + " holds no options",
                            .message = fmt::format("No storage options were found in {}, so it adds nothing. "
                                                   "Check that it is the file that you meant.",
                                                   origin.file),
                            .origin = origin});
    });
}

/// The environment's file counts too, since a shell reads it and its secrets are wrapped as any other's.
void reportProblems(const RuleContext& context, Problem::Kind kind, std::string_view title,
                    std::vector<Finding>& findings)
{
    const auto report = [&](const Problem& problem, const std::string& key, const Origin& origin) {
        findings.push_back({.severity = Severity::Warning,
                            .keys = problem.key.empty() ? std::vector<std::string>() : std::vector{key},
                            .title = fmt::format("{} {}", problem.key.empty() ? "A line" : key, title),
                            .message = fmt::format("In {}, {}.", origin.text(), problem.message),
                            .origin = origin});
    };
    forEachProblem(context, kind, report);
    if (const std::optional<Layer>& environment = context.resolution.inputs().environment) {
        for (const Problem& problem : environment->document->problems()) {
            if (problem.kind == kind) {
                report(problem, problem.key, {environment->document->name(), problem.line});
            }
        }
    }
}

void checkUnreadLines(const RuleContext& context, std::vector<Finding>& findings)
{
    reportProblems(context, Problem::Kind::PassedOver, "is in the file but is not read", findings);
}

void checkShellQuotes(const RuleContext& context, std::vector<Finding>& findings)
{
    reportProblems(context, Problem::Kind::Unquoted, "will not get its whole value from the shell", findings);
}

/// Only in a credential, since "job #3" is a fine user agent.
void checkCommentsInValues(const RuleContext& context, std::vector<Finding>& findings)
{
    std::unordered_set<const Assignment*> commented;
    forEachProblem(context, Problem::Kind::Comment, [&](const Problem&, const std::string& key, const Origin& origin) {
        commented.insert(stillFrom(context, key, origin));
    });
    Causes causes(context);
    for (const ResolvedStore& store : context.resolution.stores()) {
        for (const Assignment* part : store.connection.credentialParts) {
            if (commented.contains(part)) {
                causes.add(&store, {part});
            }
        }
    }
    causes.report(findings, [](const Cause& cause) -> Wording {
        return {Severity::Warning, cause.key().key + " seems to end with a comment",
                fmt::format("In {}, a # after a value is a part of the value, so {} will sign with it and be refused. "
                            "Put the comment on a line of its own.",
                            cause.key().file, cause.who())};
    });
}

/// No request can be made with a line end in one of its headers.
bool breaksHeader(const Setting& setting)
{
    const bool isInHeader = setting.name.ends_with("_access_key_id") || setting.name.ends_with("_token") ||
                            setting.name.ends_with("_account_name") || setting.name == "aws_region" ||
                            setting.name == "user_agent";
    return isInHeader && setting.chosen->value.reveal().find_first_of("\r\n") != std::string::npos;
}

/// The rest of a sentence about the key; empty where its value is as it was meant.
std::string_view strayTextIn(const Setting& setting, bool readerTrims)
{
    const std::string& written = setting.chosen->value.reveal();
    const std::string_view text = readerTrims ? trimmed(written) : written;
    const KeySpec& spec = *setting.spec;
    // A value of any other type does not parse with such text, and is an invalid value.
    const bool takesAnyText = spec.type == ValueType::Text || spec.type == ValueType::Path;
    if ((!takesAnyText && !spec.secret) || spec.name == "spark.*" || text.starts_with("-----") ||
        text.starts_with('{')) {
        return {};
    }
    if (const std::string_view damage = pastingDamage(text); !damage.empty() || !takesAnyText) {
        return damage;
    }
    if (const std::string clean = withoutPastingDamage(text); clean.size() != text.size()) {
        return contains("\"'", trimmed(text).substr(0, 1)) && !trimmed(text).empty()
                   ? "has quotes around its value"
                   : "has white space around its value";
    }
    const bool spaced = setting.signs && contains(text, " ") && !contains(text, " #") && !isPlaceholder(text);
    return spaced ? "has a space inside its value, as a long token that was wrapped does" : "";
}

void checkStrayText(const RuleContext& context, std::vector<Finding>& findings)
{
    Causes causes(context);
    const bool readerTrims = context.resolution.reader().has("hadoop");
    std::unordered_map<const Assignment*, std::string_view> faults;
    for (const ResolvedStore& store : context.resolution.stores()) {
        for (const Setting& setting : store.settings) {
            if (!setting.isInForce()) {
                continue;
            }
            if (const std::string_view fault = strayTextIn(setting, readerTrims); !fault.empty()) {
                faults.emplace(setting.chosen, fault);
                causes.add(&store, {setting.chosen}, int(breaksHeader(setting) ? Severity::Error : Severity::Warning));
            }
        }
    }
    causes.report(
        findings,
        [&faults](const Cause& cause) -> Wording {
            const std::string_view fault = faults.at(&cause.key());
            const std::string key = capitalised(named(cause.key()));
            const std::string title = fmt::format("{} {}", key, fault.substr(0, fault.find(',')));
            if (Severity(cause.variant) == Severity::Error) {
                return {
                    Severity::Error, title,
                    fmt::format(
                        "{} {}. It goes into a header, which cannot hold a line end, so every request of {} will fail.",
                        key, fault, cause.who())};
            }
            return {Severity::Warning, title,
                    fmt::format("{} {}. Nothing is trimmed, so {} will use the value as it is, and a key or a name "
                                "with such text matches nothing.",
                                key, fault, cause.who())};
        },
        [](const Cause& cause) {
            const std::string& text = cause.key().value.reveal();
            const std::string clean = withoutPastingDamage(text);
            std::optional<Fix> fix = clean != text ? replaceValue(cause.key(), clean) : std::nullopt;
            if (fix) {
                fix->description = "Trim the value of " + cause.key().key;
            }
            return fix;
        });
}

} // namespace

std::vector<Rule> documentRules()
{
    return {
        {"null-value", "error", "A key whose value is null. The libraries then refuse all the options.", checkNulls},
        {"not-a-string", "warning",
         "A boolean or a number where the libraries take only strings. It converts without loss, and exports do so.",
         checkNonStrings},
        {"duplicate-key", "warning", "A key that appears twice in one file. The last one counts.", checkDuplicates},
        {"no-options", "note", "A file in which no storage options were found.", checkEmptyFiles},
        {"stray-text", "warning or error",
         "Spaces or quotes around a value, or a line end or an invisible character in it. The libraries trim nothing.",
         checkStrayText},
        {"unread-line", "warning",
         "A line that looks like an option and is not read as one, such as a key beside `storage_options` or the rest "
         "of a wrapped secret.",
         checkUnreadLines},
        {"unquoted-value", "warning",
         "A value on an `export` line that a shell cuts short, or does not set, for lack of quotes.", checkShellQuotes},
        {"comment-in-value", "warning",
         "A credential that ends with a `#` comment in a form that has no such comments, such as Java properties.",
         checkCommentsInValues},
    };
}

} // namespace tablewright
