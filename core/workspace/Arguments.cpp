// SPDX-License-Identifier: MIT
#include "workspace/Arguments.h"

#include "common/Error.h"
#include "common/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {

std::string Flag::label() const
{
    const bool takesValue = !isPositional() && !value.empty();
    return replaceAll(names, ",", ", ") + (takesValue ? ' ' + value : "") +
           (repeatable && (takesValue || isPositional()) ? " ..." : "");
}

bool Arguments::has(std::string_view name) const
{
    return std::ranges::any_of(given, [&](const auto& pair) { return pair.first == name; });
}

std::optional<std::string> Arguments::value(std::string_view name) const
{
    const auto last = std::find_if(given.rbegin(), given.rend(), [&](const auto& pair) { return pair.first == name; });
    return last == given.rend() ? std::nullopt : std::optional(last->second);
}

std::vector<std::string> Arguments::values(std::string_view name) const
{
    std::vector<std::string> found;
    for (const auto& [flag, text] : given) {
        if (flag == name) {
            found.push_back(text);
        }
    }
    return found;
}

std::optional<std::int64_t> Arguments::number(std::string_view name, std::int64_t least, std::int64_t most) const
{
    const auto text = value(name);
    if (!text) {
        return std::nullopt;
    }
    const auto parsed = parseInteger<std::int64_t>(*text);
    if (!parsed || *parsed < least || *parsed > most) {
        throw Error(fmt::format("{} takes a whole number from {}{}, not \"{}\"", name, least,
                                most == INT64_MAX ? " up" : fmt::format(" to {}", most), *text));
    }
    return parsed;
}

std::pair<std::string, std::string> splitAssignment(std::string_view text, std::string_view flag, std::string_view form)
{
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string_view::npos) {
        throw Error(fmt::format("{} takes {}", flag, form));
    }
    return {std::string(text.substr(0, equals)), std::string(text.substr(equals + 1))};
}

std::string suggestion(std::string_view word, const std::vector<std::string>& known)
{
    const auto distance = [&](const std::string& name) {
        return word.size() > 3 && name.starts_with(word) ? 1 : editDistance(toLower(word), name);
    };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    const bool near = nearest != known.end() && distance(*nearest) <= (word.size() > 4 ? 2U : 1U);
    return near ? fmt::format("; did you mean {}?", *nearest) : "";
}

std::string wrapped(std::string_view text, std::size_t indent)
{
    constexpr std::size_t width = 100;
    std::string out;
    for (const std::string_view line : split(text, '\n')) {
        const std::size_t margin = std::min(line.find_first_not_of(' '), line.size());
        std::size_t column = indent + margin;
        out.append(out.empty() || line.empty() ? margin : column, ' ');
        bool first = true;
        for (const std::string_view word : split(line.substr(margin), ' ')) {
            if (!first && column + 1 + word.size() > width) {
                column = indent + margin;
                out += '\n' + std::string(column, ' ');
            } else if (!first) {
                out += ' ';
                ++column;
            }
            out += word;
            column += word.size();
            first = false;
        }
        out += '\n';
    }
    return out;
}

std::string describeFlags(const std::vector<Flag>& flags)
{
    constexpr std::size_t helpColumn = 30;
    std::vector<std::pair<std::string, std::string>> groups;
    for (const Flag& flag : flags) {
        const std::string heading = !flag.group.empty() ? flag.group : flag.isPositional() ? "Arguments" : "Flags";
        auto group = std::ranges::find(groups, heading, &std::pair<std::string, std::string>::first);
        if (group == groups.end()) {
            group = groups.emplace(groups.end(), heading, "");
        }
        std::string label = "  " + flag.label();
        label += label.size() + 2 > helpColumn ? '\n' + std::string(helpColumn, ' ')
                                               : std::string(helpColumn - label.size(), ' ');
        group->second += label + wrapped(flag.help, helpColumn);
    }
    std::string text;
    for (const auto& [heading, lines] : groups) {
        text += fmt::format("\n{}:\n{}", heading, lines);
    }
    return text;
}

} // namespace tablewright
