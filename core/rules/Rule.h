// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Resolution.h"
#include "rules/Finding.h"

namespace tablewright {

struct EditOutcome;
struct MisdirectedKey;
struct UnreadKey;

struct RuleContext {
    const Resolution& resolution;
    Millis now;
    mutable std::shared_ptr<const std::vector<MisdirectedKey>> knownMisdirected;
    mutable std::shared_ptr<const std::vector<UnreadKey>> knownUnread;
    mutable std::shared_ptr<const EditOutcome> applied;

    // Several rules need these, and each is worked out when the first one asks.
    const std::vector<MisdirectedKey>& misdirectedKeys() const;
    const std::vector<UnreadKey>& unreadKeys() const;
    const EditOutcome& editOutcome() const;
};

struct Rule {
    std::string_view id;          ///< Stable: scripts and waivers name it.
    std::string_view severities;  ///< "error", or "warning or error".
    std::string_view description; ///< What it finds and why that matters; its entry in docs/rules.md.
    /// Appends its findings; the caller fills in their `rule`.
    void (*check)(const RuleContext& context, std::vector<Finding>& findings);
    std::string_view trait = {}; ///< Where there is one, the rule runs only for a reader that has it.
};

const std::vector<Rule>& allRules();
/// Null for an id that no rule has.
const Rule* findRule(std::string_view id);
/// The rules about Delta's properties and Lance's config, which are part of allRules().
std::vector<Rule> propertyRules();
/// The rules about the protocol and who it locks out, which are part of allRules().
std::vector<Rule> clientRules();

} // namespace tablewright
