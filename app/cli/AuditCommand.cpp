// SPDX-License-Identifier: MIT
#include "Command.h"
#include "Describe.h"
#include "common/Text.h"
#include "paths/Audit.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tablewright::cli {
namespace {

Json folderCountsJson(const std::vector<FolderCount>& counts, const char* field)
{
    Json list = Json::array();
    for (const FolderCount& count : counts) {
        list.push_back({{field, count.folder}, {"files", count.files}});
    }
    return list;
}

Json auditJson(const Audit& audit, Format format)
{
    Json document{{"format", formatName(format)}, {"live_files", audit.liveFiles}};
    if (format == Format::Delta) {
        for (const FileLayout layout : allFileLayouts) {
            document["layouts"][std::string(layoutName(layout))] = audit.filesIn(layout);
        }
        document["directories"] = audit.folders;
        document["busiest"] = folderCountsJson(audit.busiest, "directory");
    }
    for (const StoreUsage& usage : audit.stores) {
        document["stores"].push_back({{"store", usage.store.text()},
                                      {"name", jsonOrNull(usage.name)},
                                      {"uri", usage.uri},
                                      {"files", usage.totals.files},
                                      {"rows", usage.totals.rows},
                                      {"bytes", usage.totals.bytes}});
    }
    document["roots"] = folderCountsJson(audit.roots, "uri");
    document["notes"] = audit.notes;
    return document;
}

void printFolderCounts(Invocation& invocation, std::string_view heading, const std::vector<FolderCount>& counts)
{
    Rows rows;
    rows.reserve(counts.size());
    for (const FolderCount& count : counts) {
        rows.push_back({count.folder.empty() ? "(the root)" : count.folder, groupDigits(count.files)});
    }
    invocation.section(heading, rows);
}

void printDeltaAudit(Invocation& invocation, const Audit& audit)
{
    invocation.line(fmt::format("{} in {}", counted(audit.liveFiles, "live file"), counted(audit.folders, "folder")));
    std::vector<FolderCount> layouts;
    for (const FileLayout layout : allFileLayouts) {
        if (audit.filesIn(layout) > 0) {
            layouts.push_back({std::string(layoutTitle(layout)), audit.filesIn(layout)});
        }
    }
    printFolderCounts(invocation, "Layouts", layouts);
    printFolderCounts(invocation, "Roots", audit.roots);
    printFolderCounts(invocation, "Busiest folders", audit.busiest);
}

void printLanceAudit(Invocation& invocation, const Audit& audit)
{
    invocation.line(
        fmt::format("{} in {}", counted(audit.liveFiles, "data file"), counted(audit.roots.size(), "store")));
    invocation.line();
    Rows rows{{"store", "name", "files", "rows", "size", "location"}};
    for (const StoreUsage& usage : audit.stores) {
        rows.push_back({usage.store.text(), usage.name.value_or(""), groupDigits(usage.totals.files),
                        groupDigits(usage.totals.rows), describeBytes(usage.totals.bytes), usage.uri});
    }
    invocation.table(rows, "  ");
}

Answer runAudit(Invocation& invocation)
{
    const Workspace workspace = invocation.open();
    if (!workspace.source) {
        throw Error("a new table has no files to audit; name an existing TABLE");
    }
    Progress progress;
    const Audit audit = auditTable(workspace.inputs, *workspace.source, progress);
    const Format format = workspace.inputs.table->format;
    if (invocation.wantsJson()) {
        invocation.json(auditJson(audit, format));
        return Answer::Yes;
    }
    (format == Format::Delta ? printDeltaAudit : printLanceAudit)(invocation, audit);
    for (const std::string& note : audit.notes) {
        invocation.line();
        invocation.line(note);
    }
    return Answer::Yes;
}

const Registration auditRegistration([] {
    return Command{
        .name = "audit",
        .summary = "Show where a table's live files really are",
        .details = "For a Delta table: its live files by layout, the other roots of a shallow clone, the busiest "
                   "folders, and where the layout contradicts the stored properties. For a Lance dataset: the files, "
                   "rows and bytes in each store. It reads the log or the manifest, never the data, and exits 0.",
        .examples = {"tablewright audit --demo delta", "tablewright audit s3://lake/events.lance -f prod.json --json"},
        .takesTable = true,
        .run = runAudit};
});

} // namespace
} // namespace tablewright::cli
