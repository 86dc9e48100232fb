// SPDX-License-Identifier: MIT
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tablewright {

/// A flag, or a positional argument if its name has no dashes.
struct Flag {
    std::string names; ///< "-f,--file", "--json" or "TABLE". Arguments knows it by the last.
    std::string value; ///< What help calls its value: "FILE". Empty for a switch.
    std::string help;
    bool repeatable = false;
    bool required = false;
    std::string group; ///< Its heading in the help.
};

/// What was typed, in order.
struct Arguments {
    std::vector<std::pair<std::string, std::string>> given;

    bool has(std::string_view name) const;
    /// The last one given.
    std::optional<std::string> value(std::string_view name) const;
    std::vector<std::string> values(std::string_view name) const;
};

/// Throws an Error that says what is wrong with the words.
Arguments parseArguments(const std::vector<Flag>& flags, const std::vector<std::string>& words);

} // namespace tablewright
