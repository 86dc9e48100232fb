// SPDX-License-Identifier: MIT
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tablewright {

/// The library that will read the options.
struct Engine {
    enum class Kind { Lance, DeltaRs, Spark };

    Kind kind = Kind::Lance;
    std::string version; ///< Empty for the newest known.

    /// Reads "NAME[@VERSION]". Throws an Error that lists the names.
    static Engine parse(std::string_view text);
    /// The engines worth offering in a menu.
    static std::vector<Engine> known();

    /// As parse() reads it: "lance@0.38.3".
    std::string text() const;
    /// For people, with the version that the catalogue was checked against: "Lance 13.0.0".
    std::string title() const;
    /// In a sentence: "Lance", "delta-rs", "Spark".
    std::string_view name() const;
    bool readsScopedKeys() const;
    /// A Lance before 1.0, which lacks the keys that came later.
    bool isEarlyLance() const;
    bool operator==(const Engine&) const = default;
};

} // namespace tablewright
