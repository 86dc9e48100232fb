// SPDX-License-Identifier: MIT
#pragma once

#include "common/Tasks.h"
#include "storage/Store.h"
#include "tables/TableSource.h"

namespace tablewright {

/// Opens a table, now or again later. Throws Error.
using TableOpener = std::function<std::shared_ptr<const TableSource>(Progress&)>;

struct FoundTable {
    std::string name;                          ///< Its path from the root, which is "." for the root itself.
    std::shared_ptr<const TableSource> source; ///< Null where it cannot be read.
    std::exception_ptr failure;                ///< Then the Error that says why.
    TableOpener open;
};

/// Visits each table under the root on some thread of `tasks`, and returns when all have been visited. A folder is
/// listed only once it has turned out to be no table, so no table's data files are. A folder that cannot be listed
/// counts as a table that cannot be read, unless it is the root: then its Error is thrown.
///
/// A symbolic link is followed unless it leads into or above what is searched anyway.
void findTables(const std::shared_ptr<Store>& root, Tasks& tasks,
                const std::function<void(const FoundTable&, Progress&)>& visit);

} // namespace tablewright
