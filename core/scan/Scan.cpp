// SPDX-License-Identifier: MIT
#include "scan/Scan.h"

#include "catalog/KeyCatalog.h"
#include "common/Text.h"
#include "jobs/Documents.h"
#include "jobs/FindJobs.h"
#include "rules/Check.h"
#include "rules/Completions.h"

#include <algorithm>

namespace tablewright {
namespace {

DocumentPtr variablesOf(const ScanSettings& settings)
{
    return settings.environment ? settings.environment->document : nullptr;
}

Layer layerOfJob(const Job& job, const ScanSettings& settings, KeyPrefixes prefixes)
{
    const DocumentPtr document = documentOfJob(job, variablesOf(settings), prefixes);
    return {document, document, job.path()};
}

SourcePlace placeOfFinding(const Job& job, const Finding& finding)
{
    const auto option = std::ranges::find_if(
        job.options, [&](const JobOption& each) { return each.place() && each.place().origin() == finding.origin; });
    return option != job.options.end() ? option->place() : job.place;
}

/// Whether some key is for a local path alone, as allow_unsafe_rename is, and none for a cloud alone.
bool isForLocalPath(const Engine& reader, const std::vector<PassedKey>& keys)
{
    const auto isLocal = [&reader](const PassedKey& key) {
        return findKey(reader, Provider::Local, key.name) != nullptr;
    };
    const auto isForCloud = [&reader](const PassedKey& key) {
        return std::ranges::any_of(keyedProviders(),
                                   [&](Provider each) { return findKey(reader, each, key.name) != nullptr; });
    };
    return std::ranges::any_of(keys, [&](const PassedKey& key) { return isLocal(key) && !isForCloud(key); }) &&
           std::ranges::none_of(keys, [&](const PassedKey& key) { return isForCloud(key) && !isLocal(key); });
}

} // namespace

Inputs inputsOfJob(const Layer& layer, const ScanSettings& settings)
{
    const Job& job = *jobOfDocument(*layer.document);
    const Table table{.format = job.format == "delta" ? Format::Delta : Format::Lance, .isNew = true};
    Inputs inputs{.table = std::make_shared<const Table>(table),
                  .location = job.uri.value_or(job.uriPattern),
                  .engine = job.engine.empty() ? usualEngine(table.format) : Engine::parse(job.engine),
                  .layers = {layer},
                  .environment = settings.environment,
                  .waivers = settings.waivers};
    inputs.unknown.surroundings = true;
    const std::size_t scheme = inputs.location.find("://");
    if (!job.uri && (scheme == std::string::npos || inputs.location.find(unknownPart) < scheme)) {
        const Engine reader = inputs.engine.reader(table.format);
        const std::vector<PassedKey>& keys = layer.document->code()->passed;
        inputs.unknown.provider = !isForLocalPath(reader, keys);
        inputs.location =
            (inputs.unknown.provider ? homesOfKeys(reader, keys).front() : "file:///").append(unknownPart);
    } else if (!job.uri && !contains(inputs.location, unknownPart)) {
        inputs.location += unknownPart;
    }
    return inputs;
}

Inputs inputsOfJob(const Job& job, const ScanSettings& settings)
{
    return inputsOfJob(layerOfJob(job, settings, KeyPrefixes::Dropped), settings);
}

ScanReport scan(const std::vector<std::string>& paths, const ScanSettings& settings, Progress& progress)
{
    FoundJobs found = findJobs(paths, variablesOf(settings).get(), progress);
    ScanReport report{.skipped = std::move(found.skipped), .files = found.files};
    for (Job& job : found.jobs) {
        progress.throwIfCancelled();
        const Resolution resolution(inputsOfJob(layerOfJob(job, settings, KeyPrefixes::Kept), settings));
        std::vector<Finding> findings = check(resolution, settings.now);
        for (Finding& finding : findings) {
            finding.origin = finding.origin.line > 0 ? finding.origin : job.place.origin();
        }
        const Engine& reader = resolution.reader();
        report.jobs.push_back({std::move(job), resolution.inputs().engine.version() ? reader : reader.at(std::nullopt),
                               std::move(findings)});
    }
    return report;
}

std::vector<SharedFinding> sharedFindings(const ScanReport& report)
{
    std::map<std::tuple<std::string, int, int, std::string, std::vector<std::string>, bool>, SharedFinding> causes;
    for (const ScannedJob& scanned : report.jobs) {
        for (const Finding& finding : scanned.findings) {
            const Origin& origin = finding.origin;
            SharedFinding& shared = causes[{origin.file, origin.line, origin.column, finding.rule, finding.keys,
                                            finding.waived.has_value()}];
            if (shared.finding == nullptr || finding.severity > shared.finding->severity) {
                shared.finding = &finding;
                shared.place = placeOfFinding(scanned.job, finding);
            }
            shared.jobs.push_back(&scanned);
        }
    }
    std::vector<SharedFinding> findings;
    findings.reserve(causes.size());
    for (auto& [cause, shared] : causes) {
        findings.push_back(std::move(shared));
    }
    return findings;
}

} // namespace tablewright
