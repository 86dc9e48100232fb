// SPDX-License-Identifier: MIT
#include "catalog/Secrecy.h"
#include "cli/CheckReports.h"
#include "cli/Describe.h"
#include "common/Text.h"
#include "jobs/Excerpt.h"
#include "rules/Check.h"
#include "scan/Scan.h"
#include "workspace/Layers.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <deque>

#include <malloc.h>

namespace tablewright::cli {
namespace {

Json placeJson(const SourcePlace& place)
{
    Json origin = originJson(place.origin());
    if (const int cell = place ? place.file->cellAt(place.span.begin).number : 0; cell > 0) {
        origin["cell"] = cell;
    }
    return origin;
}

std::string shownUri(Invocation& invocation, const std::string& uri)
{
    return invocation.masker().reveals() ? uri : redact(uri);
}

Json scannedJobJson(Invocation& invocation, const ScannedJob& scanned)
{
    const Job& job = scanned.job;
    Json options = Json::object();
    for (const JobOption& option : job.options) {
        const std::string shown = invocation.show(shownValueOf(option));
        Json& entry = options[option.key] = {{"value", option.isKnown() ? Json(shown) : Json()}};
        if (!option.isKnown()) {
            entry["expression"] = shown;
        }
        if (option.conditional) {
            entry["conditional"] = true;
        }
        entry["origin"] = placeJson(option.place() ? option.place() : job.place);
    }
    Json result{{"name", job.name},
                {"select", job.selection},
                {"client", job.client},
                {"engine", scanned.engine.text()},
                {"pin", originJson(job.pin)},
                {"format", job.format},
                {"writes", job.writes.value_or(true)},
                {"uri", job.uri ? Json(shownUri(invocation, *job.uri)) : Json()},
                {"origin", placeJson(job.place)},
                {"options", std::move(options)},
                {"open_ended", job.openEnded},
                {"findings", Json::array()},
                {"waived", Json::array()}};
    for (const Finding& finding : scanned.findings) {
        result[finding.waived ? "waived" : "findings"].push_back(findingJson(finding));
    }
    return result;
}

void printScanJson(Invocation& invocation, const ScanReport& report)
{
    Json lists{{"jobs", Json::array()}, {"skipped", Json::array()}};
    for (const ScannedJob& scanned : report.jobs) {
        lists["jobs"].push_back(scannedJobJson(invocation, scanned));
    }
    for (const SkippedFile& skipped : report.skipped) {
        lists["skipped"].push_back({{"file", skipped.file}, {"reason", skipped.reason}});
    }
    invocation.json(lists);
}

/// The source line with a mark under the place, as compilers print it.
void printSourceLine(Invocation& invocation, const SharedFinding& shared)
{
    constexpr std::size_t before = 60;
    constexpr std::size_t widest = 160;
    const ExcerptLine line = excerptOf(shared.jobs.front()->job, shared.place, 0, invocation.masker()).front();
    const std::size_t column = std::min(line.column, line.text.size());
    const auto startOfCharacter = [&line](std::size_t at) {
        while (at < line.text.size() && (line.text[at] & 0xC0) == 0x80) {
            ++at;
        }
        return std::min(at, line.text.size());
    };
    const std::size_t begin = line.text.size() > widest && column > before ? startOfCharacter(column - before) : 0;
    const std::size_t end = startOfCharacter(begin + widest);
    const auto widthOf = [](std::string_view text) {
        return static_cast<std::size_t>(
            std::ranges::count_if(printable(text), [](char c) { return (c & 0xC0) != 0x80; }));
    };
    const std::string_view text = line.text;
    const std::string_view marked = shared.place.text().substr(0, shared.place.text().find('\n'));
    const std::size_t marks = std::clamp<std::size_t>(
        widthOf(marked), 1, std::max<std::size_t>(widthOf(text.substr(column, end - column)), 1));
    invocation.line(
        fmt::format("{:>6} | {}{}", line.number, text.substr(begin, end - begin), end < text.size() ? "…" : ""));
    invocation.line(fmt::format("{:>6} | {}^{}", "", std::string(widthOf(text.substr(begin, column - begin)), ' '),
                                std::string(marks - 1, '~')));
}

void printSharedFinding(Invocation& invocation, const SharedFinding& shared)
{
    const Finding& finding = *shared.finding;
    const Origin origin = shared.place.origin();
    const bool inNotebook = !shared.place.file->cells().empty();
    invocation.line(fmt::format("{}: {}: {} [{}]",
                                inNotebook ? shared.place.label() : fmt::format("{}:{}", origin.text(), origin.column),
                                severityName(finding.severity), finding.title, finding.rule));
    printSourceLine(invocation, shared);
    printExplanation(invocation, finding);
    std::vector<std::string> names;
    for (const ScannedJob* scanned : shared.jobs) {
        names.push_back(scanned->job.name);
    }
    printParagraph(invocation, (names.size() == 1 ? "Job: " : "Jobs: ") + listInWords(names), 4);
    invocation.line();
}

void printScanText(Invocation& invocation, const ScanReport& report, const std::vector<SharedFinding>& shared,
                   const std::vector<Finding>& findings)
{
    Rows rows;
    for (const auto& [job, engine, own] : report.jobs) {
        const std::string uri = shownUri(invocation, job.uri.value_or(replaceAll(job.uriPattern, unknownPart, "…")));
        rows.push_back({job.selection, job.client, engine.text(),
                        !job.writes   ? ""
                        : *job.writes ? "writes"
                                      : "reads",
                        counted(job.options.size(), "option") + (job.openEnded ? " or more" : ""),
                        uri == "…" ? "" : uri});
    }
    invocation.table(rows);
    if (!rows.empty()) {
        invocation.line();
    }
    for (const SharedFinding& each : shared) {
        if (!each.finding->waived) {
            printSharedFinding(invocation, each);
        }
    }
    for (const SkippedFile& skipped : report.skipped) {
        invocation.line(fmt::format("{}: skipped: {}", skipped.file, skipped.reason));
    }
    invocation.line(fmt::format("{} in {}, from {}{}.", describeCounts(findings), counted(report.jobs.size(), "job"),
                                counted(report.files, "file"),
                                report.skipped.empty() ? "" : fmt::format(" ({} skipped)", report.skipped.size())));
}

Answer runScan(Invocation& invocation)
{
    const Arguments& arguments = invocation.arguments();
    const bool strict = arguments.has("--strict");
    const std::optional<std::string> format = reportFormat(invocation);
    OpenRequest request;
    readListFlags(arguments, {}, request);
    readOptionFlags(arguments, {}, request);
    const ScanSettings settings{invocation.now(), request.waivers, loadEnvironment(request)};
    examineWaivers(invocation, settings.waivers);
#ifdef M_TOP_PAD
    // Parsing threads otherwise grow their heaps a page at a time, and wait for each other in the kernel.
    mallopt(M_TOP_PAD, 4 << 20);
#endif
    Progress progress;
    // It is left to the end of the process, since taking its syntax trees apart is a tenth of the time.
    static auto* const reports = new std::deque<ScanReport>;
    const ScanReport& report = reports->emplace_back(scan(arguments.values("PATH"), settings, progress));
    const std::vector<SharedFinding> shared = sharedFindings(report);
    std::vector<Finding> findings;
    findings.reserve(shared.size());
    for (const SharedFinding& each : shared) {
        findings.push_back(*each.finding);
    }

    if (format) {
        for (const SkippedFile& skipped : report.skipped) {
            invocation.warn(fmt::format("{} was skipped: {}", skipped.file, skipped.reason));
        }
        printReport(invocation, *format, findings);
    } else if (invocation.wantsJson()) {
        printScanJson(invocation, report);
    } else {
        printScanText(invocation, report, shared, findings);
    }
    return std::ranges::any_of(findings, [strict](const Finding& each) { return fails(each, strict); }) ? Answer::No
                                                                                                        : Answer::Yes;
}

const Registration scanCommand([] {
    return Command{
        .name = "scan",
        .summary = "Find the Lance and Delta jobs in source code and deployment files, and check each",
        .details =
            "Reads Python, notebooks, TypeScript, JavaScript, Spark's and Hadoop's files, spark-submit in shell and "
            "Compose, SparkApplications, Helm values, Kedro, dlt, and .config chains in Scala and Java. It runs none "
            "of "
            "that code, reads no table and reaches no host. A value that is known only at run time counts as present "
            "and valid. Files that git ignores, virtual environments and node_modules are passed over.\n\n"
            "A comment \"tablewright: ignore[RULE] REASON\" on a key's line ignores that problem.\n\n"
            "Exits with 1 on an error, and with --strict on a warning too. A file that is skipped changes nothing.",
        .examples = {"tablewright scan .", "tablewright scan etl/ --env-file compose.yaml --select worker",
                     "tablewright scan . --strict --report sarif"},
        .flags = {{.names = "PATH", .help = "A file or a folder", .repeatable = true, .required = true},
                  {"--strict", "", "Fail on warnings too"},
                  {"--report", "FORMAT", "Print a report for CI: sarif or junit"},
                  {"--env-file", "FILE", "The jobs' environment, which is otherwise unknown", true},
                  {"--select", "NAME", "The service, container or sub-tree of the file before it", true},
                  {"--use-env", "", "Take this process's environment as the jobs'"},
                  {"--waive", "RULE[:KEY]", "Ignore the problems that a rule finds, or those with one key", true},
                  {"--reason", "TEXT", "Why the --waive before it is acceptable", true},
                  {"--now", "MILLIS", "A fixed clock, in milliseconds since the epoch"}},
        .run = runScan,
    };
});

} // namespace
} // namespace tablewright::cli
