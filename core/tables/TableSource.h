// SPDX-License-Identifier: MIT
#pragma once

#include "common/Progress.h"
#include "tables/History.h"

#include <functional>
#include <map>
#include <memory>

namespace tablewright {

class Store;

/// Which state to read; the newest of the main branch where nothing is given.
struct Revision {
    std::optional<std::uint64_t> version;
    std::optional<std::string> tag;
    std::optional<std::string> branch;

    bool operator==(const Revision&) const = default;
};

struct FileTotals {
    std::uint64_t files = 0;
    std::uint64_t rows = 0;  ///< Lance only.
    std::uint64_t bytes = 0; ///< Lance only.
    std::string sample;      ///< Lance only: one data file, relative to the store's root.
};

/// By store; all of a Delta table's live files count for the primary. A store without files may be absent.
using FileCensus = std::map<StoreId, FileTotals>;

/// By physical column name; nothing stands for null.
using PartitionValues = std::map<std::string, std::optional<std::string>>;

/// A file without which a version cannot be read. It lasts only as long as the call that it is passed to.
struct NeededFile {
    std::string_view folder; ///< Not percent-encoded.
    std::string_view name;
    bool absolute = false; ///< Otherwise the folder is relative to the table's own.
    bool isData = true;    ///< Otherwise it holds deletions.
};

using NeededFileVisitor = std::function<void(const NeededFile&)>;

/// An opened table of either format. Opening reads only the configuration; files are read when they are asked for,
/// which can take long and throws Error. Any thread may call it.
class TableSource {
public:
    virtual ~TableSource() = default;

    virtual std::shared_ptr<const Table> table() const = 0;
    /// The table's warnings, and those that reading its files has added since.
    virtual std::vector<std::string> warnings() const { return table()->warnings; }
    /// At most `count` commits, from this version back. Lance gives this version's alone.
    virtual std::vector<CommitInfo> recentCommits(std::size_t /*count*/, Progress& /*progress*/) const
    {
        return {table()->commit};
    }

    virtual FileCensus countFiles(Progress& progress) const = 0;
    /// Delta: each live file's path as the log has it, still percent-encoded.
    virtual void forEachLiveFile(const std::function<void(std::string_view path)>& visit, Progress& progress) const = 0;
    /// The live data files and their deletion vectors; one file of vectors may come several times.
    virtual void forEachNeededFile(const NeededFileVisitor& visit, Progress& progress) const = 0;
    /// Each change of a property, the protocol or the bases up to this version, oldest first. The oldest version that
    /// is left counts as setting all that it has. Damage in older versions only adds to warnings().
    virtual std::vector<TableChange> history(Progress& progress) const = 0;
    /// Another state of the same table.
    virtual std::shared_ptr<const TableSource> at(const Revision& revision, Progress& progress) const = 0;
    /// Delta: the recorded partition values of a recent live file; empty where there is none.
    virtual PartitionValues samplePartition(Progress& progress) const = 0;
};

/// A folder or a prefix is there, and is no table; it may hold some.
class NoTable : public Error {
public:
    using Error::Error;
};

/// Opens the table at the store's root. Throws an Error that names the file and the cause.
std::shared_ptr<const TableSource> openTable(std::shared_ptr<Store> store, const Revision& revision,
                                             Progress& progress);
/// The same, but null where there is no table, and in as few requests as can be rather than in as little time.
std::shared_ptr<const TableSource> findTable(const std::shared_ptr<Store>& store, const Revision& revision,
                                             Progress& progress);
/// The same as openTable() for a table's folder, a .manifest file or a _delta_log folder, on local disk or built in.
std::shared_ptr<const TableSource> openLocalTable(const std::string& path, const Revision& revision,
                                                  Progress& progress);

} // namespace tablewright
