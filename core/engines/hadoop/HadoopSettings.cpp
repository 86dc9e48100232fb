// SPDX-License-Identifier: MIT
#include "engines/hadoop/HadoopSettings.h"

#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "engines/hadoop/HadoopKeys.h"

#include <algorithm>

namespace tablewright {

HadoopSettings::HadoopSettings(const ResolvedStore& target, const Engine& reader, const Assignments& jobVariables)
    : store(target), engine(reader), variables(jobVariables), uri(Uri::parse(target.uri))
{
}

const Assignment* HadoopSettings::key(std::string_view name) const
{
    const auto found =
        std::ranges::find(store.settings, name, [](const Setting& each) { return hadoopName(each.name); });
    const bool isRead = found != store.settings.end() && found->chosen && found->spec->unused.empty();
    return isRead && !expand(*found->chosen).text.empty() ? found->chosen : nullptr;
}

bool HadoopSettings::offers(std::string_view name) const
{
    return key(name) || key("hadoop.security.credential.provider.path") ||
           key("fs.s3a.security.credential.provider.path");
}

std::optional<std::string> HadoopSettings::text(std::string_view name) const
{
    const Assignment* assignment = key(name);
    std::string expanded = assignment ? expand(*assignment).text : "";
    return expanded.empty() || isPlaceholder(expanded) ? std::nullopt : std::optional(std::move(expanded));
}

std::optional<std::string> HadoopSettings::plainText(std::string_view name) const
{
    const Assignment* assignment = key(name);
    return assignment && !expand(*assignment).isSecret ? text(name) : std::nullopt;
}

bool HadoopSettings::flag(std::string_view name, bool fallback) const
{
    const std::string word = toLower(text(name).value_or(""));
    return word == "true" || (word != "false" && fallback);
}

int HadoopSettings::closeness(const Assignment& assignment) const
{
    if (assignment.source == Source::Environment) {
        return 0;
    }
    const HadoopKey parsed = HadoopKey::parse(assignment.name, uri);
    return parsed.qualifier.empty() ? 1 : parsed.container.empty() ? 2 : 3;
}

const Assignment* HadoopSettings::variable(std::string_view name) const
{
    const auto found = std::ranges::find(variables, name, &Assignment::name);
    return found == variables.end() ? nullptr : *found;
}

Expansion HadoopSettings::expand(const Assignment& assignment) const
{
    constexpr std::string_view opening = "${env.";
    Expansion expansion{.isSecret = assignment.value.isSecret()};
    std::string_view rest = trimmed(assignment.value.reveal());
    while (!variables.empty()) {
        const std::size_t open = rest.find(opening);
        const std::size_t close = rest.find('}', open);
        if (close == std::string_view::npos) {
            break;
        }
        // ${env.NAME:-text} stands in for an empty variable too, and ${env.NAME-text} only for an unset one.
        const std::string_view inside = rest.substr(open + opening.size(), close - open - opening.size());
        const std::size_t dash = inside.find('-');
        const bool alsoIfEmpty = dash != std::string_view::npos && inside.substr(0, dash).ends_with(':');
        const std::string_view name = inside.substr(0, alsoIfEmpty ? dash - 1 : dash);
        const Assignment* found = variable(name);
        expansion.text += rest.substr(0, open);
        if (found && !(alsoIfEmpty && found->value.empty())) {
            expansion.text += found->value.reveal();
            expansion.isSecret = expansion.isSecret || found->value.isSecret();
        } else if (dash != std::string_view::npos) {
            expansion.text += inside.substr(dash + 1);
        } else {
            expansion.unsetVariable = name;
            rest.remove_prefix(open);
            break;
        }
        rest.remove_prefix(close + 1);
    }
    expansion.text += rest;
    return expansion;
}

} // namespace tablewright
