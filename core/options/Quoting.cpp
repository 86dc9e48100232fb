// SPDX-License-Identifier: MIT
#include "options/Quoting.h"

#include "common/Encoding.h"
#include "common/Text.h"

#include <QChar>

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

/// Controls, line and paragraph separators, direction overrides, and what YAML does not allow in a file.
bool isInvisible(char32_t point)
{
    return point < 0x20 || (point >= 0x7F && point <= 0xA0) || (point >= 0x200B && point <= 0x200F) ||
           (point >= 0x2028 && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069) || point == 0xFEFF ||
           point == 0xFFFE || point == 0xFFFF;
}

bool isNotPlainAscii(char32_t point)
{
    return point < 0x20 || point >= 0x7F;
}

std::string utf16Escape(char32_t point)
{
    if (QChar::requiresSurrogates(point)) {
        return utf16Escape(QChar::highSurrogate(point)) + utf16Escape(QChar::lowSurrogate(point));
    }
    return fmt::format("\\u{:04x}", static_cast<unsigned>(point));
}

std::string bracedEscape(char32_t point)
{
    return fmt::format("\\u{{{:x}}}", static_cast<unsigned>(point));
}

/// Puts a backslash before each of `special`, and writes the code points that `needsEscape` picks with `escape`.
std::string escaped(std::string_view text, std::string_view special, bool (*needsEscape)(char32_t),
                    std::string (*escape)(char32_t))
{
    std::string out;
    while (!text.empty()) {
        const CodePoint point = firstCodePoint(text).value_or(CodePoint{0xFFFD, 1});
        if (point.value == '\n' || point.value == '\r' || point.value == '\t') {
            out += point.value == '\n' ? "\\n" : point.value == '\r' ? "\\r" : "\\t";
        } else if (needsEscape(point.value)) {
            out += escape(point.value);
        } else {
            out += contains(special, text.substr(0, 1)) ? "\\" : "";
            appendUtf8(out, point.value);
        }
        text.remove_prefix(point.size);
    }
    return out;
}

std::optional<char32_t> readHex(std::string_view text, std::size_t& offset, std::size_t digits)
{
    const std::string_view hex = text.substr(std::min(offset, text.size()), digits);
    std::uint32_t number = 0;
    if (hex.size() != digits || std::from_chars(hex.begin(), hex.end(), number, 16).ptr != hex.end()) {
        return std::nullopt;
    }
    offset += digits;
    return number;
}

} // namespace

std::string doubleQuoted(std::string_view text)
{
    return '"' + escaped(text, "\\\"", isInvisible, utf16Escape) + '"';
}

std::string javaQuoted(std::string_view text)
{
    return '"' + escaped(text, "\\\"", isNotPlainAscii, utf16Escape) + '"';
}

std::string rustQuoted(std::string_view text)
{
    return '"' + escaped(text, "\\\"", isInvisible, bracedEscape) + '"';
}

std::string shellQuoted(std::string_view text)
{
    return '\'' + replaceAll(text, "'", R"('\'')") + '\'';
}

std::string yamlKey(std::string_view name)
{
    // YAML 1.1 reads a bare number, "no" or "null" as something other than text.
    const bool bare = isWordOf(name, "_.-") && (name.front() >= 'A') &&
                      !contains(" y n yes no on off true false null ", ' ' + toLower(name) + ' ');
    return bare ? std::string(name) : doubleQuoted(name);
}

std::string tomlKey(std::string_view name)
{
    return isWordOf(name, "_-") ? std::string(name) : doubleQuoted(name);
}

std::string propertiesKey(std::string_view name)
{
    return escaped(name, "\\ =:#!", isNotPlainAscii, utf16Escape);
}

std::string propertiesValue(std::string_view text)
{
    std::string out = escaped(text, "\\", isNotPlainAscii, utf16Escape);
    // A space at the end would be lost to the first editor that tidies the file.
    if (out.ends_with(' ')) {
        out.replace(out.size() - 1, 1, utf16Escape(' '));
    }
    return out.starts_with(' ') || out.starts_with('=') || out.starts_with(':') ? '\\' + out : out;
}

bool holdsReference(std::string_view text)
{
    return text.find('}', text.find("${")) != std::string_view::npos;
}

bool appendEscapedCodePoint(std::string& out, std::string_view text, std::size_t& offset, std::size_t digits)
{
    std::optional<char32_t> point = readHex(text, offset, digits);
    if (point && QChar::isHighSurrogate(*point) && text.substr(offset).starts_with("\\u")) {
        offset += 2;
        const char32_t low = readHex(text, offset, 4).value_or(0);
        point = QChar::isLowSurrogate(low) ? QChar::surrogateToUcs4(char16_t(*point), char16_t(low)) : *point;
    }
    if (!point || QChar::isSurrogate(*point) || *point > QChar::LastValidCodePoint) {
        return false;
    }
    appendUtf8(out, *point);
    return true;
}

} // namespace tablewright
