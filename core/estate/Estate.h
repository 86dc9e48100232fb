// SPDX-License-Identifier: MIT
#pragma once

#include "estate/FindTables.h"
#include "estate/Footprint.h"
#include "tables/SharedFiles.h"
#include "workspace/Workspace.h"

namespace tablewright {

/// One table of many, as it was read. It holds no file open.
struct EstateTable {
    std::string name;                   ///< Its path or its workspace's from the root, or its id in a namespace.
    std::string error;                  ///< Why it cannot be read, without secrets; empty if it can.
    std::shared_ptr<const Table> table; ///< Null where it cannot.
    std::string location;               ///< Where it lives.
    TableAddress address;
    std::optional<Layer> vended; ///< What a namespace gave for it.
    std::vector<Client> writers; ///< Of its recent commits; read where there are pending edits, or by a study.
    TableOpener open;
    /// In a folder of workspaces, its own, without the source. Where that cannot be opened, only the path is known.
    std::shared_ptr<const Workspace> workspace;

    // What studyFiles() and traceClones() add.
    Footprint footprint;
    std::shared_ptr<const SharedFiles> sharedFiles;
};

using EstateTables = std::vector<std::shared_ptr<const EstateTable>>;

/// Finds tables by where they live. They are known by their place in the list.
class TableHomes {
public:
    explicit TableHomes(const EstateTables& tables);

    const Place& of(std::size_t table) const { return m_places[table]; }
    /// The table whose folder is the place or holds it.
    std::optional<std::size_t> holding(const Place& place) const;

private:
    std::vector<Place> m_places;
    std::multimap<std::string, std::size_t> m_byText;
};

/// The tables under a root. Their options are not part of it, so an edit to those reads nothing again.
struct Estate {
    std::string location; ///< Where the root lives, without secrets.
    EstateTables tables;  ///< By name.
    bool complete = true; ///< Otherwise the reading was cancelled, and these are the tables that it had by then.
    Tasks::Bound bound = Tasks::Bound::Processor;
};

/// What reading the tables under this root mostly waits for.
Tasks::Bound boundOf(const TableAddress& root);

/// Both are called for many tables at once, on any thread.
struct EstateVisitor {
    /// While a table is open. An Error makes it a table that cannot be read.
    std::function<void(EstateTable& table, const TableSource& source, Progress& progress)> study;
    /// After that, and also for a table that cannot be read.
    std::function<void(const std::shared_ptr<const EstateTable>& table)> arrived;
};

/// A folder holds workspaces, and no table.
class OnlyWorkspaces : public Error {
public:
    using Error::Error;
};

/// Reads every table that the plan's address covers. Throws an Error where there are contacts and no consent, where the
/// root cannot be listed, and NoTable or OnlyWorkspaces where it holds no table.
Estate readEstate(const OpenPlan& plan, const EstateVisitor& visitor, Progress& progress);

/// The inputs of one table that could be read: `shared` without what is meant for the other format. A table with a
/// workspace has its inputs, and of `shared` the requirements, the property edits and the version of its engine.
Inputs inputsOf(const EstateTable& table, const Inputs& shared);

} // namespace tablewright
