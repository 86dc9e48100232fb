// SPDX-License-Identifier: MIT
#pragma once

#include "engines/writing/Timestamp.h"
#include "tables/Table.h"

namespace tablewright {

/// One partition column's value, before a writer has spelled it.
struct PartitionValue {
    enum class Type {
        Null,
        String,
        Binary,
        Exact, ///< An integer, a boolean or a date, which all writers spell alike.
        Decimal,
        Float,
        Double,
        Timestamp,
        TimestampNtz
    };

    Type type = Type::Null;
    std::string text; ///< The bytes, or the usual spelling of an exact value or a decimal.
    double number = 0;
    Timestamp time;

    /// Throws an Error that names the column where the text is no value of its type.
    static PartitionValue parse(const Column& column, const std::optional<std::string>& text);

    /// A float or a double as Java prints it: "1.0", "1.0E-4", "Infinity".
    std::string javaNumber() const;
    /// As Rust prints it: "1", "0.0001", "inf".
    std::string rustNumber() const;
};

/// A plausible value of the column's type, as it would be typed.
std::string exampleValue(const Column& column);

} // namespace tablewright
