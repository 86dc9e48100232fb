// SPDX-License-Identifier: MIT
#pragma once

#include "storage/Store.h"
#include "tables/TableSource.h"

namespace tablewright::lance {

/// Null where the store holds no dataset.
std::shared_ptr<const TableSource> open(const std::shared_ptr<Store>& store, const Revision& revision,
                                        Progress& progress);
/// What open() asks for before it knows anything.
void addFirstRequests(Expected& expected);
/// Exactly this manifest, whatever it is called.
std::shared_ptr<const TableSource> openManifest(const std::shared_ptr<Store>& store, const std::string& path,
                                                Progress& progress);

} // namespace tablewright::lance
