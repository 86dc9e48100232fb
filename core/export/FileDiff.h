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

/// What saving the layer would change in its file, by line. A layer without a file adds all its entries.
std::vector<DiffLine> diffOf(const Layer& layer);

} // namespace tablewright
