// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Inputs.h"
#include "rules/Finding.h"

// The pending edits as code for the admin's own engine: "sql" (Spark) or "delta-rs" for a Delta table, and "pylance"
// for a Lance dataset. With `reverse`, the code that takes them back afterwards. Each function throws an Error where
// the format does not fit the table.
namespace tablewright {

/// What runs code of this format: the inputs' own engine if it is that library, and otherwise its newest version.
Engine scriptEngine(const Inputs& inputs, std::string_view format);
/// The warnings and errors about the edits, as that engine would apply them. Whatever it refuses is an error, and so
/// is a reverse that would not be true.
std::vector<Finding> scriptFindings(const Inputs& inputs, std::string_view format, bool reverse);

/// What a script has once, before its tables. `storageOptions` is Python that assigns storage_options.
std::string scriptPreamble(std::string_view format, std::string_view storageOptions = {});
/// One table's findings as comments, and its statements; empty where nothing changes.
std::string renderTableEdits(const Inputs& given, std::string_view format, bool reverse);
/// Both of them. Without edits it is a comment that says so.
std::string renderPropertyEdits(const Inputs& inputs, std::string_view format, bool reverse,
                                std::string_view storageOptions = {});

} // namespace tablewright
