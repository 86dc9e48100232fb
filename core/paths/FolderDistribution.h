// SPDX-License-Identifier: MIT
#pragma once

#include "paths/Preview.h"

namespace tablewright {

struct FolderCount {
    std::string folder;
    std::uint64_t files = 0;

    bool operator==(const FolderCount&) const = default;
};

/// How the files of one simulated write to one partition spread over folders.
struct FolderDistribution {
    std::uint64_t files = 0; ///< 0 where the writer fails or writes no such file.
    std::uint64_t foldersUsed = 0;
    std::uint64_t busiest = 0; ///< The files in the fullest folder.
    std::string possible;      ///< How many prefixes there can be: "3,844", or "62^40". Empty without a prefix.
    /// With a prefix, one for each first character that it can have; otherwise the one folder.
    std::vector<FolderCount> buckets;

    /// "1,000 files in 884 of 3,844 possible prefixes; the busiest holds 3".
    std::string summary() const;
};

/// For a Delta table. Throws as previewWrite() does.
FolderDistribution simulateDistribution(const Inputs& inputs, const Engine& writer, const WriteRequest& request);

} // namespace tablewright
