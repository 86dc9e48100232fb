// SPDX-License-Identifier: MIT
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace tablewright {

struct Uuid {
    std::array<std::uint8_t, 16> bytes{};

    /// With dashes, in lower case.
    std::string text() const;
    /// The 20 characters by which Delta's log names a deletion vector's file.
    std::string z85() const;
};

/// Seeded randomness that is the same on every platform, which the standard distributions are not.
class SeededRandom {
public:
    /// Those for different purposes are independent, so that one kind of draw does not shift another.
    SeededRandom(std::uint64_t seed, std::string_view purpose);

    std::uint64_t next();
    std::string text(std::string_view alphabet, std::size_t length);
    /// Of version 4.
    Uuid uuid();

private:
    std::uint64_t m_state;
};

} // namespace tablewright
