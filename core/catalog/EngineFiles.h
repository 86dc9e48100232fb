// SPDX-License-Identifier: MIT
#pragma once

#include "common/Version.h"

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>
#include <vector>

// The data in resources/engines: a folder for each library.
namespace tablewright {

/// The names of the folders, sorted.
const std::vector<std::string>& engineFolders();
/// One JSON file of a library's folder; an empty object where it has none.
nlohmann::json readEngineFile(std::string_view folder, std::string_view file);
/// A member that holds a version; nothing where it is absent.
std::optional<Version> readVersion(const nlohmann::json& entry, const char* member);
/// An entry's "since" and "until".
VersionSpan readVersionSpan(const nlohmann::json& entry);

} // namespace tablewright
