// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/Job.h"

// What the readers leave open: a job's name, its engine, and its keys as that engine gets them.
namespace tablewright {

/// Puts the jobs in order, and gives each its name, its format and its engine at the version that is pinned for it.
/// A reader may have left Maven coordinates in `engine`.
void completeJobs(std::vector<Job>& jobs, const std::shared_ptr<Repository>& repository);

/// A key as `options` lists it: without spark.hadoop. or a Lance catalog's prefix.
std::string flatKeyOf(const Job& job, std::string_view key);

/// A literal as an option file would hold it: true for Python's True, and 1000 for 1_000.
std::string plainTextOf(const JobOption& option);

struct PassedOption {
    std::string name;
    std::string text; ///< Of a literal.
};

/// Nothing where the client keeps the option to itself.
std::optional<PassedOption> passedOn(const Job& job, const JobOption& option);
/// What the client adds by itself, each with the option that makes it do so.
std::vector<std::pair<PassedOption, const JobOption*>> addedByClient(const Job& job);
/// Whether the client raises on a boolean, a number or None.
bool takesOnlyStrings(const Job& job);

} // namespace tablewright
