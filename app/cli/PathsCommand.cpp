// SPDX-License-Identifier: MIT
#include "Command.h"
#include "common/Text.h"
#include "paths/DeltaPreview.h"
#include "paths/LancePreview.h"
#include "paths/Spread.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright::cli {
namespace {

using PathRows = std::vector<std::vector<std::string>>;

/// One writer's files with the pending edits and, where those matter, without them.
struct WriterOutlook {
    WriterId writer;
    std::vector<WritePreview> files;
    std::vector<WritePreview> before;
    Spread spread;
};

struct PathsReport {
    const Resolution& resolution;
    WriteRequest request;
    std::vector<WriterOutlook> outlooks;
    std::vector<std::string> consequences;
    std::vector<CompanionFile> companions;
    std::optional<BlobHome> blob;

    bool isLance() const { return resolution.inputs().table->format == Format::Lance; }
};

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
    std::vector<WriterId> writers;
    for (const std::string& text : arguments.values("--writer")) {
        writers.push_back(WriterId::parse(text, inputs.table->format));
    }
    writers = writers.empty() ? WriterId::newest(inputs.table->format) : writers;

    PathsReport report{resolution, std::move(request)};
    report.consequences = describeLayoutChange(inputs, writers);
    for (const WriterId& writer : writers) {
        WriterOutlook outlook{writer, previewWrite(inputs, writer, report.request)};
        if (!report.consequences.empty()) {
            outlook.before = previewWrite(withoutPropertyEdits(inputs), writer, report.request);
        }
        if (!report.isLance()) {
            outlook.spread = simulateSpread(inputs, writer, report.request);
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

Json previewJson(const WritePreview& preview, const PathsReport& report)
{
    const auto path = [&](const std::string& text) { return preview.hasPath() ? Json(text) : Json(); };
    Json values = Json::object();
    for (const auto& [column, value] : preview.partitionValues) {
        values[column] = value ? Json(*value) : Json();
    }
    Json entry{{"writer", preview.writer.text()},
               {"store", preview.store.text()},
               {"directory", path(preview.directory)},
               {"file", path(preview.file)},
               {"uri", path(preview.uri)},
               {"add_path", path(preview.addPath)},
               {"partition_values", std::move(values)},
               {"reason", preview.reason},
               {"warnings", preview.warnings},
               {"error", preview.error ? Json(*preview.error) : Json()}};
    if (!preview.descriptor.empty()) {
        entry["descriptor"] = preview.descriptor;
    }
    if (report.isLance()) {
        const Connection& connection = report.resolution.store(preview.store)->connection;
        entry["credential"] = connection.credential ? Json(credentialName(*connection.credential)) : Json();
        entry["identity"] = connection.identity ? Json(*connection.identity) : Json();
    }
    return entry;
}

std::vector<const Assignment*> blobOptions(const PathsReport& report)
{
    const std::optional<StoreId>& store = report.blob->store;
    return store ? report.resolution.overlay(*report.resolution.store(*store)) : std::vector<const Assignment*>();
}

Json pathsJson(Invocation& invocation, const PathsReport& report)
{
    Json document{{"previews", Json::array()}};
    for (const WriterOutlook& outlook : report.outlooks) {
        for (const auto& [field, previews] : {std::pair{"previews", &outlook.files}, {"before", &outlook.before}}) {
            for (const WritePreview& preview : *previews) {
                document[field].push_back(previewJson(preview, report));
            }
        }
        if (const Spread& spread = outlook.spread; spread.files > 0) {
            document["spread"].push_back(
                {{"writer", outlook.writer.text()}, {"directories", spread.foldersUsed}, {"busiest", spread.busiest}});
        }
    }
    document["consequences"] = report.consequences;
    for (const CompanionFile& file : report.companions) {
        document["other_files"].push_back(
            {{"kind", file.kind}, {"store", file.store.text()}, {"path", file.path}, {"reason", file.reason}});
    }
    if (const std::optional<BlobHome>& blob = report.blob) {
        Json options = Json::object();
        for (const Assignment* option : blobOptions(report)) {
            options[option->name] = invocation.show(option->value);
        }
        document["blob"] = {{"store", blob->store ? Json(blob->store->text()) : Json()},
                            {"path", blob->store ? Json(blob->relativePath) : Json()},
                            {"options", std::move(options)},
                            {"reason", blob->reason}};
    }
    return document;
}

/// Each distinct warning and error once.
void addPathRemarks(PathRows& rows, const std::vector<WritePreview>& files)
{
    const auto first = std::ssize(rows);
    const auto add = [&](const std::vector<std::string>& row) {
        if (std::find(rows.begin() + first, rows.end(), row) == rows.end()) {
            rows.push_back(row);
        }
    };
    for (const WritePreview& file : files) {
        for (const std::string& warning : file.warnings) {
            add({"warning", warning});
        }
        if (file.error) {
            add({"error", *file.error});
        }
    }
}

void printDeltaOutlook(Invocation& invocation, const WriterOutlook& outlook)
{
    const WritePreview& first = outlook.files[0];
    PathRows rows;
    if (!outlook.before.empty()) {
        const WritePreview& now = outlook.before[0];
        rows.push_back({"before", now.hasPath() ? now.directory + now.file : now.reason});
    }
    if (first.hasPath()) {
        for (const WritePreview& file : outlook.files) {
            rows.push_back({&file == &first ? "stored" : "", file.directory + file.file});
        }
        rows.push_back({"logged", first.descriptor.empty() ? first.addPath : first.descriptor});
    }
    if (!first.partitionValues.empty()) {
        rows.push_back({"values", describeRecorded(first)});
    }
    if (outlook.spread.files > 1) {
        rows.push_back({"spread", outlook.spread.summary()});
    }
    if (first.reason != first.error) {
        rows.push_back({"why", first.reason});
    }
    addPathRemarks(rows, outlook.files);
    invocation.line();
    invocation.line(outlook.writer.title());
    invocation.table(rows, "  ");
}

void printLanceOutlook(Invocation& invocation, const WriterOutlook& outlook, const Resolution& resolution)
{
    PathRows files{{"file", "store", "signed by", "location"}};
    PathRows remarks;
    for (const WritePreview& file : outlook.files) {
        if (file.hasPath()) {
            files.push_back({std::to_string(files.size()), file.store.text(),
                             describeSigner(resolution.store(file.store)->connection), file.uri});
            if (const std::vector<std::string> row{"why", file.reason}; std::ranges::count(remarks, row) == 0) {
                remarks.push_back(row);
            }
        }
    }
    addPathRemarks(remarks, outlook.files);
    invocation.line();
    invocation.line(outlook.writer.title());
    if (files.size() > 1) {
        invocation.table(files, "  ");
        invocation.line();
    }
    invocation.table(remarks, "  ");
}

void printLanceExtras(Invocation& invocation, const PathsReport& report)
{
    PathRows rows;
    for (const CompanionFile& file : report.companions) {
        rows.push_back({std::string(file.title), file.store.text(), file.path});
    }
    invocation.line();
    invocation.line("Other files");
    invocation.table(rows, "  ");
    if (const std::optional<BlobHome>& blob = report.blob) {
        rows = {{blob->store ? "why" : "error", blob->reason}};
        if (blob->store) {
            rows.push_back({"stored as", blob->relativePath});
            rows.push_back({"signed by", describeSigner(report.resolution.store(*blob->store)->connection)});
        }
        for (const Assignment* option : blobOptions(report)) {
            rows.push_back({"option", fmt::format("{} = {}", option->name, invocation.show(option->value))});
        }
        invocation.line();
        invocation.line("External blob");
        invocation.table(rows, "  ");
    }
}

void printPaths(Invocation& invocation, const PathsReport& report)
{
    invocation.line("The next write to " + storeRoot(report.resolution.inputs(), {}));
    for (const WriterOutlook& outlook : report.outlooks) {
        if (report.isLance()) {
            printLanceOutlook(invocation, outlook, report.resolution);
        } else {
            printDeltaOutlook(invocation, outlook);
        }
    }
    if (report.isLance()) {
        printLanceExtras(invocation, report);
    }
    if (!report.consequences.empty()) {
        invocation.line();
        invocation.line("With the pending edits");
    }
    for (const std::string& sentence : report.consequences) {
        invocation.line("  " + sentence);
    }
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
            "the path as stored, the path as logged and the recorded partition values; for a Lance dataset, the "
            "store and the credential of each file. It exits 1 where a writer would refuse or fail.",
        .examples = {"tablewright paths --demo delta --property delta.randomizeFilePrefixes=true",
                     "tablewright paths --demo delta --writer spark@4.0.1 --value 'region=São Paulo'",
                     "tablewright paths events.lance -f prod.json --target hot --target 4 --count 4"},
        .takesTable = true,
        .flags = {{"--writer", "NAME[@VERSION]", "lance, spark, kernel or delta-rs; all of the format's without it",
                   true},
                  {"--count", "N", "How many files each writer makes; 1 by default"},
                  {"--seed", "N", "Decides the random names and prefixes; 0 by default"},
                  {"--kind", "KIND", "Delta: data (the default), change-data or deletion-vector"},
                  {"--value", "COLUMN=TEXT", "Delta: a partition value in place of the sample; timestamps are UTC",
                   true},
                  {"--null", "COLUMN", "Delta: a partition value that is null", true},
                  {"--time-zone", "ZONE", "Delta: Spark's session time zone; UTC by default"},
                  {"--target", "BASE", "Lance: primary, or a base's id, name or path; several take turns", true},
                  {"--blob", "URI", "Lance: show which base and options resolve this external blob"}},
        .run = runPaths};
});

} // namespace
} // namespace tablewright::cli
