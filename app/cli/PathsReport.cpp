// SPDX-License-Identifier: MIT
#include "PathsReport.h"

#include "Describe.h"
#include "paths/DeltaPreview.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright::cli {
namespace {

Json previewJson(const WritePreview& preview, const PathsReport& report)
{
    const auto path = [&](const std::string& text) { return preview.hasPath() ? Json(text) : Json(); };
    Json values = Json::object();
    for (const auto& [column, value] : preview.partitionValues) {
        values[column] = jsonOrNull(value);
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
               {"error", jsonOrNull(preview.error)}};
    if (!preview.descriptor.empty()) {
        entry["descriptor"] = preview.descriptor;
    }
    if (report.isLance()) {
        const Connection& connection = report.resolution.store(preview.store)->connection;
        entry["credential"] = connection.credential ? Json(credentialName(*connection.credential)) : Json();
        entry["identity"] = jsonOrNull(connection.identity);
    }
    return entry;
}

/// Each distinct warning and error once.
void addPathRemarks(Rows& rows, const std::vector<WritePreview>& files)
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
    Rows rows;
    if (!outlook.before.empty()) {
        const WritePreview& now = outlook.before[0];
        rows.push_back({"now", now.hasPath() ? now.directory + now.file : now.reason});
    }
    if (first.hasPath()) {
        for (const WritePreview& file : outlook.files) {
            rows.push_back({&file == &first ? "next file" : "", file.directory + file.file});
        }
        rows.push_back({"in the log", first.descriptor.empty() ? first.addPath : first.descriptor});
    }
    if (!first.partitionValues.empty()) {
        rows.push_back({"values", describeRecorded(first)});
    }
    if (outlook.spread.files > 1) {
        rows.push_back({"folders", outlook.spread.summary()});
    }
    if (first.reason != first.error) {
        rows.push_back({"why", first.reason});
    }
    addPathRemarks(rows, outlook.files);
    invocation.section(outlook.writer.writerTitle(), rows);
}

void printLanceOutlook(Invocation& invocation, const WriterOutlook& outlook, const Resolution& resolution)
{
    Rows files{{"file", "store", "credential", "location"}};
    Rows remarks;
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
    invocation.line(outlook.writer.writerTitle());
    if (files.size() > 1) {
        invocation.table(files, "  ");
        invocation.line();
    }
    invocation.table(remarks, "  ");
}

void printLanceExtras(Invocation& invocation, const PathsReport& report)
{
    Rows rows;
    for (const CompanionFile& file : report.companions) {
        rows.push_back({std::string(file.title), file.store.text(), file.path});
    }
    invocation.section("Other files", rows);
    if (const std::optional<BlobHome>& blob = report.blob) {
        rows = {{blob->store ? "why" : "error", blob->reason}};
        if (blob->store) {
            rows.push_back({"stored as", blob->relativePath});
            rows.push_back({"credential", describeSigner(report.resolution.store(*blob->store)->connection)});
        }
        for (const Assignment* option : report.blobOptions()) {
            rows.push_back({"option", fmt::format("{} = {}", option->name, invocation.show(option->value))});
        }
        invocation.section("External blob", rows);
    }
}

} // namespace

Json pathsJson(Invocation& invocation, const PathsReport& report)
{
    const auto previewsJson = [&](std::vector<WritePreview> WriterOutlook::*previews) {
        return invocation.list([&report, previews](const JsonSink& add) {
            for (const WriterOutlook& outlook : report.outlooks) {
                for (const WritePreview& preview : outlook.*previews) {
                    add(previewJson(preview, report));
                }
            }
        });
    };
    Json document{{"previews", previewsJson(&WriterOutlook::files)}};
    if (std::ranges::any_of(report.outlooks, [](const WriterOutlook& outlook) { return !outlook.before.empty(); })) {
        document["before"] = previewsJson(&WriterOutlook::before);
    }
    for (const WriterOutlook& outlook : report.outlooks) {
        if (const FolderDistribution& spread = outlook.spread; spread.files > 0) {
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
        for (const Assignment* option : report.blobOptions()) {
            options[option->name] = invocation.show(option->value);
        }
        document["blob"] = {{"store", blob->store ? Json(blob->store->text()) : Json()},
                            {"path", blob->store ? Json(blob->relativePath) : Json()},
                            {"options", std::move(options)},
                            {"reason", blob->reason}};
    }
    return document;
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
    Rows consequences;
    for (const std::string& sentence : report.consequences) {
        consequences.push_back({sentence});
    }
    invocation.section("With the pending edits", consequences);
}

} // namespace tablewright::cli
