// SPDX-License-Identifier: MIT
#pragma once

#include "common/Progress.h"
#include "common/Time.h"
#include "jobs/Job.h"
#include "resolve/Inputs.h"
#include "rules/Finding.h"

// Finds the jobs in files and folders and checks each. It runs none of their code, reads no table and reaches no host.
namespace tablewright {

struct ScanSettings {
    Millis now = 0;
    std::vector<Waiver> waivers;
    std::optional<Layer> environment; ///< Without one, a job's variables are unknown.
};

struct ScannedJob {
    Job job;
    Engine engine;                 ///< What reads the options in the end; without a version unless one is pinned.
    std::vector<Finding> findings; ///< With keys as the job spells them, and each with a place.
};

struct ScanReport {
    std::vector<ScannedJob> jobs;
    std::vector<SkippedFile> skipped;
    std::size_t files = 0; ///< How many were looked at.
};

/// Throws an Error for a path that does not exist, or Cancelled. Thread-safe.
ScanReport scan(const std::vector<std::string>& paths, const ScanSettings& settings, Progress& progress);

/// A job on a table that stands in for its own, with a layer whose edits patch its source.
Inputs inputsOfJob(const Job& job, const ScanSettings& settings);
/// The same for a layer that was loaded from a job.
Inputs inputsOfJob(const Layer& layer, const ScanSettings& settings);

/// One cause, and every job that it reaches.
struct SharedFinding {
    const Finding* finding = nullptr;
    std::vector<const ScannedJob*> jobs;
    SourcePlace place;
};

/// By file and line. They refer into the report.
std::vector<SharedFinding> sharedFindings(const ScanReport& report);

} // namespace tablewright
