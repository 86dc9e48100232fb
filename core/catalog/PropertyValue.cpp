// SPDX-License-Identifier: MIT
#include "catalog/PropertyValue.h"

#include "common/Encoding.h"
#include "common/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

namespace tablewright {
namespace {

struct IntervalUnit {
    std::string_view name;
    std::int64_t micros;
};

constexpr std::int64_t microsPerSecond = 1'000'000;
constexpr std::array<IntervalUnit, 7> intervalUnits{{{"day", 86'400 * microsPerSecond},
                                                     {"hour", 3'600 * microsPerSecond},
                                                     {"minute", 60 * microsPerSecond},
                                                     {"second", microsPerSecond},
                                                     {"millisecond", 1'000},
                                                     {"microsecond", 1},
                                                     {"week", 604'800 * microsPerSecond}}};

constexpr std::string_view decimalDigits = "0123456789";

bool isDigitRun(std::string_view text)
{
    return !text.empty() && text.find_first_not_of(decimalDigits) == std::string_view::npos;
}

/// Both Java and Rust take a plus sign.
std::optional<std::int64_t> parseSignedNumber(std::string_view text)
{
    return parseInteger<std::int64_t>(text.starts_with('+') && isDigitRun(text.substr(1)) ? text.substr(1) : text);
}

std::vector<std::string_view> splitOnSpace(std::string_view text)
{
    std::vector<std::string_view> words;
    for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size()))) {
        words.push_back(text.substr(0, text.find_first_of(" \t\r\n")));
    }
    return words;
}

std::optional<std::int64_t> intervalTermMicros(std::string_view number, std::string_view unit, Dialect dialect)
{
    if (unit.ends_with('s')) {
        unit.remove_suffix(1);
    }
    const std::size_t point = number.find('.');
    if (dialect == Dialect::Spark && unit == "second" && point != std::string_view::npos) {
        std::string fraction(number.substr(point + 1));
        if (!isDigitRun(fraction) || fraction.size() > 9) {
            return std::nullopt;
        }
        fraction.resize(6, '0');
        return parseSignedNumber(std::string(number.substr(0, point)) + fraction);
    }
    const std::optional<std::int64_t> count = parseSignedNumber(number);
    if (count && dialect == Dialect::Rust && unit == "nanosecond") {
        return *count / 1'000;
    }
    const auto* known = std::ranges::find(intervalUnits, unit, &IntervalUnit::name);
    std::int64_t micros = 0;
    if (!count || known == intervalUnits.end() || __builtin_mul_overflow(*count, known->micros, &micros)) {
        return std::nullopt;
    }
    return micros;
}

std::optional<std::int64_t> readSparkInterval(std::string_view text)
{
    const std::string lower = toLower(text);
    const std::vector<std::string_view> words = splitOnSpace(lower);
    const std::size_t first = !words.empty() && words[0] == "interval" ? 1 : 0;
    if (words.size() == first || (words.size() - first) % 2 != 0) {
        return std::nullopt;
    }
    std::int64_t total = 0;
    for (std::size_t i = first; i < words.size(); i += 2) {
        const auto term = intervalTermMicros(words[i], words[i + 1], Dialect::Spark);
        if (!term || __builtin_add_overflow(total, *term, &total)) {
            return std::nullopt;
        }
    }
    return total;
}

/// Whatever follows the first unit is dropped.
std::optional<std::int64_t> readRustInterval(std::string_view text)
{
    const std::vector<std::string_view> words = splitOnSpace(text);
    if (words.size() < 3 || words[0] != "interval") {
        return std::nullopt;
    }
    return intervalTermMicros(words[1], words[2], Dialect::Rust);
}

std::string spellInterval(std::int64_t micros)
{
    const IntervalUnit& unit =
        *std::ranges::find_if(intervalUnits, [&](const IntervalUnit& each) { return micros % each.micros == 0; });
    const std::int64_t count = micros / unit.micros;
    return fmt::format("interval {} {}{}", count, unit.name, count == 1 ? "" : "s");
}

/// The humantime crate's grammar: numbers, each with a unit, as in "14days" or "1h 30min".
bool isHumanDuration(std::string_view text)
{
    static const std::vector<std::string_view> units =
        splitOnSpace("nanos nsec ns usec us millis msec ms seconds second secs sec s minutes minute mins min m hours "
                     "hour hrs hr h days day d weeks week wks wk w months month M years year yrs yr y");
    text = trimmed(text);
    if (text == "0") {
        return true;
    }
    do {
        const std::size_t digits = text.find_first_not_of("0123456789.");
        if (digits == 0 || digits == std::string_view::npos) {
            return false;
        }
        text = trimmed(text.substr(digits));
        const std::string_view unit = text.substr(0, text.find_first_of("0123456789 "));
        if (std::ranges::find(units, unit) == units.end()) {
            return false;
        }
        text = trimmed(text.substr(unit.size()));
    } while (!text.empty());
    return true;
}

std::optional<std::string> readWholeNumber(const PropertySpec& spec, std::string_view text, Dialect dialect)
{
    const std::optional<std::int64_t> number = parseSignedNumber(text);
    const bool narrow = dialect == Dialect::Spark && spec.type == PropertyType::Integer;
    if (!number || (spec.minimum && *number < *spec.minimum) ||
        (narrow && *number > std::numeric_limits<std::int32_t>::max())) {
        return std::nullopt;
    }
    return std::to_string(*number);
}

std::optional<std::string> matchChoice(const std::vector<std::string>& choices, std::string_view text, bool anyCase)
{
    const auto found = std::ranges::find_if(choices, [&](const std::string& choice) {
        return anyCase ? equalsIgnoringCase(choice, text) : choice == text;
    });
    return found == choices.end() ? std::nullopt : std::optional(*found);
}

std::optional<std::string> readChoice(const PropertySpec& spec, std::string_view text, Dialect dialect)
{
    if (spec.name == "delta.parquet.format.version") {
        const std::vector<std::string_view> parts = split(text, '.');
        if (parts.size() == 3 && parts[0] == "2" && isDigitRun(parts[1]) && isDigitRun(parts[2])) {
            return std::string(text);
        }
    }
    if (dialect == Dialect::Spark) {
        return matchChoice(spec.allowed, text, spec.anyCaseInSpark);
    }
    auto choice = matchChoice(spec.allowed, text, spec.anyCaseInRust);
    return choice ? choice : matchChoice(spec.alsoInRust, text, false);
}

bool isChoiceList(const PropertySpec& spec, std::string_view text)
{
    const std::vector<std::string_view> items = split(text, ',');
    return text.empty() || std::ranges::all_of(items, [&](std::string_view item) {
               return matchChoice(spec.allowed, item, false) && std::ranges::count(items, item) == 1;
           });
}

bool isFractionText(std::string_view text)
{
    double number = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && stop == text.data() + text.size();
}

/// Databricks' sizes, such as "100mb", count in powers of 1,024.
std::optional<std::string> spellByteSize(std::string_view text)
{
    const std::size_t digits = std::min(text.find_first_not_of(decimalDigits), text.size());
    const auto count = parseInteger<std::uint32_t>(text.substr(0, digits));
    const std::string unit = toLower(trimmed(text.substr(digits)));
    const std::size_t power = unit.empty() ? std::string_view::npos : std::string_view("kmg").find(unit[0]);
    if (!count || power == std::string_view::npos ||
        (unit.size() > 1 && unit.substr(1) != "b" && unit.substr(1) != "ib")) {
        return std::nullopt;
    }
    return std::to_string(std::uint64_t{*count} << (10 * (power + 1)));
}

std::optional<std::string> plainMeaning(const PropertySpec& spec, std::string_view text)
{
    if (spec.type == PropertyType::Choice) {
        return matchChoice(spec.allowed, text, true);
    }
    if (spec.type == PropertyType::ChoiceList) {
        return toLower(replaceAll(text, " ", ""));
    }
    if (spec.name == "delta.targetFileSize" && !isDigitRun(text)) {
        return spellByteSize(text);
    }
    return readValue(spec, text, Dialect::Spark);
}

} // namespace

std::optional<std::int64_t> readInterval(std::string_view text, Dialect dialect)
{
    const auto micros = dialect == Dialect::Spark ? readSparkInterval(text) : readRustInterval(text);
    return micros && *micros >= 0 ? micros : std::nullopt;
}

std::optional<std::string> readValue(const PropertySpec& spec, std::string_view text, Dialect dialect)
{
    const auto keptIf = [&](bool valid) { return valid ? std::optional(std::string(text)) : std::nullopt; };
    switch (spec.type) {
    case PropertyType::Boolean:
        return matchChoice({"true", "false"}, text, dialect == Dialect::Spark);
    case PropertyType::Integer:
    case PropertyType::Long:
        return readWholeNumber(spec, text, dialect);
    case PropertyType::Fraction:
        return keptIf(isFractionText(text));
    case PropertyType::Interval: {
        const std::optional<std::int64_t> micros = readInterval(text, dialect);
        return micros ? std::optional(spellInterval(*micros)) : std::nullopt;
    }
    case PropertyType::Duration:
        return keptIf(isHumanDuration(text));
    case PropertyType::Choice:
        return readChoice(spec, text, dialect);
    case PropertyType::ChoiceList:
        return keptIf(isChoiceList(spec, text));
    default:
        return keptIf(true);
    }
}

std::optional<std::string> readDeltaProperty(const Properties& properties, std::string_view key, Dialect dialect)
{
    const PropertySpec* spec = findProperty(deltaProperties(), key);
    const auto stored = properties.find(key);
    if (!spec) {
        return std::nullopt;
    }
    return stored == properties.end() ? spec->defaultValue : readValue(*spec, stored->second, dialect);
}

ValueVerdict judgeValue(const PropertySpec& spec, std::string_view text)
{
    std::vector<std::optional<std::string>> readings;
    for (const Dialect dialect : {Dialect::Spark, Dialect::Rust}) {
        if (spec.isReadIn(dialect)) {
            readings.push_back(readValue(spec, text, dialect));
        }
    }
    if (readings.empty()) {
        return ValueVerdict::Portable;
    }
    if (readings.front() != readings.back()) {
        return ValueVerdict::Disputed;
    }
    return readings.front() ? ValueVerdict::Portable : ValueVerdict::Unusable;
}

std::optional<std::string> portableSpelling(const PropertySpec& spec, std::string_view text)
{
    std::optional<std::string> meant = plainMeaning(spec, trimmed(text));
    return meant && judgeValue(spec, *meant) == ValueVerdict::Portable ? meant : std::nullopt;
}

std::string describeExpected(const PropertySpec& spec)
{
    switch (spec.type) {
    case PropertyType::Boolean:
        return "true or false";
    case PropertyType::Integer:
        return fmt::format("a whole number from {} to 2147483647", spec.minimum.value_or(0));
    case PropertyType::Long:
        return spec.minimum ? fmt::format("a whole number from {} up", *spec.minimum) : "a whole number";
    case PropertyType::Fraction:
        return "a number such as 0.1";
    case PropertyType::Interval:
        return "an interval with one unit, no larger than weeks, such as \"interval 7 days\"";
    case PropertyType::Duration:
        return "a duration such as \"14days\"";
    case PropertyType::Choice:
        return (spec.allowed.size() > 1 ? "one of " : "") + join(spec.allowed, ", ");
    case PropertyType::ChoiceList:
        return "a list of " + listInWords(spec.allowed) + ", with commas and without spaces or repeats";
    default:
        return std::string(propertyTypeTitle(spec.type));
    }
}

std::string quoteValue(std::string_view text)
{
    constexpr std::size_t longest = 60;
    if (text.size() <= longest) {
        return '"' + printable(text) + '"';
    }
    return '"' + printable(text.substr(0, validUtf8Length(text.substr(0, longest)))) + "…\"";
}

} // namespace tablewright
