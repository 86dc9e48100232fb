// SPDX-License-Identifier: MIT
#pragma once

#include "common/Progress.h"

#include <string>
#include <string_view>
#include <vector>

namespace tablewright {

/// An exact version of a Lance or Delta library that a repository asks for. A range is no pin.
struct Pin {
    std::string package; ///< "deltalake", "pylance", "lancedb", "@lancedb/lancedb", "polars", "delta-spark" and so on.
    std::string version;
    Origin origin;
};

/// In a requirements file, pyproject.toml, package.json, a lock file, a JVM build file or Maven coordinates.
std::vector<Pin> pinsInText(const std::string& name, std::string_view text);
/// Those of one folder's own files, a lock file's first. `shownAs` is what origins call the folder.
std::vector<Pin> pinsInFolder(const std::string& folder, const std::string& shownAs);
/// Those of a whole source tree, each package and version once. Throws Error.
std::vector<Pin> pinsUnder(const std::string& folder, Progress& progress);

} // namespace tablewright
