// SPDX-License-Identifier: MIT
#include "cli/ManyTables.h"

#include "cli/Waiting.h"
#include "common/Text.h"
#include "estate/Clones.h"
#include "estate/ScanJobs.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright::cli {

Estate readAll(Invocation& invocation, const OpenPlan& plan, const EstateVisitor& visitor)
{
    Estate estate = readEstate(plan, visitor, Waiting("Searching folders", Waiting::Interrupt::Cancels).progress());
    for (const auto& table : estate.tables) {
        for (const std::string& notice : table->workspace ? table->workspace->notices : std::vector<std::string>()) {
            invocation.warn(notice);
        }
    }
    if (!estate.complete) {
        invocation.warn("the search was stopped after " + counted(estate.tables.size(), "table"));
    }
    return estate;
}

Estate readAllToCheck(Invocation& invocation, const OpenPlan& plan)
{
    const auto study = [onDisk = invocation.arguments().has("--files")](EstateTable& table, const TableSource& source,
                                                                        Progress& progress) {
        studyFiles(table, source, onDisk, progress);
    };
    Estate estate = readAll(invocation, plan, {study});
    if (estate.complete) {
        traceClones(estate, Waiting("Comparing clones with their sources").progress());
    }
    return estate;
}

Overview checkAll(Invocation& invocation, const OpenPlan& plan, const Estate& estate)
{
    const EstateJobs jobs = scanEstateJobs(plan.workspace.all->jobs, plan.workspace.inputs, invocation.now(),
                                           Waiting("Scanning jobs").progress());
    return checkEstate(estate, jobs, plan.workspace.inputs, invocation.now(), Waiting("Checking tables").progress());
}

Answer answerOfReading(const Estate& estate)
{
    const bool allRead = std::ranges::all_of(estate.tables, [](const auto& table) { return table->table != nullptr; });
    return allRead && estate.complete ? Answer::Yes : Answer::No;
}

Json tableJson(const EstateTable& table, const Json& members)
{
    Json entry{{"table", table.name}, {"error", table.table ? Json() : Json(table.error)}};
    if (table.workspace) {
        entry["workspace"] = table.workspace->path;
    }
    entry.update(members);
    return entry;
}

JsonPrinter::Items eachTableJson(const Estate& estate, std::function<Json(const EstateTable&)> membersOf)
{
    return [&estate, membersOf = std::move(membersOf)](const JsonSink& add) {
        for (const auto& table : estate.tables) {
            add(tableJson(*table, table->table ? membersOf(*table) : Json::object()));
        }
    };
}

void printEstateJson(Invocation& invocation, const Estate& estate, const JsonPrinter::Items& tables,
                     const Json& members)
{
    Json document{{"location", estate.location}, {"complete", estate.complete}};
    document.update(members);
    document["tables"] = invocation.list(tables);
    invocation.json(document);
}

Finding findingForPeople(const Overview& overview, const SharedCause& cause)
{
    constexpr std::size_t mostNamed = 8;
    std::vector<std::string> names = overview.names(cause.rows);
    std::ranges::move(overview.names(cause.rows, false), std::back_inserter(names));
    Finding finding = cause.finding;
    finding.title += (finding.title.ends_with('?') ? " " : ": ") + cause.reach();
    finding.message = fmt::format("{}{} Found in {}.", cause.varies ? "For " + names.front() + ": " : "",
                                  finding.message, listInWords(names, mostNamed));
    return finding;
}

void printUnreadable(Invocation& invocation, const Estate& estate)
{
    Rows rows;
    for (const auto& table : estate.tables) {
        if (!table->table) {
            rows.push_back({table->name, table->error});
        }
    }
    invocation.section("Cannot be read", rows);
}

} // namespace tablewright::cli
