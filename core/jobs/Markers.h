// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/SourceFile.h"

// Looking for a few words is a hundred times quicker than parsing, and rules out nearly every file.
namespace tablewright {

/// What one look at a file's bytes tells.
struct Glance {
    bool mayHoldJob = false; ///< False only where they cannot.
    std::string importLines; ///< The lines of Python or JavaScript that may import something, each with its line end.
};

Glance glanceAt(Language language, std::string_view bytes);
bool mayHoldJob(Language language, std::string_view bytes);
/// Whether the word stands in the text without a letter, a digit or an underscore on either side.
bool holdsWord(std::string_view text, std::string_view word);

} // namespace tablewright
