// SPDX-License-Identifier: MIT
#pragma once

#include "estate/Overview.h"

namespace tablewright {

struct EstateExport {
    Export result;
    std::size_t changed = 0; ///< How many tables have a statement.
    Overview findings;       ///< Of the tables that the export is for, as the code's own engine would find them.
};

/// The shared options, or a statement for each table that the pending edits would change. Tables that cannot be read
/// are left out. Throws Error.
EstateExport exportEstate(const Estate& estate, const Inputs& shared, const ExportRequest& request, Millis now,
                          Progress& progress);

} // namespace tablewright
