// SPDX-License-Identifier: MIT
#include "common/Encoding.h"

#include "common/Text.h"

#include <QByteArray>

#include <array>
#include <charconv>

namespace tablewright {

std::optional<CodePoint> firstCodePoint(std::string_view text)
{
    if (text.empty()) {
        return std::nullopt;
    }
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) {
        return CodePoint{lead, 1};
    }
    const std::size_t size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc2 || lead > 0xf4 || text.size() < size) {
        return std::nullopt;
    }
    char32_t value = lead & (0x7fU >> size);
    for (const char next : text.substr(1, size - 1)) {
        if ((next & 0xc0) != 0x80) {
            return std::nullopt;
        }
        value = value << 6 | (next & 0x3f);
    }
    constexpr std::array<char32_t, 5> smallest = {0, 0, 0x80, 0x800, 0x10000};
    if (value < smallest.at(size) || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff)) {
        return std::nullopt;
    }
    return CodePoint{value, size};
}

std::size_t validUtf8Length(std::string_view text)
{
    for (std::size_t length = 0;;) {
        while (length < text.size() && static_cast<unsigned char>(text[length]) < 0x80) {
            ++length;
        }
        const auto character = firstCodePoint(text.substr(length));
        if (!character) {
            return length;
        }
        length += character->size;
    }
}

void appendUtf8(std::string& out, char32_t codePoint)
{
    constexpr std::array<char32_t, 4> leads = {0, 0xc0, 0xe0, 0xf0};
    const unsigned following = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    out += static_cast<char>(leads.at(following) | codePoint >> (6 * following));
    for (unsigned left = following; left > 0; --left) {
        out += static_cast<char>(0x80 | (codePoint >> (6 * (left - 1)) & 0x3f));
    }
}

std::string percentDecode(std::string_view text)
{
    std::string out;
    out.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char byte = 0;
        const char* digits = text.data() + at + 1;
        if (text[at] == '%' && at + 2 < text.size() &&
            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
            out += static_cast<char>(byte);
            at += 2;
        } else {
            out += text[at];
        }
    }
    return out;
}

std::string percentEncode(std::string_view text, bool (*escapes)(unsigned char))
{
    constexpr std::string_view hex = "0123456789ABCDEF";
    std::string out;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (escapes(byte)) {
            out += {'%', hex[byte >> 4], hex[byte & 0xf]};
        } else {
            out += c;
        }
    }
    return out;
}

bool isReservedInUri(unsigned char byte)
{
    return !isAsciiAlphanumeric(static_cast<char>(byte)) && byte != '-' && byte != '.' && byte != '_' && byte != '~';
}

std::optional<std::string> base64Decode(std::string_view text)
{
    const auto result = QByteArray::fromBase64Encoding(QByteArray(text.data(), static_cast<qsizetype>(text.size())),
                                                       QByteArray::AbortOnBase64DecodingErrors);
    return result && text.size() % 4 == 0 ? std::optional(result.decoded.toStdString()) : std::nullopt;
}

std::string base64Encode(std::string_view bytes)
{
    return QByteArray(bytes.data(), static_cast<qsizetype>(bytes.size())).toBase64().toStdString();
}

} // namespace tablewright
