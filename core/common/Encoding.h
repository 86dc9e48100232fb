// SPDX-License-Identifier: MIT
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tablewright {

struct CodePoint {
    char32_t value;
    std::size_t size; ///< In bytes.
};

/// Nothing where the text is empty or starts with invalid UTF-8.
std::optional<CodePoint> firstCodePoint(std::string_view text);
/// The length of the longest prefix that is valid UTF-8.
std::size_t validUtf8Length(std::string_view text);
void appendUtf8(std::string& out, char32_t codePoint);

inline std::string_view withoutByteOrderMark(std::string_view text)
{
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

/// Decodes %XX once. A plus sign and a malformed escape stay as they are.
std::string percentDecode(std::string_view text);
/// Writes %XX, in upper case, for every byte that `escapes` picks.
std::string percentEncode(std::string_view text, bool (*escapes)(unsigned char));
/// Everything but A-Z, a-z, 0-9 and "-._~".
bool isReservedInUri(unsigned char byte);

/// The standard alphabet with its padding; nothing where the text is anything else.
std::optional<std::string> base64Decode(std::string_view text);
std::string base64Encode(std::string_view bytes);

} // namespace tablewright
