// SPDX-License-Identifier: MIT
// What is odd about an option file's text, and about the text of its values.
#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "rules/OptionRules.h"

#include <fmt/core.h>

#include <algorithm>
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
                visit(problem, scopedKey(layer.base, problem.key), Origin{layer.document->name(), problem.line});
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
    Causes causes(context);
    forEachProblem(context, Problem::Kind::NotAString,
                   [&](const Problem&, const std::string& key, const Origin& origin) {
                       if (const Assignment* assignment = stillFrom(context, key, origin)) {
                           causes.add(storeOfKey(context, *assignment), {assignment});
                       }
                   });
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
            return Fix{fmt::format("Put the value of {} in quotes", key.key),
                       {{KeyEdit::set(key.key, key.value.reveal())}}};
        });
}

void checkDuplicates(const RuleContext& context, std::vector<Finding>& findings)
{
    Causes causes(context);
    forEachProblem(context, Problem::Kind::Duplicate,
                   [&](const Problem&, const std::string& key, const Origin& origin) {
                       if (const Assignment* assignment = stillFrom(context, key, origin)) {
                           causes.add(storeOfKey(context, *assignment), {assignment});
                       }
                   });
    causes.report(findings, [](const Cause& cause) -> Wording {
        return {Severity::Warning, cause.key().key + " is written more than once",
                fmt::format("{} stands in {} more than once. The one on line {} counts and the others are lost. Keep "
                            "the one that is meant.",
                            cause.key().key, cause.key().file, cause.key().line)};
    });
}

void checkEmptyFiles(const RuleContext& context, std::vector<Finding>& findings)
{
    forEachProblem(context, Problem::Kind::NoOptions, [&](const Problem&, const std::string&, const Origin& origin) {
        findings.push_back(
            {.severity = Severity::Note,
             .title = origin.file + " holds no options",
             .message = fmt::format("No storage options were found in {}, so it adds nothing to the map. "
                                    "Check that it is the file that you meant.",
                                    origin.file),
             .origin = origin});
    });
}

/// Also without the no-break spaces that copying from a web page leaves.
std::string_view withoutSpaces(std::string_view text)
{
    constexpr std::string_view noBreak = "\xC2\xA0";
    text = trimmed(text);
    while (text.starts_with(noBreak) || text.ends_with(noBreak)) {
        text = trimmed(text.starts_with(noBreak) ? text.substr(noBreak.size())
                                                 : text.substr(0, text.size() - noBreak.size()));
    }
    return text;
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

void checkStrayText(const RuleContext& context, std::vector<Finding>& findings)
{
    Causes causes(context);
    for (const ResolvedStore& store : context.resolution.stores()) {
        for (const Setting& setting : store.settings) {
            // A value of any other type does not parse with such text, and is an invalid value.
            const bool takesAnyText = setting.spec->type == ValueType::Text || setting.spec->type == ValueType::Path;
            if (takesAnyText && setting.isInForce()) {
                const std::string& text = setting.chosen->value.reveal();
                if (withoutStrayText(text).size() != text.size() && !text.starts_with("-----") &&
                    !text.starts_with('{')) {
                    causes.add(&store, {setting.chosen});
                }
            }
        }
    }
    causes.report(
        findings,
        [](const Cause& cause) -> Wording {
            const std::string& text = cause.key().value.reveal();
            const std::string_view what = withoutSpaces(text).size() == text.size() ? "quotes" : "white space";
            return {Severity::Warning, fmt::format("{} has {} around its value", capitalised(named(cause.key())), what),
                    fmt::format("Nothing is trimmed, so {} will use the value of {} with the {}, and a key or a name "
                                "that has them matches nothing. Remove them.",
                                cause.who(), named(cause.key()), what == "quotes" ? what : "spaces or line ends")};
        },
        [](const Cause& cause) {
            std::optional<Fix> fix =
                replaceValue(cause.key(), std::string(withoutStrayText(cause.key().value.reveal())));
            if (fix) {
                fix->description = "Trim the value of " + cause.key().key;
            }
            return fix;
        });
}

} // namespace

std::string_view withoutStrayText(std::string_view value)
{
    value = withoutSpaces(value);
    const bool isQuoted = value.size() > 1 && value.front() == value.back() && (value[0] == '"' || value[0] == '\'');
    return isQuoted ? value.substr(1, value.size() - 2) : value;
}

std::vector<Rule> documentRules()
{
    return {
        {"null-value", "error", "A key whose value is null. The libraries' bindings refuse the whole map.", checkNulls},
        {"not-a-string", "warning",
         "A boolean or a number where the bindings take only strings. It converts without loss, and exports do so.",
         checkNonStrings},
        {"duplicate-key", "warning", "A key that stands twice in one file. The last one counts.", checkDuplicates},
        {"no-options", "note", "A file in which no storage options were found.", checkEmptyFiles},
        {"stray-text", "warning",
         "Spaces, a line end or quotes around a value. The libraries trim nothing, so they become part of it.",
         checkStrayText},
        {"comment-in-value", "warning",
         "A credential that ends with a `#` comment in a form that has no such comments, such as Java properties.",
         checkCommentsInValues},
    };
}

} // namespace tablewright
