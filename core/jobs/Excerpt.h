// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/Job.h"

// A job's source as it may be shown, which is without its secrets.
namespace tablewright {

/// A literal's text, or a run-time value's expression. An expression is a secret if a literal in it may be one.
Value shownValueOf(const JobOption& option);

struct ExcerptLine {
    int number = 0; ///< In a notebook, within the cell.
    std::string text;
    bool chosen = false;
    std::size_t column = 0; ///< Of the place in the chosen line's text, in bytes.
};

/// The line of a place, and `around` lines on each side. Each of the job's secrets is replaced by what the masker
/// shows, and so is any other text that follows the name of a secret.
std::vector<ExcerptLine> excerptOf(const Job& job, const SourcePlace& place, int around, Masker& masker);

struct LineWaiver {
    std::string rule; ///< Empty for any.
    std::string reason;
};

/// What a comment "tablewright: ignore[RULE, RULE] REASON" says on the line of a place, or alone on the line before.
std::vector<LineWaiver> waiversAt(const SourcePlace& place);

} // namespace tablewright
