// SPDX-License-Identifier: MIT
#pragma once

#include "tables/Features.h"

// What the catalogue of properties says about one table.
namespace tablewright {

inline constexpr std::string_view appendOnlyKey = "delta.appendOnly";
inline constexpr std::string_view changeFeedKey = "delta.enableChangeDataFeed";
inline constexpr std::string_view commitTimestampsKey = "delta.enableInCommitTimestamps";
inline constexpr std::string_view deletionVectorsKey = "delta.enableDeletionVectors";
inline constexpr std::string_view rowTrackingKey = "delta.enableRowTracking";
inline constexpr std::string_view statisticsColumnsKey = "delta.dataSkippingStatsColumns";
inline constexpr std::string_view minReaderKey = "delta.minReaderVersion";
inline constexpr std::string_view minWriterKey = "delta.minWriterVersion";
inline constexpr std::string_view constraintsPrefix = "delta.constraints.";
inline constexpr std::string_view featurePrefix = "delta.feature.";

const std::vector<PropertySpec>& propertySpecs(Format format);
/// Null for a key that the format's writers do not know.
const PropertySpec* specOfProperty(Format format, std::string_view key);

/// Whether a Delta table's protocol names the writer feature, or its preview.
bool hasFeature(const Table& table, std::string_view feature);
/// Whether the protocol has a property's feature, by name or through its version. A new table has every feature.
bool meetsNeed(const Table& table, const FeatureNeed& need);
/// As Delta-Spark, the most lenient reader, sees it.
bool isSwitchedOn(const Properties& properties, std::string_view key);
/// What the delta.feature.NAME properties name, in the protocol's own letter case where it has such a feature.
FeatureSet featuresAskedFor(const Properties& properties);

/// Two Delta properties that cannot both be on, or of which the first needs the second.
struct PropertyConflict {
    std::string first;
    std::string second;
    std::string_view reason; ///< A sentence without its full stop.
    bool needsSecond = false;
};

std::vector<PropertyConflict> conflictsAmong(const Properties& properties);
/// Whether the log is kept for less time than deleted files, going by the defaults where one is not set.
bool keepsLogTooBriefly(const Properties& properties);
/// The top-level columns that delta.dataSkippingStatsColumns names and the table lacks.
std::vector<std::string> missingStatisticsColumns(const Properties& properties, const std::vector<Column>& columns);
/// Whether the change data feed adds a column of this name to what it returns.
bool isChangeFeedColumn(std::string_view name);
/// Gives each column its own name as the physical one, as switching on column mapping does.
void mapColumnsByName(Table& table);

} // namespace tablewright
