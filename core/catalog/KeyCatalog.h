// SPDX-License-Identifier: MIT
#pragma once

#include "catalog/Engine.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The storage option keys that each engine reads, from resources/catalog. Immutable, so any thread may ask.
namespace tablewright {

enum class Provider { Local, S3, Azure, Gcs, Oss, Cos, Tos, HuggingFace, GooseFs, Unknown };

/// By the URI's scheme, whichever engine accepts it.
Provider providerOf(std::string_view uri);
/// In JSON: "s3", "azure", "gcs", "local".
std::string_view providerName(Provider provider);
/// For people: "S3", "Azure", "GCS", "Local".
std::string_view providerTitle(Provider provider);

enum class ValueType { Text, Boolean, Unsigned, Float, Duration, Url, Path, Base64, Json, Choice };

/// One setting, with all its spellings.
struct KeySpec {
    std::string name; ///< The canonical spelling.
    std::vector<std::string> aliases;
    std::optional<Provider> provider; ///< Nothing for a key that several providers share, such as timeout.
    ValueType type = ValueType::Text;
    std::vector<std::string> allowed; ///< For a Choice.
    std::optional<std::string> defaultValue;
    bool secret = false;
    std::string meaning;
};

/// The setting that an unscoped `name` reaches in a store of this provider, or null if the store ignores it.
const KeySpec* findKey(const Engine& engine, Provider provider, std::string_view name);
/// Every setting that a store of this provider reads.
std::vector<const KeySpec*> keysOf(const Engine& engine, Provider provider);

} // namespace tablewright
