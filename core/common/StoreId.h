// SPDX-License-Identifier: MIT
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tablewright {

using BaseId = std::uint32_t;

/// The primary store or one base. The primary sorts first; base 0 is a base like any other.
struct StoreId {
    std::optional<BaseId> base;

    bool isPrimary() const { return !base; }
    /// "primary" or "2": the name in flags and in JSON.
    std::string text() const { return base ? std::to_string(*base) : "primary"; }
    /// "the primary store" or "base 2": the name in a sentence.
    std::string phrase() const { return base ? "base " + text() : "the primary store"; }
    static std::optional<StoreId> parse(std::string_view text);

    auto operator<=>(const StoreId&) const = default;
};

/// A key of the flat map, split by Lance's rule: "base_", digits that fit in 32 bits, a dot, and at least one more
/// character. Any other key is shared, and its name is the whole key.
struct ScopedKey {
    std::optional<BaseId> base;
    std::string_view name;
};

ScopedKey splitScope(std::string_view key);
/// "base_2.region", or the name itself without a base.
std::string scopedKey(std::optional<BaseId> base, std::string_view name);

} // namespace tablewright
