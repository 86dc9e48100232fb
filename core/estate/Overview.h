// SPDX-License-Identifier: MIT
#pragma once

#include "estate/Estate.h"
#include "rules/Finding.h"

#include <unordered_map>

namespace tablewright {

/// A job that a scan found, with its own options' findings.
struct EstateJob {
    std::string name;
    std::string client;
    std::string engine; ///< For people.
    std::string uri;    ///< Empty where it is known only at run time.
    std::optional<bool> writes;
    std::function<Inputs()> inputs; ///< Its options, on a table that stands in for its own.
    std::vector<Finding> findings;
};

using EstateJobs = std::vector<std::shared_ptr<const EstateJob>>;

/// A table or a job.
struct OverviewRow {
    std::shared_ptr<const EstateTable> table;
    std::shared_ptr<const EstateJob> job;
    std::string engine; ///< What it was checked against, for people.
    std::size_t errors = 0;
    std::size_t warnings = 0;
    std::vector<std::size_t> causes;
    std::vector<std::size_t> linked; ///< The rows of a table's jobs, or of a job's table.

    const std::string& name() const { return table ? table->name : job->name; }
    /// "Lance", "Delta" or a job's client; empty for a table that cannot be read.
    std::string kind() const;
    /// Without secrets.
    std::string location() const;
};

/// One finding for all the tables and jobs that it reaches.
struct SharedCause {
    std::string id;  ///< The same after an edit that leaves the cause in place.
    Finding finding; ///< As the first of them has it, with the stores of all.
    std::vector<std::size_t> rows;
    std::size_t tables = 0; ///< How many of the rows are tables.
    bool varies = false;    ///< Others have it in other words, for example with another value, or in other files.

    /// Whether it is an error or a warning that has not been waived.
    bool isProblem() const { return !finding.waived && finding.severity > Severity::Note; }
    /// "412 tables", "3 tables and 1 job".
    std::string reach() const;
};

/// The tables that keep data in one bucket, or register a base there.
struct BucketUse {
    std::uint64_t dataFiles = 0;
    std::vector<std::size_t> rows;
};

/// "s3://lake", or for the empty name "local disk".
std::string bucketTitle(const std::string& bucket);

/// A row with its findings, before they are merged with those of others.
struct CheckedRow {
    OverviewRow row;
    std::vector<Finding> findings;
};

/// Any thread may call it.
CheckedRow checkTable(const std::shared_ptr<const EstateTable>& table, const Inputs& shared, Millis now);

/// Tables and jobs with their findings by cause. Rows and causes keep their numbers as more are added.
class Overview {
public:
    void add(CheckedRow checked);
    /// Adds the jobs, and links each to the table at its URI.
    void addJobs(const EstateJobs& jobs);

    const std::vector<OverviewRow>& rows() const { return m_rows; }
    const std::vector<SharedCause>& causes() const { return m_causes; }
    /// Errors and warnings by reach, then notes, then what is waived.
    std::vector<const SharedCause*> rankedCauses() const;
    const std::map<std::string, BucketUse>& buckets() const { return m_buckets; }
    /// Those that most tables use first.
    std::vector<const std::pair<const std::string, BucketUse>*> rankedBuckets() const;
    std::size_t tableCount() const { return m_tables; }
    /// The names of the tables, or else of the jobs, among some rows.
    std::vector<std::string> names(const std::vector<std::size_t>& rows, bool tables = true) const;
    std::size_t rowsWithErrors() const;
    std::size_t rowsWithOnlyWarnings() const;
    /// "Of 312 tables, 12 have errors and 40 have only warnings."
    std::string summary() const;

private:
    std::vector<OverviewRow> m_rows;
    std::vector<SharedCause> m_causes;
    std::unordered_map<std::string, std::size_t> m_causeById;
    std::map<std::string, BucketUse> m_buckets;
    std::size_t m_tables = 0;
};

/// Checks the tables side by side, without reading any of them again. Their rows come first, in the estate's order.
Overview checkEstate(const Estate& estate, const EstateJobs& jobs, const Inputs& shared, Millis now,
                     Progress& progress);

/// What an edit does to an estate's errors and warnings. A table may be both mended and broken.
struct Impact {
    std::vector<std::size_t> mended; ///< The rows that lose one.
    std::vector<std::size_t> broken; ///< The rows that gain one.

    bool operator==(const Impact&) const = default;
};

/// Both have the same rows.
Impact impactOf(const Overview& before, const Overview& after);

} // namespace tablewright
