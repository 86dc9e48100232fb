// SPDX-License-Identifier: MIT
#pragma once

#include "storage/Store.h"
#include "tables/TableSource.h"

namespace tablewright::delta {

/// Null where the store holds no commit and no checkpoint.
std::shared_ptr<const TableSource> open(const std::shared_ptr<Store>& store, const Revision& revision,
                                        Progress& progress);
/// What open() asks for before it knows anything.
void addFirstRequests(Expected& expected);

} // namespace tablewright::delta
