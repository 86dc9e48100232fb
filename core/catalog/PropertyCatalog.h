// SPDX-License-Identifier: MIT
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Delta's table properties and Lance's config keys, from resources/catalog. Immutable, so any thread may ask.
namespace tablewright {

using Properties = std::map<std::string, std::string, std::less<>>;

/// Nothing where the property is not set.
std::optional<std::string> valueAmong(const Properties& properties, std::string_view key);

inline constexpr std::string_view randomizePrefixesKey = "delta.randomizeFilePrefixes";
inline constexpr std::string_view prefixLengthKey = "delta.randomPrefixLength";
inline constexpr std::string_view columnMappingKey = "delta.columnMapping.mode";
inline constexpr std::string_view logRetentionKey = "delta.logRetentionDuration";
inline constexpr std::string_view fileRetentionKey = "delta.deletedFileRetentionDuration";

enum class PropertyType {
    Text,
    Boolean,
    Integer, ///< 32 bits in Delta-Spark.
    Long,
    Fraction,
    Interval, ///< Delta's "interval 7 days".
    Duration, ///< Lance's "14days".
    Choice,
    ChoiceList,
    ColumnList,
    Json
};

/// For people: "boolean", "whole number".
std::string_view propertyTypeTitle(PropertyType type);

/// What one writer does with a property.
enum class Support { Honours, ParsesOnly, Ignores, RejectsKey, CannotWrite, ProtocolOnly, ByVersion, Unverified };

/// To follow a writer's name: "honours it".
std::string_view describeSupport(Support support);

/// What the protocol must have once a property is switched on.
struct FeatureNeed {
    std::vector<std::string> features; ///< The property's own, then those that it builds on.
    bool readerFeature = false;
    int readerVersion = 1;
    int writerVersion = 1;
};

/// The two families of parsers: Delta-Spark's, and the strict one of the kernel, delta-rs and Lance.
enum class Dialect { Spark, Rust };

struct PropertySpec {
    std::string name; ///< It ends in a dot for a family such as delta.constraints.
    PropertyType type = PropertyType::Text;
    std::vector<std::string> allowed;
    std::vector<std::string> alsoInRust; ///< Choices that Delta-Spark refuses.
    bool anyCaseInSpark = false;
    bool anyCaseInRust = false;
    std::optional<std::int64_t> minimum;
    std::optional<std::string> defaultValue;
    std::optional<FeatureNeed> need;
    bool managed = false; ///< Writers maintain it; it is not for people to set.
    bool deprecated = false;
    std::vector<std::pair<std::string, Support>> writers;
    std::string meaning;
    std::string note;

    bool isFamily() const { return name.ends_with('.'); }
    Support supportIn(std::string_view writer) const;
    /// Whether any writer of the dialect parses the value.
    bool isReadIn(Dialect dialect) const;
};

const std::vector<PropertySpec>& deltaProperties();
const std::vector<PropertySpec>& lanceConfigKeys();
/// By the exact key or its family, among `specs`; null for any other key.
const PropertySpec* findProperty(const std::vector<PropertySpec>& specs, std::string_view key);

/// One sentence for each known Delta property whose value no writer can use.
std::vector<std::string> describeInvalidDeltaProperties(const Properties& properties);

} // namespace tablewright
