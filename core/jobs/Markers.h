// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/SourceFile.h"

// Looking for a few words is a hundred times quicker than parsing, and rules out nearly every file.
namespace tablewright {

/// False only where the bytes cannot hold a job.
bool mayHoldJob(Language language, std::string_view bytes);
/// The lines of Python or JavaScript that may import something.
std::string importLinesOf(std::string_view bytes);
/// Whether the word stands in the text without a letter, a digit or an underscore on either side.
bool holdsWord(std::string_view text, std::string_view word);

} // namespace tablewright
