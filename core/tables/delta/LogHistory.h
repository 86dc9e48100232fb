// SPDX-License-Identifier: MIT
#pragma once

#include "storage/Store.h"
#include "tables/History.h"
#include "tables/Warnings.h"

namespace tablewright::delta {

/// Reads the log forwards, up to the version `last`. A checkpoint is read only where commits before it are gone or
/// damaged, and then counts as making their changes.
std::vector<TableChange> readHistory(Store& store, std::uint64_t last, Warnings& warnings, Progress& progress);

} // namespace tablewright::delta
