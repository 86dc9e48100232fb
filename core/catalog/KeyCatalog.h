// SPDX-License-Identifier: MIT
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Providers and their settings. Which of them an engine reads is asked in engines/Engine.h.
namespace tablewright {

enum class Provider { Local, S3, Azure, Gcs, Oss, Cos, Tos, HuggingFace, GooseFs, Unknown };

/// By the URI's scheme, whichever engine accepts it.
Provider providerOf(std::string_view uri);
/// In JSON: "s3", "azure", "gcs", "local".
std::string_view providerName(Provider provider);
/// For people: "S3", "Azure", "GCS", "Local".
std::string_view providerTitle(Provider provider);
/// S3, Azure and GCS, which every engine reaches with a client of its own.
inline bool isMajorCloud(Provider provider)
{
    return provider == Provider::S3 || provider == Provider::Azure || provider == Provider::Gcs;
}

enum class ValueType { Text, Boolean, Unsigned, Float, Duration, Url, Path, Base64, Json, Choice };

/// One setting, with all its spellings.
struct KeySpec {
    std::string name; ///< The canonical spelling.
    std::vector<std::string> aliases;
    std::optional<Provider> provider; ///< Nothing for a key that several providers share, such as timeout.
    ValueType type = ValueType::Text;
    std::vector<std::string> allowed; ///< For a Choice; for a Boolean, what it takes beside true and false.
    std::optional<std::string> defaultValue;
    bool secret = false;
    std::string meaning;

    std::string role;          ///< What object_store calls the setting; the name itself but for Spark's keys.
    bool client = false;       ///< An HTTP client key, which is also read after "aws_", "azure_" or "google_".
    bool prefixed = true;      ///< False where an old version reads a client key only without that prefix.
    bool exactCase = false;    ///< The key is not matched in other letter cases.
    bool ordered = false;      ///< The name beats the aliases, in their order; otherwise spellings race.
    bool anyCaseValue = false; ///< For a Choice.
    bool tolerant = false;     ///< A bad value counts as the default; otherwise it is an error.
    bool required = false;
    std::string unused; ///< Why the engine accepts the key and does nothing with it; empty if it has an effect.
    std::string onlyIn; ///< The front end that reads it, where the engine by itself does not.
    std::vector<std::string> variables;   ///< Fill it, the first winning. Without any, the provider's rule applies.
    std::vector<std::string> overriding;  ///< Variables that replace the map's value, the last winning.
    std::vector<std::string> vendedOrder; ///< The spellings that a vended credential is read from, the first winning.

    /// Whether it stands for all keys that start alike, as headers.* does.
    bool isFamily() const { return name.ends_with('*'); }
};

/// The settings of a provider that any library reads in any version.
std::vector<const KeySpec*> everyKey(Provider provider);
/// The providers that have keys of their own.
const std::vector<Provider>& keyedProviders();
/// The spelling that reaches this setting in stores of one provider only: "aws_timeout", "aws_endpoint".
std::string providerSpelling(const KeySpec& spec, Provider provider);

} // namespace tablewright
