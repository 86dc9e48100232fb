// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/Repository.h"

// The smallest change to a job's source that sets, removes or renames a key. Nothing here knows that it worked: the
// caller reads the result back. Each throws an Error that says what to change by hand, and where.
namespace tablewright {

/// The new bytes of the files that change.
using Patch = FileContents;

/// The ways to write a value, to be tried in turn, since the quotes around a word of a command are not known.
std::vector<Patch> patchesToSet(const Job& job, const JobOption& option, const std::string& value);
/// Each imitates another of the job's entries.
std::vector<Patch> patchesToAdd(const Job& job, const std::string& key, const std::string& value);
Patch patchToRemove(const Job& job, const JobOption& option);
/// `key` and the option's own may both have a prefix that is not written at its place.
Patch patchToRename(const Job& job, const JobOption& option, const std::string& key);

} // namespace tablewright
