// SPDX-License-Identifier: MIT
#pragma once

#include "storage/Store.h"
#include "tables/History.h"
#include "tables/Warnings.h"

namespace tablewright::lance {

/// Reads every manifest that is left under `root`, a branch's folder or empty, up to the version `last`.
std::vector<TableChange> readHistory(Store& store, const std::string& root, const Table& last, Warnings& warnings,
                                     Progress& progress);

} // namespace tablewright::lance
