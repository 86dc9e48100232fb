// SPDX-License-Identifier: MIT
#include "estate/ScanJobs.h"

#include "scan/Scan.h"

namespace tablewright {

EstateJobs scanEstateJobs(const std::vector<std::string>& paths, const Inputs& shared, Millis now, Progress& progress)
{
    if (paths.empty()) {
        return {};
    }
    const ScanSettings settings{now, shared.waivers, shared.environment};
    EstateJobs jobs;
    for (ScannedJob& scanned : scan(paths, settings, progress).jobs) {
        const Job& job = scanned.job;
        jobs.push_back(std::make_shared<const EstateJob>(
            EstateJob{job.name, job.client, scanned.engine.title(), job.uri.value_or(""), job.writes,
                      [job, settings] { return inputsOfJob(job, settings); }, std::move(scanned.findings)}));
    }
    return jobs;
}

} // namespace tablewright
