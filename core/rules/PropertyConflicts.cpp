// SPDX-License-Identifier: MIT
#include "catalog/PropertyValue.h"
#include "common/Text.h"
#include "rules/PropertyRules.h"
#include "tables/PropertyFacts.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tablewright {
namespace {

constexpr std::string_view deletionVectorsKey = "delta.enableDeletionVectors";
constexpr std::string_view rowTrackingKey = "delta.enableRowTracking";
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

/// As Delta-Spark, the most lenient reader, sees it.
bool isSwitchedOn(const Properties& properties, std::string_view key)
{
    const auto value = properties.contains(key) ? readDeltaProperty(properties, key, Dialect::Spark) : std::nullopt;
    return value && *value != "false" && *value != "none" && *value != "classic";
}

Finding exclusionFinding(const PropertyPair& pair)
{
    return propertyFinding(Severity::Warning, {std::string(pair.first), std::string(pair.second)},
                           fmt::format("{} conflicts with {}", pair.first, pair.second),
                           fmt::format("{}. Switch off {} or {}.", pair.reason, pair.first, pair.second));
}

Finding dependencyFinding(const PropertyPair& pair)
{
    return propertyFinding(
        Severity::Warning, {std::string(pair.first), std::string(pair.second)},
        fmt::format("{} needs {}", pair.first, pair.second),
        fmt::format("{}, so Delta-Spark refuses this state. Switch on {}.", pair.reason, pair.second));
}

void checkUniversalFormats(const Properties& properties, std::vector<Finding>& findings)
{
    const std::string formats = readDeltaProperty(properties, universalFormatsKey, Dialect::Spark).value_or("");
    const auto isOn = [&](std::string_view key) { return isSwitchedOn(properties, key); };
    if (contains(formats, "hudi") && isOn(deletionVectorsKey)) {
        findings.push_back(exclusionFinding(
            {universalFormatsKey, deletionVectorsKey, "Delta-Spark refuses Hudi metadata beside deletion vectors"}));
    }
    if (contains(formats, "iceberg") && std::ranges::none_of(icebergKeys, isOn)) {
        findings.push_back(dependencyFinding(
            {universalFormatsKey, icebergKeys[1], "Iceberg metadata needs an Iceberg compatibility version"}));
    }
}

void checkRetentions(const Inputs& inputs, const Properties& properties, std::vector<Finding>& findings)
{
    const auto log = readDeltaProperty(properties, logRetentionKey, Dialect::Spark);
    const auto files = readDeltaProperty(properties, fileRetentionKey, Dialect::Spark);
    if (!log || !files || readInterval(*log, Dialect::Spark) >= readInterval(*files, Dialect::Spark)) {
        return;
    }
    const bool bothSet = properties.contains(logRetentionKey) && properties.contains(fileRetentionKey);
    const bool edited =
        inputs.propertyEdits.contains(logRetentionKey) || inputs.propertyEdits.contains(fileRetentionKey);
    findings.push_back(propertyFinding(
        bothSet || edited ? Severity::Warning : Severity::Note,
        {std::string(logRetentionKey), std::string(fileRetentionKey)},
        "The log is kept for less time than deleted files",
        fmt::format("{} is {}, but {} is {}. Current Delta-Spark refuses to set this pair, and files are kept for "
                    "versions that the log no longer has. Keep the log at least as long as the files.",
                    logRetentionKey, *log, fileRetentionKey, *files)));
}

void checkCleanupPolicy(const Properties& properties, std::vector<Finding>& findings)
{
    std::vector<std::string> keys{"lance.auto_cleanup.interval"};
    for (const auto& [key, value] : properties) {
        if (key.starts_with("lance.auto_cleanup.policy") || key.starts_with("lance.auto_cleanup.keep_one.")) {
            keys.push_back(key);
        }
    }
    if (keys.size() > 1 && properties.contains(keys[0])) {
        findings.push_back(
            propertyFinding(Severity::Warning, keys, "Two kinds of automatic cleanup are configured",
                            fmt::format("Lance does not allow {} beside {}. Remove one of them.", keys[0], keys[1])));
    }
}

std::string describeUpgrade(const FeatureNeed& need, bool pending)
{
    const std::string& feature = need.features.front();
    const bool byDeltaRs = feature == "changeDataFeed" || feature == "deletionVectors";
    if (!pending) {
        return "Writers disagree on whether it applies. Set it again with Delta-Spark, which upgrades the protocol, "
               "or remove it.";
    }
    return fmt::format("{} Clients without the feature can then no longer {} the table.",
                       byDeltaRs ? "Delta-Spark and deltalake upgrade the protocol when they apply this edit."
                                 : "Apply this edit with Delta-Spark, which upgrades the protocol; deltalake does not.",
                       need.readerFeature ? "read" : "write");
}

/// Why writers refuse to change `key` on this existing table; empty if they do not.
std::string reasonForRefusal(const Table& table, const Properties& edited, const std::string& key)
{
    const PropertySpec* spec = specOfProperty(table.format, key);
    if (spec && spec->managed) {
        return spec->isFamily() ? "Constraints are added and dropped with ALTER TABLE, which checks the existing rows"
                                : "Writers maintain it themselves, and changing it by hand can damage the table";
    }
    const auto before = readDeltaProperty(table.properties, key, Dialect::Spark);
    const auto after = readDeltaProperty(edited, key, Dialect::Spark);
    if (table.format != Format::Delta || before == after) {
        return {};
    }
    if (key == columnMappingKey && (after == "id" || (before == "id" && after == "name"))) {
        return "Mapping by id can be chosen only when a table is created, and can change only to none";
    }
    if (key == icebergKeys[2] && before == "true") {
        return "Delta-Spark does not let it be switched off again";
    }
    if (key == "delta.enableInCommitTimestamps" && hasFeature(table, "catalogManaged")) {
        return "A catalog-managed table depends on it";
    }
    return {};
}

} // namespace

