// SPDX-License-Identifier: MIT
#include "catalog/PropertyValue.h"
#include "common/Text.h"
#include "engines/Access.h"
#include "engines/Edits.h"
#include "engines/Requirements.h"
#include "engines/spark/Spark.h"
#include "tables/PropertyFacts.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

constexpr std::string_view icebergV3Key = "delta.enableIcebergCompatV3";

/// Spark knows its own keys in any letter case.
std::string keyAsSparkStoresIt(const std::string& key)
{
    for (const PropertySpec& spec : deltaProperties()) {
        if (equalsIgnoringCase(spec.isFamily() ? key.substr(0, spec.name.size()) : key, spec.name)) {
            return spec.name + key.substr(spec.name.size());
        }
    }
    return key;
}

std::optional<Refusal> refusalOfSparkValue(const std::string& key, const std::string& value)
{
    const auto refusal = [&](std::string reason) { return Refusal{{key}, std::move(reason), true}; };
    if (!toLower(key).starts_with("delta.")) {
        return std::nullopt;
    }
    const PropertySpec* spec = specOfProperty(Format::Delta, key);
    if (!spec || spec->supportIn("spark") == Support::RejectsKey) {
        return refusal(fmt::format("It does not know {}.", key));
    }
    if (spec->managed) {
        return refusal(spec->isFamily() ? "It adds a constraint only with ALTER TABLE … ADD CONSTRAINT."
                                        : fmt::format("It maintains {} itself.", key));
    }
    if (!readValue(*spec, value, Dialect::Spark)) {
        return refusal(fmt::format("It takes only {} for {}.", describeExpected(*spec), key));
    }
    for (const std::string& feature : featuresAskedFor({{key, value}})) {
        if (!findDeltaFeature(feature) || feature == "clustering" || feature == "catalogManaged") {
            return refusal(
                fmt::format("It cannot add a feature {} to an existing table this way.", printable(feature)));
        }
    }
    return std::nullopt;
}

/// The lowest protocol that has these features and no others.
Protocol leastProtocolWith(const FeatureSet& features)
{
    Protocol listing = protocolListing(features);
    for (int writer = 1; writer < featureWriterVersion && listing.minReaderVersion < featureReaderVersion; ++writer) {
        if (Protocol legacy{listing.minReaderVersion, writer}; featuresOf(legacy) == features) {
            return legacy;
        }
    }
    return listing;
}

/// ALTER TABLE with SET or UNSET TBLPROPERTIES. Afterwards the protocol has the feature of every property that is on,
/// whether or not the statement names it.
class SparkEditor final : public TableEditor {
public:
    explicit SparkEditor(Engine engine) : m_engine(std::move(engine)) {}

    /// It compares the two retentions within one statement, and takes the default for one that is missing.
    PropertyEdits statementOf(const Table& table, PropertyEdits edits) const override
    {
        for (const auto& [edited, partner] :
             {std::pair{logRetentionKey, fileRetentionKey}, {fileRetentionKey, logRetentionKey}}) {
            const auto edit = edits.find(edited);
            if (const auto kept = valueAmong(table.properties, partner); kept && edit != edits.end() && edit->second) {
                edits.emplace(partner, kept);
            }
        }
        return edits;
    }

    std::optional<Refusal> apply(const PropertyEdits& statement, Table& table) const override
    {
        const Properties before = table.properties;
        Properties stated;
        for (const auto& [typed, value] : statement) {
            const std::string key = keyAsSparkStoresIt(typed);
            if (!value) {
                table.properties.erase(key);
            } else if (auto refusal = refusalOfSparkValue(key, *value)) {
                return refusal;
            } else {
                stated[key] = *value;
            }
        }
        storeEdits({stated.begin(), stated.end()}, table.properties);
        if (auto refusal = refusalOfChange(before, stated, table)) {
            return refusal;
        }
        if (auto refusal = upgradeProtocol(table)) {
            return refusal;
        }
        // These are requests for a protocol, and are not stored.
        std::erase_if(table.properties, [](const auto& entry) {
            return entry.first == minReaderKey || entry.first == minWriterKey || entry.first.starts_with(featurePrefix);
        });
        if (isSwitchedOn(table.properties, columnMappingKey)) {
            mapColumnsByName(table);
        }
        return std::nullopt;
    }

private:
    std::optional<Refusal> refusalOfChange(const Properties& before, const Properties& stated, const Table& table) const
    {
        const Properties& after = table.properties;
        const auto refusal = [](std::string_view key, std::string reason) {
            return Refusal{{std::string(key)}, std::move(reason)};
        };
        const auto becomes = [&](std::string_view key, bool on) {
            return isSwitchedOn(before, key) != on && isSwitchedOn(after, key) == on;
        };
        const auto from = readDeltaProperty(before, columnMappingKey, Dialect::Spark).value_or("none");
        const auto to = readDeltaProperty(after, columnMappingKey, Dialect::Spark).value_or("none");
        if (from != to && (to == "none" ? !m_engine.has("removes-mapping") : from != "none" || to != "name")) {
            return refusal(columnMappingKey, fmt::format("It cannot change column mapping from {} to {}.", from, to));
        }
        if (becomes(rowTrackingKey, true) && !m_engine.has("backfills-row-ids")) {
            return refusal(rowTrackingKey, "It switches row tracking on only in a table without rows.");
        }
        if (becomes(icebergV3Key, false)) {
            return refusal(icebergV3Key, "It does not let it be switched off again.");
        }
        for (const Column& column : table.columns) {
            if (becomes(changeFeedKey, true) && isChangeFeedColumn(column.name)) {
                return refusal(changeFeedKey, fmt::format("The change data feed needs the column name {} for itself. "
                                                          "Rename the column first.",
                                                          column.name));
            }
        }
        if (const auto missing = missingStatisticsColumns(stated, table.columns); !missing.empty()) {
            return Refusal{{std::string(statisticsColumnsKey)},
                           fmt::format("The table has no column {}.", printable(listInWords(missing))),
                           true};
        }
        if (m_engine.has("compares-retentions") && keepsLogTooBriefly(stated)) {
            return Refusal{.reason = "It refuses to keep the log for less time than deleted files.", .ofValue = true};
        }
        for (const PropertyConflict& conflict : conflictsAmong(after)) {
            const bool edited = valueAmong(before, conflict.first) != valueAmong(after, conflict.first) ||
                                valueAmong(before, conflict.second) != valueAmong(after, conflict.second);
            // Manifests beside column mapping are accepted, and fail only when they are generated.
            if (edited && conflict.first != columnMappingKey) {
                return Refusal{{conflict.first, conflict.second}, std::string(conflict.reason) + '.'};
            }
        }
        return std::nullopt;
    }

