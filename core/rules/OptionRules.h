// SPDX-License-Identifier: MIT
#pragma once

#include "rules/Causes.h"
#include "rules/MisdirectedKeys.h"
#include "rules/Remedies.h"
#include "rules/UnreadKeys.h"

// The rules about storage options, a file for each group. Private to this subject.
namespace tablewright {

std::vector<Rule> documentRules();
std::vector<Rule> scopeRules();
std::vector<Rule> unreadKeyRules();
std::vector<Rule> spellingRules();
std::vector<Rule> valueRules();
std::vector<Rule> inheritanceRules();
std::vector<Rule> credentialRules();
std::vector<Rule> precedenceRules();
std::vector<Rule> locationRules();
std::vector<Rule> connectionRules();
std::vector<Rule> coverageRules();
std::vector<Rule> commitRules();
std::vector<Rule> expiryRules();

} // namespace tablewright
