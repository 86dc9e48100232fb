// SPDX-License-Identifier: MIT
#include "export/LookUps.h"

#include "catalog/Secrecy.h"
#include "common/Error.h"
#include "common/Text.h"
#include "options/Quoting.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace tablewright {
namespace {

/// NAME, where a run-time value is nothing but a look-up of that variable.
std::optional<std::string_view> variableReadBy(std::string_view placeholder)
{
    for (const std::string_view start :
         {"${os.environ[", "${os.environ.get(", "${os.getenv(", "${process.env.", "${${"}) {
        const std::string_view rest =
            placeholder.substr(placeholder.starts_with(start) ? start.size() : placeholder.size());
        const std::size_t begin = std::min(rest.find_first_not_of("\"'"), rest.size());
        const std::string_view name = rest.substr(begin, rest.find_last_not_of("\"'])}") + 1 - begin);
        if (isWordOf(name, "_")) {
            return name;
        }
    }
    return std::nullopt;
}

} // namespace

LookUps::LookUps(VariableNames chosen) : m_chosen(std::move(chosen))
{
    for (const auto& [key, name] : m_chosen) {
        if (!isVariableName(name)) {
            throw Error(fmt::format("the variable for {} needs a name of letters, digits and underscores that does "
                                    "not start with a digit",
                                    key));
        }
        m_taken.insert(name);
    }
}

bool LookUps::takes(std::string_view key, const Value& value) const
{
    return value.isSecret() || !value.isKnown() || referencedVariable(value.reveal()) || m_chosen.contains(key);
}

std::string LookUps::variableFor(const std::string& key, const Value& value)
{
    std::string& variable = m_known[{key, value.reveal()}];
    if (!variable.empty()) {
        return variable;
    }
    const auto referenced = value.isKnown() ? referencedVariable(value.reveal()) : variableReadBy(value.reveal());
    if (const auto chosen = m_chosen.find(key); chosen != m_chosen.end()) {
        variable = chosen->second;
    } else if (referenced) {
        variable = *referenced;
    } else {
        // No engine reads a variable with this prefix, so a base's secret cannot reach another store by itself.
        std::string stem = "TW_" + toUpper(key);
        std::ranges::replace_if(stem, std::not_fn(isAsciiAlphanumeric), '_');
        variable = stem;
        for (int& number = m_suffixes[stem]; m_taken.contains(variable);) {
            variable = fmt::format("{}_{}", stem, ++number + 1);
        }
    }
    m_taken.insert(variable);
    m_given[key] = variable;
    if (std::ranges::find(m_order, variable) == m_order.end()) {
        m_order.push_back(variable);
    }
    if (!referenced && value.isKnown() && m_values.emplace(variable, value).first->second != value) {
        throw Error(fmt::format("{} would have to hold two values; choose another variable for {}", variable, key));
    }
    return variable;
}

std::string LookUps::shellLines(Masker* masker) const
{
    std::string text;
    for (const std::string& variable : m_order) {
        if (const auto found = m_values.find(variable); found != m_values.end()) {
            const Value& value = found->second;
            text += fmt::format("export {}={}\n", variable,
                                shellQuoted(masker != nullptr ? masker->show(value) : value.reveal()));
        }
    }
    return text;
}

} // namespace tablewright
