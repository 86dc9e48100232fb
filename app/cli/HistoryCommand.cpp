// SPDX-License-Identifier: MIT
#include "catalog/Secrecy.h"
#include "cli/ChangeRow.h"
#include "cli/Describe.h"
#include "cli/Waiting.h"

#include <nlohmann/json.hpp>

#include <span>

namespace tablewright::cli {
namespace {

std::optional<std::string> shownInHistory(Invocation& invocation, const TableChange& change,
                                          const std::optional<std::string>& value)
{
    if (!value || change.kind != TableChange::Kind::Property) {
        return value && !invocation.masker().reveals() ? redact(*value) : value;
    }
    return invocation.show(classifyProperty(change.key, *value));
}

Json changeJson(Invocation& invocation, const TableChange& change)
{
    const auto textOrNull = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    return {{"version", change.commit.version},
            {"timestamp_millis", jsonOrNull(change.commit.timestamp)},
            {"kind", changeKindName(change.kind)},
            {"key", change.key},
            {"before", jsonOrNull(shownInHistory(invocation, change, change.before))},
            {"after", jsonOrNull(shownInHistory(invocation, change, change.after))},
            {"operation", textOrNull(change.commit.operation)},
            {"writer", textOrNull(change.commit.engine)}};
}

void printHistory(Invocation& invocation, const std::vector<TableChange>& changes)
{
    for (auto change = changes.begin(); change != changes.end();) {
        const CommitInfo& commit = change->commit;
        invocation.table(
            {{"Version " + std::to_string(commit.version), commit.timestamp ? describeInstant(*commit.timestamp) : "",
              commit.operation, commit.engine.empty() ? "" : "by " + commit.engine}});
        Rows rows;
        for (; change != changes.end() && change->commit.version == commit.version; ++change) {
            const std::optional<std::string> before = shownInHistory(invocation, *change, change->before);
            const std::optional<std::string> after = shownInHistory(invocation, *change, change->after);
            rows.push_back(
                changeRow((change->kind == TableChange::Kind::Base ? "base " : "") + change->key, before, after));
        }
        invocation.table(rows, "  ");
    }
}

Answer runHistory(Invocation& invocation)
{
    const Workspace workspace = invocation.open();
    if (!workspace.source) {
        throw Error("a new table has no history");
    }
    const std::vector<TableChange> changes = workspace.source->history(Waiting("Reading versions").progress());
    const std::vector<std::string> all = workspace.source->warnings();
    const auto warnings = std::span(all).subspan(workspace.inputs.table->warnings.size());
    if (invocation.wantsJson()) {
        const auto items = [&](const JsonSink& add) {
            for (const TableChange& change : changes) {
                add(changeJson(invocation, change));
            }
        };
        invocation.json(
            {{"changes", invocation.list(items)}, {"warnings", std::vector(warnings.begin(), warnings.end())}});
        return Answer::Yes;
    }
    printHistory(invocation, changes);
    for (const std::string& warning : warnings) {
        invocation.warn(warning);
    }
    return Answer::Yes;
}

const Registration historyCommand([] {
    return Command{
        .name = "history",
        .summary = "Show who changed a table's properties, protocol and bases, and when",
        .details = "Lists each change, oldest first, with the time, the operation and the writer where the commit "
                   "records them. It goes as far back as the table still has versions, and the oldest one that is "
                   "left counts as setting all that it has.",
        .examples = {"tablewright history --demo delta",
                     "tablewright history s3://lake/events.lance -f prod.json --json"},
        .takesTable = true,
        .run = runHistory,
    };
});

} // namespace
} // namespace tablewright::cli
