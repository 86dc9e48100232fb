// SPDX-License-Identifier: MIT
#include "estate/Overview.h"

#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "rules/Check.h"
#include "rules/EstateRules.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace tablewright {
namespace {

/// What is wrong with an option is wrong in one place, however each table's stores and engine word it. Anything else
/// is told apart by its title. Jobs have their options in many places, and tables in one.
std::string causeId(const Finding& finding, bool ofJob)
{
    const bool aboutOption = !finding.aboutProperty && !finding.keys.empty();
    std::vector<std::string> parts = finding.keys;
    std::ranges::sort(parts);
    parts.insert(parts.end(),
                 {finding.rule, std::string(severityName(finding.severity)), finding.waived ? "waived" : "",
                  aboutOption ? "" : finding.title, ofJob ? finding.origin.text() : ""});
    return join(parts, "\n");
}

std::set<std::string_view> problemsOf(const Overview& overview, std::size_t row)
{
    std::set<std::string_view> ids;
    for (const std::size_t index : overview.rows().at(row).causes) {
        if (const SharedCause& cause = overview.causes()[index]; cause.isProblem()) {
            ids.insert(cause.id);
        }
    }
    return ids;
}

} // namespace

std::string OverviewRow::kind() const
{
    if (job) {
        return job->client;
    }
    return !table->table ? "" : table->table->format == Format::Lance ? "Lance" : "Delta";
}

std::string OverviewRow::location() const
{
    return redact(table ? table->location : job->uri);
}

std::string SharedCause::reach() const
{
    const std::string jobs = counted(rows.size() - tables, "job");
    return tables == 0 ? jobs : counted(tables, "table") + (tables < rows.size() ? " and " + jobs : "");
}

std::string bucketTitle(const std::string& bucket)
{
    return bucket.empty() ? "local disk" : bucket;
}

CheckedRow checkTable(const std::shared_ptr<const EstateTable>& table, const Inputs& shared, Millis now)
{
    if (!table->table) {
        return {{.table = table},
                {{.rule = std::string(unreadableTableRule),
                  .severity = Severity::Error,
                  .title = "The table cannot be read",
                  .message = table->error + '.'}}};
    }
    const Resolution resolution(inputsOf(*table, shared));
    return {{.table = table, .engine = resolution.inputs().engine.title()}, check(resolution, now)};
}

void Overview::add(CheckedRow checked)
{
    const std::size_t index = m_rows.size();
    OverviewRow& row = m_rows.emplace_back(std::move(checked.row));
    row.errors = countFindings(checked.findings, Severity::Error);
    row.warnings = countFindings(checked.findings, Severity::Warning);
    for (Finding& finding : checked.findings) {
        const auto [known, isNew] = m_causeById.try_emplace(causeId(finding, !row.table), m_causes.size());
        SharedCause& cause =
            isNew ? m_causes.emplace_back(SharedCause{known->first, finding}) : m_causes[known->second];
        cause.varies = cause.varies || cause.finding.message != finding.message ||
                       (row.table && row.table->workspace && cause.finding.origin.file != finding.origin.file);
        if (std::vector<StoreId>& stores = cause.finding.stores; stores != finding.stores) {
            std::set<StoreId> all(stores.begin(), stores.end());
            all.insert(finding.stores.begin(), finding.stores.end());
            stores.assign(all.begin(), all.end());
        }
        if (cause.rows.empty() || cause.rows.back() != index) {
            cause.rows.push_back(index);
            cause.tables += row.table ? 1 : 0;
            row.causes.push_back(known->second);
        }
    }
    if (row.table) {
        ++m_tables;
        for (const auto& [bucket, files] : row.table->footprint.buckets) {
            m_buckets[bucket].dataFiles += files;
            m_buckets[bucket].rows.push_back(index);
        }
    }
}

