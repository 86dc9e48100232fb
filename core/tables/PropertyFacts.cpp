// SPDX-License-Identifier: MIT
#include "tables/PropertyFacts.h"

#include "catalog/PropertyValue.h"
#include "common/Text.h"

#include <algorithm>
#include <array>

namespace tablewright {
namespace {

constexpr std::string_view symlinkManifestKey = "delta.compatibility.symlinkFormatManifest.enabled";
constexpr std::string_view universalFormatsKey = "delta.universalFormat.enabledFormats";
constexpr std::array<std::string_view, 3> icebergKeys{"delta.enableIcebergCompatV1", "delta.enableIcebergCompatV2",
                                                      "delta.enableIcebergCompatV3"};

struct PropertyPair {
    std::string_view first;
    std::string_view second;
    std::string_view reason;
};

constexpr std::string_view oneIcebergVersion = "Only one Iceberg compatibility version may be on";
constexpr std::string_view noIcebergVectors = "Iceberg v2 has nothing like deletion vectors";
constexpr std::array<PropertyPair, 8> exclusiveProperties{{
    {columnMappingKey, symlinkManifestKey, "Manifests cannot be generated for a table with column mapping"},
    {deletionVectorsKey, symlinkManifestKey, "Generating manifests fails once a file has a deletion vector"},
    {deletionVectorsKey, icebergKeys[0], noIcebergVectors},
    {deletionVectorsKey, icebergKeys[1], noIcebergVectors},
    {rowTrackingKey, "delta.rowTrackingSuspended", "Row tracking cannot be both on and suspended"},
    {icebergKeys[0], icebergKeys[1], oneIcebergVersion},
    {icebergKeys[0], icebergKeys[2], oneIcebergVersion},
    {icebergKeys[1], icebergKeys[2], oneIcebergVersion},
}};

constexpr std::string_view icebergNeedsMapping = "Iceberg compatibility needs column mapping";
constexpr std::array<PropertyPair, 4> dependentProperties{{
    {icebergKeys[0], columnMappingKey, icebergNeedsMapping},
    {icebergKeys[1], columnMappingKey, icebergNeedsMapping},
    {icebergKeys[2], columnMappingKey, icebergNeedsMapping},
    {icebergKeys[2], rowTrackingKey, "Version 3 of Iceberg compatibility needs row tracking"},
}};

/// The top-level names in a list such as "id, `odd, name`.city".
std::vector<std::string> topLevelColumns(std::string_view list)
{
    std::vector<std::string> names(1);
    bool quoted = false;
    bool nested = false;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const char c = list[i];
        const bool doubled = quoted && list.substr(i).starts_with("``");
        if (c == '`' && !doubled) {
            quoted = !quoted;
        } else if (!quoted && c == ',') {
            names.emplace_back();
            nested = false;
        } else if (!quoted && c == '.') {
            nested = true;
        } else if (!nested && (quoted || c != ' ')) {
            names.back() += c;
        }
        i += doubled ? 1 : 0;
    }
    return names;
}

bool namesFeature(const std::vector<std::string>& features, std::string_view feature)
{
    return std::ranges::any_of(features, [&](std::string_view each) {
        return each.starts_with(feature) && (each == feature || each.substr(feature.size()) == "-preview");
    });
}

} // namespace

const std::vector<PropertySpec>& propertySpecs(Format format)
{
    return format == Format::Delta ? deltaProperties() : lanceConfigKeys();
}

const PropertySpec* specOfProperty(Format format, std::string_view key)
{
    return key.starts_with(formatName(format)) ? findProperty(propertySpecs(format), key) : nullptr;
}

bool hasFeature(const Table& table, std::string_view feature)
{
    return namesFeature(table.protocol.writerFeatures, feature);
}

bool meetsNeed(const Table& table, const FeatureNeed& need)
{
    const Protocol& protocol = table.protocol;
    const std::string& feature = need.features.front();
    const bool forWriters = protocol.minWriterVersion >= featureWriterVersion
                                ? hasFeature(table, feature)
                                : protocol.minWriterVersion >= need.writerVersion;
    const bool forReaders = protocol.minReaderVersion >= featureReaderVersion
                                ? namesFeature(protocol.readerFeatures, feature)
                                : protocol.minReaderVersion >= need.readerVersion;
    return table.isNew || (forWriters && (forReaders || !need.readerFeature));
}

bool isSwitchedOn(const Properties& properties, std::string_view key)
{
    const auto value = properties.contains(key) ? readDeltaProperty(properties, key, Dialect::Spark) : std::nullopt;
    return value && *value != "false" && *value != "none" && *value != "classic";
}

FeatureSet featuresAskedFor(const Properties& properties)
{
    FeatureSet features;
    for (const auto& [key, value] : properties) {
        if (key.starts_with(featurePrefix)) {
            const std::string_view name = std::string_view(key).substr(featurePrefix.size());
            const auto known = std::ranges::find_if(
                deltaFeatures(), [&](const DeltaFeature& each) { return equalsIgnoringCase(each.name, name); });
            features.emplace(known == deltaFeatures().end() ? name : known->name);
        }
    }
    return features;
}

std::vector<PropertyConflict> conflictsAmong(const Properties& properties)
{
    std::vector<PropertyConflict> conflicts;
    const auto isOn = [&](std::string_view key) { return isSwitchedOn(properties, key); };
    const auto add = [&](const PropertyPair& pair, bool needsSecond) {
        conflicts.push_back({std::string(pair.first), std::string(pair.second), pair.reason, needsSecond});
    };
    for (const PropertyPair& pair : exclusiveProperties) {
        if (isOn(pair.first) && isOn(pair.second)) {
            add(pair, false);
        }
    }
    for (const PropertyPair& pair : dependentProperties) {
        if (isOn(pair.first) && !isOn(pair.second)) {
            add(pair, true);
        }
    }
    const std::string formats = readDeltaProperty(properties, universalFormatsKey, Dialect::Spark).value_or("");
    if (contains(formats, "hudi") && isOn(deletionVectorsKey)) {
        add({universalFormatsKey, deletionVectorsKey, "Delta-Spark refuses Hudi metadata beside deletion vectors"},
            false);
    }
    if (contains(formats, "iceberg") && std::ranges::none_of(icebergKeys, isOn)) {
        add({universalFormatsKey, icebergKeys[1], "Iceberg metadata needs an Iceberg compatibility version"}, true);
    }
    return conflicts;
}

bool keepsLogTooBriefly(const Properties& properties)
{
    const auto log = readDeltaProperty(properties, logRetentionKey, Dialect::Spark);
    const auto files = readDeltaProperty(properties, fileRetentionKey, Dialect::Spark);
    return log && files && readInterval(*log, Dialect::Spark) < readInterval(*files, Dialect::Spark);
}

std::vector<std::string> missingStatisticsColumns(const Properties& properties, const std::vector<Column>& columns)
{
    std::vector<std::string> missing = topLevelColumns(valueAmong(properties, statisticsColumnsKey).value_or(""));
    std::erase_if(missing, [&](const std::string& name) {
        return name.empty() || columns.empty() || std::ranges::any_of(columns, [&](const Column& column) {
                   return equalsIgnoringCase(column.name, name);
               });
    });
    return missing;
}

bool isChangeFeedColumn(std::string_view name)
{
    return name == "_change_type" || name == "_commit_version" || name == "_commit_timestamp";
}

void mapColumnsByName(Table& table)
{
    for (Column& column : table.columns) {
        column.physicalName = column.physicalName.empty() ? column.name : column.physicalName;
    }
}

} // namespace tablewright
