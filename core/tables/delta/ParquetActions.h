// SPDX-License-Identifier: MIT
#pragma once

#include "tables/delta/Actions.h"

namespace tablewright::delta {

/// What readParquetActions() asks of the store.
ParquetQuery checkpointQuery(const StoredFile& file, const Wanted& wanted);
/// Reads a checkpoint, one of its parts or a sidecar, and of it only the columns that are wanted. Its removes are
/// tombstones, and are not reported. Throws as Store::readParquet() does.
void readParquetActions(Store& store, const StoredFile& file, const Wanted& wanted, Progress& progress);

} // namespace tablewright::delta
