// SPDX-License-Identifier: MIT
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// All text in core/ is UTF-8. Letter case and white space here are ASCII only, as in the libraries that we model.
namespace tablewright {

std::string toLower(std::string_view text);
std::string toUpper(std::string_view text);
bool equalsIgnoringCase(std::string_view a, std::string_view b);
std::string_view trimmed(std::string_view text);
inline bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}
bool isAsciiAlphanumeric(char character);
/// Whether the text is made of ASCII letters, digits and `others`, and is not empty.
bool isWordOf(std::string_view text, std::string_view others);

/// Whether a shell can have a variable of this name.
bool isVariableName(std::string_view name);

/// Keeps empty parts; empty text is one empty part.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

/// The whole text as a decimal number that fits; no plus sign and no spaces.
template <typename Integer>
std::optional<Integer> parseInteger(std::string_view text)
{
    Integer number{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

/// "12,345".
std::string groupDigits(std::uint64_t number);
/// "1 base", "1,200 bases".
std::string counted(std::uint64_t count, std::string_view noun);
/// "1.5 MiB".
std::string describeBytes(std::uint64_t bytes);
/// "a, b and c"; beyond `most` items, "a, b and 7 more".
std::string listInWords(const std::vector<std::string>& items, std::size_t most = 4);
/// Insertions, deletions, substitutions and swaps of neighbours needed to turn one into the other.
std::size_t editDistance(std::string_view a, std::string_view b);

/// Control characters, bidirectional overrides and invalid UTF-8 become escapes such as \n and \x1b, so that a name
/// from a file cannot drive a terminal or disguise itself.
std::string printable(std::string_view text);
/// For HTML and XML, in content and in quoted attributes.
std::string escapeMarkup(std::string_view text);

} // namespace tablewright
