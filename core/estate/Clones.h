// SPDX-License-Identifier: MIT
#pragma once

#include "estate/Estate.h"

// What tables that share files can do to each other.
namespace tablewright {

/// Fills in a table's footprint, or why its files cannot be listed. With `onDisk`, also which of the local files
/// outside its own folder are gone.
void studyFiles(EstateTable& table, const TableSource& source, bool onDisk, Progress& progress);
/// The same for one table alone, always on disk.
std::shared_ptr<const SharedFiles> findMissingFiles(const TableSource& source, const std::string& location,
                                                    Progress& progress);

/// Once studyFiles() has seen every table, tells each clone and its source what the one needs of the other.
void traceClones(Estate& estate, Progress& progress);

} // namespace tablewright
