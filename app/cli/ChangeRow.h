// SPDX-License-Identifier: MIT
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tablewright::cli {

/// "+ key  value", "- key  value" or "~ key  old -> new".
inline std::vector<std::string> changeRow(std::string key, const std::optional<std::string>& before,
                                          const std::optional<std::string>& after)
{
    const auto text = [](const std::optional<std::string>& value) {
        return value == "" ? "(empty)" : value.value_or("");
    };
    return {!before  ? "+"
            : !after ? "-"
                     : "~",
            std::move(key), text(before) + (before && after ? " -> " : "") + text(after)};
}

} // namespace tablewright::cli