    /// Its own name for a feature, which at first is that of the preview.
    std::string nameOfFeature(const std::string& feature, const FeatureSet& had) const
    {
        const std::string preview = feature + "-preview";
        const bool early =
            feature == "variantShredding" || (feature == "typeWidening" && m_engine.has("previews-type-widening"));
        return !had.contains(feature) && (had.contains(preview) || early) ? preview : feature;
    }

    std::optional<Refusal> upgradeProtocol(Table& table) const
    {
        const Protocol old = table.protocol;
        const auto asked = [&](std::string_view key) {
            return parseInteger<int>(valueAmong(table.properties, key).value_or(""));
        };
        Protocol versions{asked(minReaderKey).value_or(old.minReaderVersion),
                          asked(minWriterKey).value_or(old.minWriterVersion)};
        if (versions.minReaderVersion == featureReaderVersion && versions.minWriterVersion < featureWriterVersion) {
            return Refusal{.reason = "It refuses reader version 3 with a writer version below 7."};
        }
        const FeatureSet had = featuresOf(old);
        if (isSwitchedOn(table.properties, columnMappingKey) && !m_engine.has("least-protocol") &&
            !had.contains("columnMapping") && !featuresOf(versions).contains("columnMapping")) {
            return Refusal{
                {std::string(columnMappingKey)},
                fmt::format("It maps columns only if {} is set to 2 and {} to 5 as well.", minReaderKey, minWriterKey)};
        }
        FeatureSet features = featuresAskedFor(table.properties);
        const bool byName = !features.empty();
        for (const auto& [feature, property] : featuresInUse(table)) {
            if (!property.empty()) {
                features.insert(nameOfFeature(feature, had));
            }
        }
        features = withFoundations(std::move(features));
        if (!asked(minReaderKey) && !asked(minWriterKey) && !byName && std::ranges::includes(had, features)) {
            return std::nullopt;
        }
        table.protocol = mergedProtocol(old, versions, features, featuresAskedFor(table.properties));
        const Permission permission = permissionOf(m_engine, table, Right::Alter);
        if (permission.ability == Ability::No) {
            return Refusal{.reason = fmt::format("It does not know {}.", listInWords(permission.blockedBy))};
        }
        return std::nullopt;
    }

    Protocol mergedProtocol(const Protocol& old, const Protocol& versions, FeatureSet features,
                            const FeatureSet& byName) const
    {
        Protocol raised{std::max(old.minReaderVersion, versions.minReaderVersion),
                        std::max(old.minWriterVersion, versions.minWriterVersion)};
        const FeatureSet needed = features;
        for (const Protocol* each : {&old, &versions, static_cast<const Protocol*>(&raised)}) {
            features.merge(featuresOf(*each));
        }
        if (m_engine.has("least-protocol")) {
            return leastProtocolWith(features);
        }
        // Before that, it raises the versions as far as each feature needs, with all that they imply.
        for (const std::string& name : needed) {
            const DeltaFeature& feature = *findDeltaFeature(name);
            const bool listed = byName.contains(name);
            raised.minReaderVersion =
                std::max(raised.minReaderVersion,
                         listed && feature.readerVersion > 1 ? featureReaderVersion : feature.readerVersion);
            raised.minWriterVersion =
                std::max(raised.minWriterVersion, listed ? featureWriterVersion : feature.writerVersion);
        }
        return raised.minWriterVersion < featureWriterVersion ? raised
                                                              : protocolListing(features, raised.minReaderVersion);
    }

    Engine m_engine;
};

} // namespace

std::unique_ptr<TableEditor> makeSparkEditor(const Engine& engine)
{
    return std::make_unique<SparkEditor>(engine);
}

} // namespace tablewright
