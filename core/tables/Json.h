// SPDX-License-Identifier: MIT
#pragma once

#include "common/Encoding.h"

#include <simdjson.h>

#include <optional>
#include <string_view>

// Reading simdjson's documents without exceptions: what is absent, null or of another type is nothing.
namespace tablewright {

using JsonValue = simdjson::simdjson_result<simdjson::dom::element>;

template <typename T>
std::optional<T> jsonAs(const JsonValue& value)
{
    T typed{};
    return value.get(typed) == simdjson::SUCCESS ? std::optional(typed) : std::nullopt;
}

inline std::optional<std::string_view> jsonText(const JsonValue& value)
{
    return jsonAs<std::string_view>(value);
}

/// The result lasts until the parser's next use.
inline JsonValue parseJson(simdjson::dom::parser& parser, std::string_view text)
{
    text = withoutByteOrderMark(text);
    return text.empty() ? JsonValue(simdjson::EMPTY) : parser.parse(text.data(), text.size());
}

} // namespace tablewright
