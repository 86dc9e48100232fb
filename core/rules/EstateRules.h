// SPDX-License-Identifier: MIT
#pragma once

#include "rules/Rule.h"

namespace tablewright {

inline constexpr std::string_view requiredPropertyRule = "required-property";
inline constexpr std::string_view unreadableTableRule = "table-unreadable";

/// The rules that hold a table against a policy and against other tables, which are part of allRules().
std::vector<Rule> estateRules();

/// Throws an Error for a requirement that no table can meet, since no writer can use the value.
void checkRequirement(const std::string& key, const std::string& value);

/// Whether a property is asked of tables of this format: delta.* keys are Delta's, lance.* keys Lance's, and any other
/// is both's.
bool appliesTo(Format format, std::string_view key);

} // namespace tablewright
