// SPDX-License-Identifier: MIT
#pragma once

#include "export/Export.h"

namespace tablewright {

/// One key of an export, with its text or the variable to look it up in.
struct ExportEntry {
    std::string key;
    std::string text;
    bool lookedUp = false; ///< `text` is a variable's name.
};

using ExportEntries = std::vector<ExportEntry>;

/// A map in one of the formats that carry options, other than "bindings". Throws Error.
std::string renderMap(std::string_view format, const ExportEntries& entries);
/// Lance's base_store_params, as JSON: a map for each base's URI.
std::string renderBindings(const std::vector<std::pair<std::string, ExportEntries>>& bases);

} // namespace tablewright
