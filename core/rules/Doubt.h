// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Resolution.h"
#include "rules/Finding.h"

#include <functional>

// A map that comes from code is only partly known, and no false alarm may come from the rest. The rules know nothing
// of this. They are run on several completions of what is unknown, and a finding stands if it holds in all of them.
namespace tablewright {

/// Whether any of the inputs comes from code.
bool holdsDoubt(const Inputs& inputs);

using RuleRunner = std::function<std::vector<Finding>(const Resolution&)>;
std::vector<Finding> checkInDoubt(const Inputs& inputs, const RuleRunner& runRules);

/// Why a change is not a safe fix for the code that it would patch; empty if it is one.
std::string objectionTo(const Inputs& inputs, const Change& change);

} // namespace tablewright
