// SPDX-License-Identifier: MIT
#include "engines/writing/SeededRandom.h"

namespace tablewright {

std::string Uuid::text() const
{
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        if (i == 4 || i == 6 || i == 8 || i == 10) {
            text += '-';
        }
        text += {digits[bytes[i] / 16U], digits[bytes[i] % 16U]};
    }
    return text;
}

std::string Uuid::z85() const
{
    constexpr std::string_view digits =
        "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";
    std::string text(20, ' ');
    for (std::size_t group = 0; group < 4; ++group) {
        std::size_t word = 0;
        for (std::size_t i = 0; i < 4; ++i) {
            word = word * 256 + bytes[group * 4 + i];
        }
        for (std::size_t i = 5; i-- > 0; word /= digits.size()) {
            text[group * 5 + i] = digits[word % digits.size()];
        }
    }
    return text;
}

SeededRandom::SeededRandom(std::uint64_t seed, std::string_view purpose) : m_state(seed)
{
    for (const char c : purpose) {
        m_state = next() ^ static_cast<unsigned char>(c);
    }
}

// SplitMix64.
std::uint64_t SeededRandom::next()
{
    std::uint64_t mixed = m_state += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 31U);
}

std::string SeededRandom::text(std::string_view alphabet, std::size_t length)
{
    std::string text(length, ' ');
    for (char& c : text) {
        c = alphabet[next() % alphabet.size()];
    }
    return text;
}

Uuid SeededRandom::uuid()
{
    Uuid uuid;
    for (std::uint8_t& byte : uuid.bytes) {
        byte = static_cast<std::uint8_t>(next());
    }
    uuid.bytes[6] = (uuid.bytes[6] & 0x0fU) | 0x40U;
    uuid.bytes[8] = (uuid.bytes[8] & 0x3fU) | 0x80U;
    return uuid;
}

} // namespace tablewright
