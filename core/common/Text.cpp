// SPDX-License-Identifier: MIT
#include "common/Text.h"

#include "common/Encoding.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace tablewright {
namespace {

char lowerLetter(char c)
{
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

char upperLetter(char c)
{
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

bool isInvisibleControl(char32_t c)
{
    return c < 0x20 || (c >= 0x7f && c <= 0x9f) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2060 && c <= 0x2069) ||
           c == 0xad || c == 0x200b || c == 0x200e || c == 0x200f || c == 0xfeff || c == 0xfffe || c == 0xffff;
}

std::string escapeControl(char32_t c)
{
    switch (c) {
    case '\n':
        return "\\n";
    case '\r':
        return "\\r";
    case '\t':
        return "\\t";
    default:
        return c < 0x80 ? fmt::format("\\x{:02x}", unsigned{c}) : fmt::format("\\u{:04x}", unsigned{c});
    }
}

} // namespace

std::string toLower(std::string_view text)
{
    std::string out(text);
    std::transform(out.begin(), out.end(), out.begin(), lowerLetter);
    return out;
}

std::string toUpper(std::string_view text)
{
    std::string out(text);
    std::transform(out.begin(), out.end(), out.begin(), upperLetter);
    return out;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b)
{
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](char x, char y) { return lowerLetter(x) == lowerLetter(y); });
}

std::string_view trimmed(std::string_view text)
{
    const auto isSpace = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
    const auto* const begin = std::find_if_not(text.begin(), text.end(), isSpace);
    return {begin, std::find_if_not(text.rbegin(), std::reverse_iterator(begin), isSpace).base()};
}

bool isAsciiAlphanumeric(char character)
{
    const int letter = character | 0x20;
    return (letter >= 'a' && letter <= 'z') || (character >= '0' && character <= '9');
}

bool isWordOf(std::string_view text, std::string_view others)
{
    return !text.empty() && std::ranges::all_of(text, [&](char character) {
        return isAsciiAlphanumeric(character) || others.find(character) != std::string_view::npos;
    });
}

bool isVariableName(std::string_view name)
{
    return isWordOf(name, "_") && name.front() > '9';
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator)
{
    std::string out;
    for (const std::string& part : parts) {
        out.append(&part == parts.data() ? "" : separator).append(part);
    }
    return out;
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to)
{
    std::string out;
    for (std::size_t at = text.find(from); !from.empty() && at != std::string_view::npos; at = text.find(from)) {
        out.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return out.append(text);
}

std::string groupDigits(std::uint64_t number)
{
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, 1, ',');
    }
    return digits;
}

std::string counted(std::uint64_t count, std::string_view noun)
{
    return fmt::format("{} {}{}", groupDigits(count), noun, count == 1 ? "" : "s");
}

std::string describeBytes(std::uint64_t bytes)
{
    constexpr std::array units = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    auto size = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; size >= 1024; ++unit) {
        size /= 1024;
    }
    return fmt::format("{:.{}f} {}", size, unit == 0 ? 0 : 1, units.at(unit));
}

std::string listInWords(const std::vector<std::string>& items, std::size_t most)
{
    if (items.size() < 2) {
        return items.empty() ? "" : items.front();
    }
    const bool cut = items.size() > most;
    const std::size_t leading = cut ? std::max<std::size_t>(most, 2) - 1 : items.size() - 1;
    const std::string last = cut ? groupDigits(items.size() - leading) + " more" : items.back();
    return join({items.begin(), items.begin() + static_cast<std::ptrdiff_t>(leading)}, ", ") + " and " + last;
}

std::size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> current(b.size() + 1);
    std::iota(current.begin(), current.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(current);
        current[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            current[j] = std::min({previous[j] + 1, current[j - 1] + 1, previous[j - 1] + (a[i - 1] != b[j - 1])});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                current[j] = std::min(current[j], older[j - 2] + 1);
            }
        }
    }
    return current.back();
}

std::string printable(std::string_view text)
{
    std::string out;
    while (!text.empty()) {
        const auto character = firstCodePoint(text);
        if (!character) {
            out += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
        } else if (isInvisibleControl(character->value)) {
            out += escapeControl(character->value);
        } else {
            out += text.substr(0, character->size);
        }
        text.remove_prefix(character ? character->size : 1);
    }
    return out;
}

std::string escapeMarkup(std::string_view text)
{
    std::string out;
    for (const char c : text) {
        if (contains("<>&\"'", {&c, 1})) {
            out += fmt::format("&#{};", int{c});
        } else {
            out += c;
        }
    }
    return out;
}

} // namespace tablewright
