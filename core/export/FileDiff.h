// SPDX-License-Identifier: MIT
#pragma once

#include "options/Layer.h"

#include <optional>
#include <string>
#include <vector>

namespace tablewright {

/// One entry that leaves or enters a file. The diff is of entries, not of raw lines, which could hold further secrets.
struct DiffLine {
    char sign;
    int line;
    std::string key;
    std::optional<Value> value; ///< Absent for a null.
    bool quoted = true;

    /// `region = "eu-west-1"`, with a secret as the masker shows it.
    std::string text(Masker& masker) const;
};

struct FileDiff {
    std::string name; ///< As origins call the file.
    std::string path; ///< Empty for a layer without a file.
    std::vector<DiffLine> lines;
};

/// What saving the layer would change, by file and line. That is one file, except for a job, whose keys and values may
/// be written in the modules that it imports. A layer without a file adds all its entries.
std::vector<FileDiff> diffsOf(const Layer& layer);
/// The names of those files.
std::vector<std::string> editedFilesOf(const Layer& layer);

} // namespace tablewright
