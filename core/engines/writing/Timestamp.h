// SPDX-License-Identifier: MIT
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tablewright {

/// An instant or a wall-clock time, to the microsecond that Delta keeps.
struct Timestamp {
    std::int64_t seconds = 0; ///< Since the epoch.
    int micros = 0;

    /// "2024-06-15", then optionally " 12:30", ":45", ".12", and "Z" or an offset. A "T" may stand for the space.
    static std::optional<Timestamp> parse(std::string_view text);

    /// The wall clock in a zone, named as in "Europe/Berlin" or "+02:00". Throws an Error for an unknown one.
    Timestamp in(const std::string& zone) const;

    std::string date() const;
    /// "2024-06-15 12:30:45.120000".
    std::string padded() const;
    /// "2024-06-15 12:30:45.12", without the trailing zeros of the fraction.
    std::string shortest() const;
    /// "2024-06-15T12:30:45.120000Z".
    std::string iso() const;
};

} // namespace tablewright
