// SPDX-License-Identifier: MIT
#pragma once

#include "catalog/KeyCatalog.h"
#include "common/Time.h"

#include <optional>
#include <string>
#include <string_view>

// Option values, read exactly as object_store and Lance read them. Each parser gives nothing for text that they refuse.
namespace tablewright {

/// 1, true, on, yes, y and their opposites, in any letter case and without spaces.
std::optional<bool> parseOptionBoolean(std::string_view text);
/// Digits, with an optional plus sign. A number beyond Millis is clamped.
std::optional<Millis> parseOptionNumber(std::string_view text);
/// "30s", "1m 30s", "45 seconds"; never a bare number other than 0. Rounded down to milliseconds.
std::optional<Millis> parseOptionDuration(std::string_view text);

/// Whether it makes no difference to the library which of two values a setting gets.
bool meanTheSame(const KeySpec& spec, std::string_view a, std::string_view b);

/// What an Azure shared access signature says about itself. None of it is secret.
struct SasFacts {
    bool wellFormed = false; ///< A query of name=value pairs, one of which is the signature.
    std::string permissions;
    std::optional<Millis> startsAt;
    std::optional<Millis> expiresAt; ///< Absent where a stored policy sets it.
};

SasFacts readSas(std::string_view token);

/// What a Google service account key changes about the connection.
struct ServiceAccountFacts {
    bool isJsonObject = false;
    std::string missingField; ///< The first one that object_store needs and does not find.
    std::optional<std::string> baseUrl;
    bool oauthDisabled = false;
};

ServiceAccountFacts readServiceAccount(std::string_view key);

} // namespace tablewright
