// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Inputs.h"

namespace tablewright {

/// The pending property edits as code for the admin's own engine: "sql" (Spark) or "delta-rs" for a Delta table, and
/// "pylance" for a Lance dataset. With `reverse`, the code that restores the stored values afterwards. Without edits
/// it is a comment that says so. Throws an Error where the format does not fit the table.
std::string renderPropertyEdits(const Inputs& inputs, std::string_view format, bool reverse);

} // namespace tablewright
