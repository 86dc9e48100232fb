// SPDX-License-Identifier: MIT
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tablewright {

/// Milliseconds, since the Unix epoch where it is an instant.
using Millis = std::int64_t;

/// The system clock. Only entry points call it; everything else is handed the time.
Millis currentMillis();
/// "2026-01-31 12:00 UTC".
std::string describeInstant(Millis instant);
/// The largest whole unit: "42 minutes", "3 days".
std::string describeSpan(Millis span);
/// "in 42 minutes" or "3 days ago".
std::string describeRelative(Millis instant, Millis now);
/// An ISO 8601 date, or date and time; UTC where it names no offset.
std::optional<Millis> parseInstant(std::string_view text);

} // namespace tablewright
