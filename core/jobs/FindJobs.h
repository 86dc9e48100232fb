// SPDX-License-Identifier: MIT
#pragma once

#include "common/Progress.h"
#include "jobs/Job.h"

namespace tablewright {

struct FoundJobs {
    std::vector<Job> jobs; ///< By file and line.
    std::vector<SkippedFile> skipped;
    std::size_t files = 0; ///< How many were of a kind that can hold a job.
};

/// The jobs in some files and folders. `environment` settles what they look up, and may be null. It runs none of
/// their code, and a file that cannot be read is skipped. Throws an Error for a path that does not exist. Thread-safe.
FoundJobs findJobs(const std::vector<std::string>& paths, const Document* environment, Progress& progress);

/// The jobs of one file or, if it has none, those that it leads to; also those that are not worth listing. Throws an
/// Error if it does not parse.
std::vector<Job> jobsOfFile(const std::shared_ptr<Repository>& repository, const SourceFile& file,
                            const Document* environment);

} // namespace tablewright
