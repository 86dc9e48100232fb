// SPDX-License-Identifier: MIT
#pragma once

#include "tables/TableSource.h"

namespace tablewright::delta {

/// Null where the store holds no commit and no checkpoint.
std::shared_ptr<const TableSource> open(const std::shared_ptr<Store>& store, const Revision& revision,
                                        Progress& progress);

} // namespace tablewright::delta
