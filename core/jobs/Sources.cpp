// SPDX-License-Identifier: MIT
#include "jobs/Sources.h"

#include "common/Paths.h"
#include "jobs/Documents.h"
#include "jobs/Repository.h"

#include <map>

namespace tablewright {
namespace {

std::map<std::string, const SourceFile*> otherSourcesByPath(const Document& document)
{
    const Job* job = jobOfDocument(document);
    if (job == nullptr) {
        return {};
    }
    std::vector<const SourceFile*> files = job->sources;
    files.push_back(job->place.file);
    for (const JobOption& option : job->options) {
        files.push_back(option.literal.file);
        for (const OptionSite& site : option.sites) {
            files.push_back(site.key.file);
        }
    }
    std::map<std::string, const SourceFile*> byPath;
    for (const SourceFile* file : files) {
        if (file != nullptr) {
            byPath.emplace(job->files->pathOf(*file), file);
        }
    }
    byPath.erase(job->files->root().empty() ? document.name() : absolutePathOf(document.name()));
    return byPath;
}

} // namespace

std::vector<std::string> otherSourcesOf(const Document& document)
{
    std::vector<std::string> paths;
    for (const auto& [path, file] : otherSourcesByPath(document)) {
        paths.push_back(path);
    }
    return paths;
}

std::vector<std::string> changedSources(const Document& before, const Document& after)
{
    const Job* job = jobOfDocument(after);
    std::vector<std::string> paths;
    for (const auto& [path, file] : otherSourcesByPath(before)) {
        // It is looked for even if the job no longer comes to it.
        const SourceFile* now = job != nullptr ? job->files->find(path) : nullptr;
        if (now == nullptr || now->bytes() != file->bytes()) {
            paths.push_back(path);
        }
    }
    return paths;
}

} // namespace tablewright