void Overview::addJobs(const EstateJobs& jobs)
{
    EstateTables tables;
    for (std::size_t row = 0; row < m_tables && !jobs.empty(); ++row) {
        tables.push_back(m_rows[row].table);
    }
    const TableHomes homes(tables);
    for (const auto& job : jobs) {
        OverviewRow row{.job = job, .engine = job->engine};
        if (const auto table = job->uri.empty() ? std::nullopt : homes.holding(Place(decodedLocation(job->uri)))) {
            row.linked.push_back(*table);
            m_rows[*table].linked.push_back(m_rows.size());
        }
        add({std::move(row), job->findings});
    }
}

std::vector<const SharedCause*> Overview::rankedCauses() const
{
    std::vector<const SharedCause*> ranked(m_causes.size());
    std::ranges::transform(m_causes, ranked.begin(), [](const SharedCause& cause) { return &cause; });
    std::ranges::stable_sort(ranked, std::greater(), [](const SharedCause* cause) {
        return std::tuple(!cause->finding.waived, cause->isProblem(), cause->rows.size(), cause->finding.severity);
    });
    return ranked;
}

std::vector<const std::pair<const std::string, BucketUse>*> Overview::rankedBuckets() const
{
    std::vector<const std::pair<const std::string, BucketUse>*> ranked(m_buckets.size());
    std::ranges::transform(m_buckets, ranked.begin(), [](const auto& bucket) { return &bucket; });
    std::ranges::stable_sort(ranked, std::greater(), [](const auto* bucket) {
        return std::pair(bucket->second.rows.size(), bucket->second.dataFiles);
    });
    return ranked;
}

std::vector<std::string> Overview::names(const std::vector<std::size_t>& rows, bool tables) const
{
    std::vector<std::string> names;
    for (const std::size_t row : rows) {
        if ((m_rows[row].table != nullptr) == tables) {
            names.push_back(m_rows[row].name());
        }
    }
    return names;
}

std::size_t Overview::rowsWithErrors() const
{
    return std::ranges::count_if(m_rows, [](const OverviewRow& row) { return row.errors > 0; });
}

std::size_t Overview::rowsWithOnlyWarnings() const
{
    return std::ranges::count_if(m_rows, [](const OverviewRow& row) { return row.errors == 0 && row.warnings > 0; });
}

std::string Overview::summary() const
{
    const std::size_t errors = rowsWithErrors();
    const std::size_t warnings = rowsWithOnlyWarnings();
    const std::string all = counted(m_tables, "table") +
                            (m_tables < m_rows.size() ? " and " + counted(m_rows.size() - m_tables, "job") : "");
    const auto have = [](std::uint64_t count) { return groupDigits(count) + (count == 1 ? " has" : " have"); };
    if (errors == 0) {
        return warnings == 0 ? fmt::format("No problems found in {}.", all)
                             : fmt::format("Of {}, {} warnings.", all, have(warnings));
    }
    return fmt::format("Of {}, {} errors{}.", all, have(errors),
                       warnings == 0 ? "" : fmt::format(" and {} only warnings", have(warnings)));
}

Overview checkEstate(const Estate& estate, const EstateJobs& jobs, const Inputs& shared, Millis now, Progress& progress)
{
    std::vector<CheckedRow> checked(estate.tables.size());
    Tasks tasks(Tasks::Bound::Processor, progress);
    for (std::size_t index = 0; index < checked.size(); ++index) {
        tasks.add([&, index](Progress& /*own*/) { checked[index] = checkTable(estate.tables[index], shared, now); });
    }
    tasks.finish();
    Overview overview;
    for (CheckedRow& row : checked) {
        overview.add(std::move(row));
    }
    overview.addJobs(jobs);
    return overview;
}

Impact impactOf(const Overview& before, const Overview& after)
{
    Impact impact;
    for (std::size_t row = 0; row < after.rows().size(); ++row) {
        const std::set<std::string_view> had = problemsOf(before, row);
        const std::set<std::string_view> has = problemsOf(after, row);
        if (!std::ranges::includes(has, had)) {
            impact.mended.push_back(row);
        }
        if (!std::ranges::includes(had, has)) {
            impact.broken.push_back(row);
        }
    }
    return impact;
}

} // namespace tablewright
