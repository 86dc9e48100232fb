// SPDX-License-Identifier: MIT
#pragma once

#include "catalog/PropertyCatalog.h"

// What each family of writers makes of a property's text.
namespace tablewright {

/// The value that the dialect reads, in its portable spelling, so that equal meanings are equal texts. Nothing where
/// it cannot use the text: Delta-Spark then fails, and the kernel and delta-rs take the property as unset.
std::optional<std::string> readValue(const PropertySpec& spec, std::string_view text, Dialect dialect);
/// The same for one of Delta's properties; an absent one reads as its default.
std::optional<std::string> readDeltaProperty(const Properties& properties, std::string_view key, Dialect dialect);
/// An interval's length in microseconds.
std::optional<std::int64_t> readInterval(std::string_view text, Dialect dialect);

enum class ValueVerdict {
    Portable, ///< Every writer that reads it reads the same.
    Disputed,
    Unusable
};

ValueVerdict judgeValue(const PropertySpec& spec, std::string_view text);
/// The spelling that all writers read as the text was plainly meant; nothing where that would be a guess.
std::optional<std::string> portableSpelling(const PropertySpec& spec, std::string_view text);

/// To follow "must be": "true or false".
std::string describeExpected(const PropertySpec& spec);
/// In quotes, printable and cut to a length that fits a sentence.
std::string quoteValue(std::string_view text);

} // namespace tablewright
