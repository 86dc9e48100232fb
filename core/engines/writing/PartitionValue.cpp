// SPDX-License-Identifier: MIT
#include "engines/writing/PartitionValue.h"

#include "common/Encoding.h"
#include "common/Error.h"
#include "common/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace tablewright {
namespace {

using PartitionType = PartitionValue::Type;
using ParsedPartition = std::optional<PartitionValue>;

/// "decimal" for "DECIMAL(10,2)".
std::string bareTypeName(const Column& column)
{
    return toLower(trimmed(std::string_view(column.type).substr(0, column.type.find('('))));
}

/// 0 for a type that is no integer.
unsigned integerWidth(std::string_view type)
{
    if (type == "byte" || type == "tinyint") {
        return 8;
    }
    if (type == "short" || type == "smallint") {
        return 16;
    }
    if (type == "integer" || type == "int") {
        return 32;
    }
    return type == "long" || type == "bigint" ? 64 : 0;
}

bool isStringType(std::string_view type)
{
    return type == "string" || type == "varchar" || type == "char";
}

std::string_view withoutPlus(std::string_view text)
{
    return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

ParsedPartition parseIntegerPartition(std::string_view text, unsigned width)
{
    const auto largest = static_cast<std::int64_t>((std::uint64_t{1} << (width - 1)) - 1);
    const auto number = parseInteger<std::int64_t>(withoutPlus(text));
    if (!number || *number > largest || *number < -largest - 1) {
        return std::nullopt;
    }
    return PartitionValue{PartitionType::Exact, std::to_string(*number)};
}

template <typename Real>
ParsedPartition parseRealPartition(std::string_view text, PartitionType type)
{
    text = withoutPlus(text);
    Real number = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || stop != text.data() + text.size()) {
        return std::nullopt;
    }
    return PartitionValue{type, {}, number};
}

/// The precision and the scale; Spark's are 10 and 0 where the type names none.
std::pair<int, int> decimalShape(const Column& column)
{
    const std::size_t open = column.type.find('(');
    if (open == std::string::npos) {
        return {10, 0};
    }
    const std::string inside = column.type.substr(open + 1, column.type.find(')') - open - 1);
    const std::vector<std::string_view> parts = split(inside, ',');
    const int precision = parseInteger<int>(trimmed(parts[0])).value_or(0);
    const int scale = parts.size() > 1 ? parseInteger<int>(trimmed(parts[1])).value_or(-1) : 0;
    if (precision < 1 || precision > 38 || scale < 0 || scale > precision) {
        throw Error(fmt::format("column {}: {} is no decimal type", printable(column.name), printable(column.type)));
    }
    return {precision, scale};
}

/// Exact: a value that would need rounding is refused.
ParsedPartition parseDecimalPartition(std::string_view text, int precision, int scale)
{
    const bool negative = text.starts_with('-');
    text = negative ? text.substr(1) : withoutPlus(text);
    const std::size_t mark = text.find_first_of("eE");
    const auto exponent = mark == std::string_view::npos
                              ? std::optional<std::int16_t>(0)
                              : parseInteger<std::int16_t>(withoutPlus(text.substr(mark + 1)));
    const std::vector<std::string_view> parts = split(text.substr(0, mark), '.');
    const std::string_view fraction = parts.size() == 2 ? parts[1] : "";
    std::string digits = std::string(parts[0]) + std::string(fraction);
    if (!exponent || parts.size() > 2 || digits.empty() ||
        digits.find_first_not_of("0123456789") != std::string::npos) {
        return std::nullopt;
    }

    const std::int64_t length = std::ssize(digits) + scale + *exponent - std::ssize(fraction);
    const auto unscaledLength = static_cast<std::size_t>(std::max<std::int64_t>(length, 0));
    if (digits.find_first_not_of('0', unscaledLength) != std::string::npos) {
        return std::nullopt;
    }
    digits.resize(unscaledLength, '0');
    digits.erase(0, digits.find_first_not_of('0'));
    if (std::ssize(digits) > precision) {
        return std::nullopt;
    }

    const std::string sign = negative && !digits.empty() ? "-" : "";
    digits = fmt::format("{:0>{}}", digits, scale + 1);
    if (scale > 0) {
        digits.insert(digits.end() - scale, '.');
    }
    return PartitionValue{PartitionType::Decimal, sign + digits};
}

ParsedPartition parseTimePartition(std::string_view text, std::string_view type)
{
    const std::optional<Timestamp> time = Timestamp::parse(text);
    if (!time || (type == "date" && contains(text, ":"))) {
        return std::nullopt;
    }
    if (type == "date") {
        return PartitionValue{PartitionType::Exact, time->date()};
    }
    return PartitionValue{type == "timestamp" ? PartitionType::Timestamp : PartitionType::TimestampNtz, {}, 0, *time};
}

ParsedPartition parseScalarPartition(const Column& column, std::string_view text)
{
    const std::string type = bareTypeName(column);
    if (const unsigned width = integerWidth(type)) {
        return parseIntegerPartition(text, width);
    }
    if (type == "boolean") {
        const std::string word = toLower(text);
        return word == "true" || word == "false" ? ParsedPartition({PartitionType::Exact, word}) : std::nullopt;
    }
    if (type == "float") {
        return parseRealPartition<float>(text, PartitionType::Float);
    }
    if (type == "double") {
        return parseRealPartition<double>(text, PartitionType::Double);
    }
    if (type == "decimal") {
        const auto [precision, scale] = decimalShape(column);
        return parseDecimalPartition(text, precision, scale);
    }
    if (type == "date" || type == "timestamp" || type == "timestamp_ntz") {
        return parseTimePartition(text, type);
    }
    throw Error(fmt::format("column {}: a table cannot be partitioned by the type {}", printable(column.name),
                            printable(column.type)));
}

/// The fewest digits that identify a finite number, and the power of ten of the first.
struct ShortestDigits {
    std::string sign;
    std::string digits;
    int exponent = 0;

