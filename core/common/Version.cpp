// SPDX-License-Identifier: MIT
#include "common/Version.h"

#include "common/Text.h"

#include <fmt/core.h>

#include <array>

namespace tablewright {

std::optional<Version> Version::parse(std::string_view text)
{
    text.remove_prefix(text.starts_with('v') ? 1 : 0);
    std::string_view numbers = text.substr(0, text.find_first_not_of("0123456789."));
    numbers.remove_suffix(numbers.size() < text.size() && numbers.ends_with('.') ? 1 : 0);
    const std::vector<std::string_view> written = split(numbers, '.');
    std::array<int, 3> parts{};
    for (std::size_t index = 0; index < written.size(); ++index) {
        const std::optional<int> number = parseInteger<int>(written[index]);
        if (!number || index == parts.size()) {
            return std::nullopt;
        }
        parts.at(index) = *number;
    }
    return Version{parts[0], parts[1], parts[2]};
}

std::string Version::text() const
{
    return fmt::format("{}.{}.{}", majorPart, minorPart, patchPart);
}

} // namespace tablewright
