// SPDX-License-Identifier: MIT
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace tablewright {

inline std::string_view fuzzText(const std::uint8_t* data, std::size_t size)
{
    return {reinterpret_cast<const char*>(data), size};
}

/// Makes the input a finding unless this holds.
inline void fuzzRequire(bool holds)
{
    if (!holds) {
        std::abort();
    }
}

} // namespace tablewright
