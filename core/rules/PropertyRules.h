// SPDX-License-Identifier: MIT
#pragma once

#include "rules/Rule.h"

// What the files that make up propertyRules() share.
namespace tablewright {

/// A finding about table properties, which belong to the primary store.
Finding propertyFinding(Severity severity, std::vector<std::string> keys, std::string title, std::string message);

void checkPropertyFeatures(const RuleContext& context, std::vector<Finding>& findings);
void checkPropertyConflicts(const RuleContext& context, std::vector<Finding>& findings);
void checkPropertyEdits(const RuleContext& context, std::vector<Finding>& findings);

} // namespace tablewright
