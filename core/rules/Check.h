// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Resolution.h"
#include "rules/Finding.h"

namespace tablewright {

/// Runs every rule. The worst findings come first, and waived ones last.
std::vector<Finding> check(const Resolution& resolution, Millis now);

/// How many findings have this severity and are not waived.
std::size_t countFindings(const std::vector<Finding>& findings, Severity severity);

struct Repair {
    Inputs inputs;
    std::vector<std::string> steps; ///< The description of each fix that was applied.
    /// The fixes that were left out, by their description, with the title of the error that each would have led to.
    std::map<std::string, std::string> withheld;
};

enum class Spelling { Keep, Canonical };
enum class Reach {
    Everything,
    FilesOnly ///< Only fixes that lie wholly in option files that can be written back.
};

/// Applies safe fixes until none is left, except those after which a store has an error that it did not have. With
/// Spelling::Canonical it also moves keys to their canonical spelling, wherever that changes no store's settings.
Repair repair(const Inputs& inputs, Millis now, Spelling spelling, Reach reach = Reach::Everything);

} // namespace tablewright
