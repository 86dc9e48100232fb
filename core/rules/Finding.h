// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Editing.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace tablewright {

enum class Severity { Note, Warning, Error };

/// In JSON: "note", "warning", "error".
std::string_view severityName(Severity severity);

/// A change that mends a finding.
struct Fix {
    std::string description; ///< Imperative: "Rename base_1.region to base_1.aws_region".
    Change change;
    std::string caution; ///< What it could break or expose. With one, it is offered and never applied unasked.
};

/// One cause, with every store that it reaches. No text in it holds a secret.
struct Finding {
    std::string rule;
    Severity severity = Severity::Note;
    std::vector<StoreId> stores;
    std::vector<std::string> keys; ///< As the user spelled them; a missing key by its canonical name.
    std::string title;             ///< One line that fits a list: "Base 2's key pair is picked at random".
    std::string message;           ///< The consequence and the remedy.
    Origin origin;
    std::optional<Fix> fix;
    bool aboutProperty = false;        ///< The keys are table properties, not options.
    std::optional<std::string> waived; ///< The waiver's reason.

    bool hasSafeFix() const { return fix && fix->caution.empty() && !waived; }
    bool names(std::string_view key) const { return std::ranges::find(keys, key) != keys.end(); }
    /// An empty key stands for any.
    bool is(std::string_view ruleId, std::string_view key) const
    {
        return rule == ruleId && (key.empty() || names(key));
    }
};

} // namespace tablewright
