// SPDX-License-Identifier: MIT
#include "PathsReport.h"
#include "common/Text.h"
#include "paths/DeltaPreview.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright::cli {
namespace {

/// A column's name may hold an equals sign too, so the table's own names are tried first.
std::pair<std::string, std::string> splitPartitionValue(const std::string& text, const Table& table)
{
    const auto named = std::ranges::find_if(table.partitionColumns,
                                            [&](const std::string& name) { return text.starts_with(name + '='); });
    if (named == table.partitionColumns.end()) {
        return splitAssignment(text, "--value", "COLUMN=TEXT");
    }
    return {*named, text.substr(named->size() + 1)};
}

WriteRequest writeRequestOf(Invocation& invocation, const Workspace& workspace)
{
    const Arguments& arguments = invocation.arguments();
    const Table& table = *workspace.inputs.table;
    WriteRequest request{.count =
                             static_cast<std::size_t>(arguments.number("--count", 1, mostPreviewedFiles).value_or(1)),
                         .seed = static_cast<std::uint64_t>(arguments.number("--seed").value_or(0)),
                         .kind = parseFileKind(arguments.value("--kind").value_or("data")),
                         .timeZone = arguments.value("--time-zone").value_or("UTC"),
                         .targets = arguments.values("--target")};
    if (const std::optional<std::string> which = arguments.value("--all-bases")) {
        if (which != "with-primary" && which != "without-primary") {
            throw Error("--all-bases takes with-primary or without-primary");
        }
        request.allBases =
            which == "with-primary" ? WriteRequest::AllBases::WithPrimary : WriteRequest::AllBases::WithoutPrimary;
    }
    for (const auto& [flag, text] : arguments.given) {
        if (flag == "--value") {
            const auto [column, value] = splitPartitionValue(text, table);
            request.values[column] = value;
        } else if (flag == "--null") {
            request.values[text] = std::nullopt;
        }
    }
    if (workspace.source && request.values.size() < table.partitionColumns.size()) {
        try {
            Progress progress;
            request.sample = workspace.source->samplePartition(progress);
        } catch (const Error& error) {
            invocation.warn(fmt::format("using example values, since no sample could be read: {}", error.what()));
        }
    }
    return request;
}

PathsReport makePathsReport(const Resolution& resolution, WriteRequest request, const Arguments& arguments)
{
    const Inputs& inputs = resolution.inputs();
    std::vector<Engine> writers;
    for (const std::string& text : arguments.values("--writer")) {
        writers.push_back(Engine::parseWriter(text, inputs.table->format));
    }
    writers = writers.empty() ? Engine::all(Engine::Role::Writer, inputs.table->format) : writers;

    PathsReport report{resolution, std::move(request)};
    report.consequences = describeLayoutChange(inputs, writers);
    for (const Engine& writer : writers) {
        WriterOutlook outlook{writer, previewWrite(inputs, writer, report.request)};
        if (!report.consequences.empty()) {
            outlook.before = previewWrite(withoutPropertyEdits(inputs), writer, report.request);
        }
        if (!report.isLance()) {
            outlook.spread = simulateDistribution(inputs, writer, report.request);
        }
        report.outlooks.push_back(std::move(outlook));
    }
    if (report.isLance()) {
        report.companions = companionFiles(inputs, report.outlooks[0].files[0], report.request.seed);
    }
    if (const std::optional<std::string> uri = arguments.value("--blob")) {
        if (!report.isLance()) {
            throw Error("--blob is for Lance datasets; a Delta table has no external blobs");
        }
        report.blob = locateBlob(inputs, *uri);
    }
    return report;
}

Answer runPaths(Invocation& invocation)
{
    const Workspace workspace = invocation.open();
    const Resolution resolution(workspace.inputs);
    const PathsReport report =
        makePathsReport(resolution, writeRequestOf(invocation, workspace), invocation.arguments());
    if (invocation.wantsJson()) {
        invocation.json(pathsJson(invocation, report));
    } else {
        printPaths(invocation, report);
    }
    const bool fails =
        std::ranges::any_of(report.outlooks, [](const WriterOutlook& each) { return each.files[0].error.has_value(); });
    return fails || (report.blob && !report.blob->store) ? Answer::No : Answer::Yes;
}

const Registration pathsRegistration([] {
    return Command{
        .name = "paths",
        .summary = "Preview where each writer will put the next file",
        .details =
            "Simulates a write, with any --property edits in force, and writes nothing. For a Delta table it shows "
            "the path of the file, its path in the log and the recorded partition values; for a Lance dataset, the "
            "store and the credential of each file. It exits 1 where a writer would refuse or fail.",
        .examples = {"tablewright paths --demo delta --property delta.randomizeFilePrefixes=true",
                     "tablewright paths --demo delta --writer spark@4.0.1 --value 'region=São Paulo'",
                     "tablewright paths events.lance -f prod.json --target hot --target 4 --count 4"},
        .takesTable = true,
        .flags = {{"--writer", "NAME[@VERSION]",
                   "lance, spark, kernel or delta-rs; without it, every writer of the table's format", true},
                  {"--count", "N", "How many files each writer makes; 1 by default"},
                  {"--seed", "N", "Decides the random names and prefixes; 0 by default"},
                  {"--kind", "KIND", "Delta: data (the default), change-data or deletion-vector"},
                  {"--value", "COLUMN=TEXT", "Delta: a partition value in place of the sample; timestamps are UTC",
                   true},
                  {"--null", "COLUMN", "Delta: a partition value that is null", true},
                  {"--time-zone", "ZONE", "Delta: Spark's session time zone; UTC by default"},
                  {"--target", "BASE", "Lance: primary, or a base's id, name or path; several take turns", true},
                  {"--all-bases", "with-primary|without-primary",
                   "Lance: every base takes a turn, as with target_all_bases"},
                  {"--blob", "URI", "Lance: show which base and options are used to read this external blob"}},
        .run = runPaths};
});

} // namespace
} // namespace tablewright::cli
