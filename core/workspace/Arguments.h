// SPDX-License-Identifier: MIT
#pragma once

#include <cstdint>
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

    bool isPositional() const { return !names.starts_with('-'); }
    std::string name() const { return names.substr(names.rfind(',') + 1); }
    /// "-f, --file FILE ...".
    std::string label() const;
};

/// What was typed, in order.
struct Arguments {
    std::vector<std::pair<std::string, std::string>> given;

    bool has(std::string_view name) const;
    /// The last one given.
    std::optional<std::string> value(std::string_view name) const;
    std::vector<std::string> values(std::string_view name) const;
    /// The last one given, as a whole number within the bounds. Throws an Error that names the flag.
    std::optional<std::int64_t> number(std::string_view name, std::int64_t least = 0,
                                       std::int64_t most = INT64_MAX) const;
};

/// Throws an Error that says what is wrong with the words.
Arguments parseArguments(const std::vector<Flag>& flags, const std::vector<std::string>& words);

/// Splits the value of `flag` at its first "=". Throws an Error that shows `form`, such as "KEY=VALUE", and not the
/// text, which may be a secret.
std::pair<std::string, std::string> splitAssignment(std::string_view text, std::string_view flag,
                                                    std::string_view form);
/// "; did you mean check?" for a near miss, and otherwise "".
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

/// The flags under their headings, as --help shows them.
std::string describeFlags(const std::vector<Flag>& flags);
/// Breaks lines between words to fit a terminal; all but the first get `indent` spaces, which the first has had.
std::string wrapped(std::string_view text, std::size_t indent = 0);

} // namespace tablewright
