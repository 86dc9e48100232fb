// SPDX-License-Identifier: MIT
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace tablewright {

/// A library's release. Pre-releases count as the release that they lead to.
struct Version {
    int majorPart = 0;
    int minorPart = 0;
    int patchPart = 0;

    /// "4.0" is 4.0.0. A leading v is dropped, as is all from the first suffix on: "-SNAPSHOT", "b3", ".x".
    static std::optional<Version> parse(std::string_view text);

    /// "4.0.0".
    std::string text() const;
    auto operator<=>(const Version&) const = default;
};

/// The versions of which something is true.
struct VersionSpan {
    std::optional<Version> since; ///< The first with it.
    std::optional<Version> until; ///< The first without it.

    /// No version stands for the newest.
    bool holds(const std::optional<Version>& version) const
    {
        return version ? (!since || *since <= *version) && (!until || *version < *until) : !until;
    }
};

} // namespace tablewright
