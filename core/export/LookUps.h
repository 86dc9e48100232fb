// SPDX-License-Identifier: MIT
#pragma once

#include "common/Secret.h"

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tablewright {

/// Variables' names by the key whose value each holds.
using VariableNames = std::map<std::string, std::string, std::less<>>;

/// The environment variables that an export looks its secrets up in.
class LookUps {
public:
    /// Throws an Error if a chosen name cannot be a variable's.
    explicit LookUps(VariableNames chosen);

    /// Whether the value is to be looked up: it is a secret or a reference such as ${NAME}, or a name was chosen for
    /// it.
    bool takes(std::string_view key, const Value& value) const;
    /// The chosen name, else the one that the value refers to, else one that no other key gets and no engine reads by
    /// itself. Throws an Error if one chosen name would have to hold two values.
    std::string variableFor(const std::string& key, const Value& value);

    /// What variableFor() has given, by key.
    const VariableNames& names() const { return m_given; }
    /// Each of those once, in the order of their first use.
    const std::vector<std::string>& variables() const { return m_order; }
    /// Shell lines that set them. A reference has no value to give, and is left to whatever sets it today.
    std::string shellLines(Masker* masker) const;

private:
    VariableNames m_chosen;
    VariableNames m_given;
    std::map<std::pair<std::string, std::string>, std::string> m_known; ///< By key and value.
    std::map<std::string, Value> m_values;                              ///< By variable.
    std::set<std::string> m_taken;
    std::map<std::string, int> m_suffixes;
    std::vector<std::string> m_order;
};

} // namespace tablewright
