// SPDX-License-Identifier: MIT
#include "estate/ScanJobs.h"

#include "common/Uri.h"
#include "scan/Scan.h"

namespace tablewright {
namespace {

/// From the scanned folder on, as a table is named from its root. With several folders, that could be ambiguous.
std::string shortName(const std::string& name, const std::vector<std::string>& paths)
{
    const std::string_view folder = withoutTrailingSlashes(paths.front());
    return paths.size() == 1 && name.starts_with(folder) ? name.substr(folder.rfind('/') + 1) : name;
}

} // namespace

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
            EstateJob{shortName(job.name, paths), job.client, scanned.engine.title(), job.uri.value_or(""), job.writes,
                      [job, settings] { return inputsOfJob(job, settings); }, std::move(scanned.findings)}));
    }
    return jobs;
}

} // namespace tablewright
