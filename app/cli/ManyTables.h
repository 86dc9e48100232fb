// SPDX-License-Identifier: MIT
#pragma once

#include "cli/Command.h"
#include "estate/Overview.h"

// What the commands share when they are given --all.
namespace tablewright::cli {

/// Reads the tables, showing progress. Ctrl+C keeps what has been read, and warns of it.
Estate readAll(Invocation& invocation, const OpenPlan& plan, const EstateVisitor& visitor = {});
/// The same with what checking them needs: their lists of files, and what clones need of their sources.
Estate readAllToCheck(Invocation& invocation, const OpenPlan& plan);
Overview checkAll(Invocation& invocation, const OpenPlan& plan, const Estate& estate);

/// No where a table could not be read, or the search was stopped.
Answer answerOfReading(const Estate& estate);
/// {"table", "error"}, followed by `members`.
Json tableJson(const EstateTable& table, const Json& members);
/// The tableJson() of every table, with `membersOf` each that could be read.
JsonPrinter::Items eachTableJson(const Estate& estate, std::function<Json(const EstateTable&)> membersOf);
/// Prints {"location", "complete"}, then `members` and "tables".
void printEstateJson(Invocation& invocation, const Estate& estate, const JsonPrinter::Items& tables,
                     const Json& members);
/// A section with each table that cannot be read, and why.
void printUnreadable(Invocation& invocation, const Estate& estate);

/// The finding with its reach in its title, and some of its tables in its message.
Finding findingForPeople(const Overview& overview, const SharedCause& cause);

/// What a study of each table gives, by the table's name. Any thread may put into it.
template <typename Result>
class ByTable {
public:
    void put(const EstateTable& table, Result result)
    {
        const std::lock_guard lock(m_mutex);
        m_results.insert_or_assign(table.name, std::move(result));
    }
    const Result& of(const EstateTable& table) const { return m_results.at(table.name); }

private:
    std::mutex m_mutex;
    std::map<std::string, Result> m_results;
};

Answer runCheckAll(Invocation& invocation, const OpenPlan& plan);
Answer runClientsAll(Invocation& invocation, const OpenPlan& plan);

} // namespace tablewright::cli
