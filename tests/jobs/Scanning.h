// SPDX-License-Identifier: MIT
#pragma once

#include "support/Test.h"

#include "common/Text.h"
#include "jobs/Documents.h"
#include "scan/Scan.h"

namespace tablewright::test {

/// Writes files from one text, in which a line "--- NAME" starts each. Text before the first is job.py.
inline void writeTree(const Scratch& folder, std::string_view text)
{
    std::map<std::string, std::string> files;
    std::string name = "job.py";
    for (const std::string_view line : split(text, '\n')) {
        if (line.starts_with("--- ")) {
            name = line.substr(4);
            files[name];
        } else {
            files[name].append(line) += '\n';
        }
    }
    for (const auto& [file, bytes] : files) {
        folder.write(file, bytes);
    }
}

inline ScanReport scanOf(const Scratch& folder, std::string_view variables = {})
{
    ScanSettings settings;
    if (!variables.empty()) {
        const DocumentPtr document = parseDocument("job.env", std::string(variables));
        settings.environment = Layer{document, document};
    }
    Progress progress;
    return scan({folder.path()}, settings, progress);
}

/// "s3://a/t {region=eu, token?=*, ...}": a ? marks a conditional key, and * what is known only at run time.
inline std::string summaryOf(const Job& job)
{
    std::vector<std::string> options;
    for (const JobOption& option : job.options) {
        options.push_back(option.key + (option.conditional ? "?=" : "=") + (option.isKnown() ? option.text : "*"));
    }
    if (job.openEnded) {
        options.emplace_back("...");
    }
    return job.uri.value_or("*") + " {" + join(options, ", ") + '}';
}

/// The jobs' summaries, then what was skipped, joined by "; ".
inline std::string jobsIn(std::string_view files, std::string_view variables = {})
{
    const Scratch folder;
    writeTree(folder, files);
    const ScanReport report = scanOf(folder, variables);
    std::vector<std::string> lines;
    for (const ScannedJob& scanned : report.jobs) {
        lines.push_back(summaryOf(scanned.job));
    }
    for (const SkippedFile& skipped : report.skipped) {
        lines.push_back("skipped " + skipped.reason);
    }
    return join(lines, "; ");
}

/// "warning unknown-key colour" for each warning and error that is not waived, joined by "; ".
inline std::string alarmsIn(std::string_view files, std::string_view variables = {})
{
    const Scratch folder;
    writeTree(folder, files);
    const ScanReport report = scanOf(folder, variables);
    std::vector<std::string> lines{report.jobs.empty() ? "no job" : ""};
    for (const SharedFinding& shared : sharedFindings(report)) {
        const Finding& finding = *shared.finding;
        if (finding.severity > Severity::Note && !finding.waived) {
            lines.push_back(std::string(severityName(finding.severity)) + ' ' + finding.rule + ' ' +
                            join(finding.keys, ","));
        }
    }
    std::erase(lines, "");
    return join(lines, "; ");
}

} // namespace tablewright::test