void checkPropertyFeatures(const RuleContext& context, std::vector<Finding>& findings)
{
    const Inputs& inputs = context.resolution.inputs();
    const Table& table = *inputs.table;
    const Properties properties = inputs.properties();
    for (const auto& [key, value] : properties) {
        const PropertySpec* spec = specOfProperty(table.format, key);
        if (!spec || !spec->need || !isSwitchedOn(properties, key) || meetsNeed(table, *spec->need)) {
            continue;
        }
        const std::string& feature = spec->need->features.front();
        findings.push_back(
            propertyFinding(Severity::Warning, {key}, fmt::format("{} needs the {} feature", key, feature),
                            fmt::format("{} is on, but the table's protocol (reader {}, writer {}) lacks {}. {}", key,
                                        table.protocol.minReaderVersion, table.protocol.minWriterVersion, feature,
                                        describeUpgrade(*spec->need, inputs.propertyEdits.contains(key)))));
    }
}

void checkPropertyConflicts(const RuleContext& context, std::vector<Finding>& findings)
{
    const Inputs& inputs = context.resolution.inputs();
    const Properties properties = inputs.properties();
    if (inputs.table->format == Format::Lance) {
        checkCleanupPolicy(properties, findings);
        return;
    }
    for (const PropertyPair& pair : exclusiveProperties) {
        if (isSwitchedOn(properties, pair.first) && isSwitchedOn(properties, pair.second)) {
            findings.push_back(exclusionFinding(pair));
        }
    }
    for (const PropertyPair& pair : dependentProperties) {
        if (isSwitchedOn(properties, pair.first) && !isSwitchedOn(properties, pair.second)) {
            findings.push_back(dependencyFinding(pair));
        }
    }
    checkUniversalFormats(properties, findings);
    checkRetentions(inputs, properties, findings);
}

void checkPropertyEdits(const RuleContext& context, std::vector<Finding>& findings)
{
    const Inputs& inputs = context.resolution.inputs();
    if (inputs.table->isNew) {
        return;
    }
    const Properties edited = inputs.properties();
    for (const auto& [key, value] : inputs.propertyEdits) {
        const bool changes = value != valueAmong(inputs.table->properties, key);
        if (const std::string reason = changes ? reasonForRefusal(*inputs.table, edited, key) : ""; !reason.empty()) {
            findings.push_back(propertyFinding(Severity::Warning, {key}, key + " cannot be changed this way",
                                               reason + ". Undo this edit."));
        }
    }
}

} // namespace tablewright