    explicit ShortestDigits(const PartitionValue& value) : sign(std::signbit(value.number) ? "-" : "")
    {
        std::array<char, 32> buffer{};
        const double size = std::fabs(value.number);
        const auto print = [&](auto real) {
            return std::to_chars(buffer.data(), buffer.data() + buffer.size(), real, std::chars_format::scientific).ptr;
        };
        const char* end = value.type == PartitionType::Float ? print(static_cast<float>(size)) : print(size);
        const std::vector<std::string_view> parts = split({buffer.data(), end}, 'e');
        digits = replaceAll(parts[0], ".", "");
        exponent = parseInteger<int>(withoutPlus(parts[1])).value_or(0);
    }

    std::string plain() const
    {
        if (exponent < 0) {
            return sign + "0." + std::string(static_cast<std::size_t>(-exponent - 1), '0') + digits;
        }
        const std::size_t whole = static_cast<std::size_t>(exponent) + 1;
        return sign + (digits.size() > whole ? digits.substr(0, whole) + '.' + digits.substr(whole)
                                             : fmt::format("{:0<{}}", digits, whole));
    }
};

std::string spellNonFinite(double number, std::string_view infinity)
{
    return std::isnan(number) ? "NaN" : fmt::format("{}{}", number < 0 ? "-" : "", infinity);
}

} // namespace

PartitionValue PartitionValue::parse(const Column& column, const std::optional<std::string>& text)
{
    const std::string type = bareTypeName(column);
    ParsedPartition value;
    if (text && type == "binary") {
        value = {Type::Binary, *text};
    } else if (text && isStringType(type)) {
        value = validUtf8Length(*text) == text->size() ? ParsedPartition({Type::String, *text}) : std::nullopt;
    } else if (!text || text->empty()) {
        value = PartitionValue();
    } else {
        value = parseScalarPartition(column, trimmed(*text));
    }
    if (!value) {
        throw Error(fmt::format("column {}: \"{}\" is no {} value; one would be {}", printable(column.name),
                                printable(*text), printable(column.type), exampleValue(column)));
    }
    return *value;
}

std::string PartitionValue::javaNumber() const
{
    if (!std::isfinite(number)) {
        return spellNonFinite(number, "Infinity");
    }
    const ShortestDigits shortest(*this);
    if (shortest.exponent >= -3 && shortest.exponent < 7) {
        const std::string plain = shortest.plain();
        return contains(plain, ".") ? plain : plain + ".0";
    }
    return fmt::format("{}{}.{:0<1}E{}", shortest.sign, shortest.digits[0], shortest.digits.substr(1),
                       shortest.exponent);
}

std::string PartitionValue::rustNumber() const
{
    return std::isfinite(number) ? ShortestDigits(*this).plain() : spellNonFinite(number, "inf");
}

std::string exampleValue(const Column& column)
{
    const std::string type = bareTypeName(column);
    if (integerWidth(type) > 0) {
        return "42";
    }
    if (type == "decimal") {
        const auto [precision, scale] = decimalShape(column);
        return precision > scale ? "7" : "0.5";
    }
    if (type == "float" || type == "double") {
        return "1.5";
    }
    if (type.starts_with("timestamp")) {
        return "2026-01-31 12:30:00";
    }
    if (type == "date") {
        return "2026-01-31";
    }
    return type == "boolean" ? "true" : "sample";
}

} // namespace tablewright
