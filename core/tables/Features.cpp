// SPDX-License-Identifier: MIT
#include "tables/Features.h"

#include <algorithm>
#include <array>
#include <bit>

namespace tablewright {

const std::vector<DeltaFeature>& deltaFeatures()
{
    static const std::vector<DeltaFeature> features{
        {"appendOnly", 1, 2},
        {"invariants", 1, 2},
        {"checkConstraints", 1, 3},
        {"changeDataFeed", 1, 4},
        {"generatedColumns", 1, 4},
        {"columnMapping", 2, 5},
        {"identityColumns", 1, 6},
        {"allowColumnDefaults"},
        {"catalogManaged", 3, 7, {"inCommitTimestamp"}},
        {"catalogOwned-preview", 3, 7, {"inCommitTimestamp"}},
        {"checkpointProtection"},
        {"clustering", 1, 7, {"domainMetadata"}},
        {"collations"},
        {"collations-preview"},
        {"coordinatedCommits-preview", 1, 7, {"inCommitTimestamp", "vacuumProtocolCheck"}},
        {"deletionVectors", 3},
        {"domainMetadata"},
        {"geospatial", 3},
        {"geospatial-preview", 3},
        {"icebergCompatV1", 1, 7, {"columnMapping"}},
        {"icebergCompatV2", 1, 7, {"columnMapping"}},
        {"icebergCompatV3", 1, 7, {"columnMapping", "rowTracking"}},
        {"icebergWriterCompatV1", 1, 7, {"icebergCompatV2"}},
        {"icebergWriterCompatV3", 1, 7, {"icebergCompatV3"}},
        {"inCommitTimestamp"},
        {"inCommitTimestamp-preview"},
        {"materializePartitionColumns"},
        {"redirectReaderWriter-preview", 3},
        {"redirectWriterOnly-preview"},
        {"rowTracking", 1, 7, {"domainMetadata"}},
        {"timestampNtz", 3},
        {"typeWidening", 3},
        {"typeWidening-preview", 3},
        {"v2Checkpoint", 3},
        {"vacuumProtocolCheck", 3},
        {"variantShredding", 3},
        {"variantShredding-preview", 3},
        {"variantType", 3},
        {"variantType-preview", 3},
    };
    return features;
}

const DeltaFeature* findDeltaFeature(std::string_view name)
{
    const auto found = std::ranges::find(deltaFeatures(), name, &DeltaFeature::name);
    return found == deltaFeatures().end() ? nullptr : &*found;
}

FeatureSet featuresOf(const Protocol& protocol)
{
    FeatureSet features(protocol.writerFeatures.begin(), protocol.writerFeatures.end());
    features.insert(protocol.readerFeatures.begin(), protocol.readerFeatures.end());
    for (const DeltaFeature& feature : deltaFeatures()) {
        if (protocol.minWriterVersion < featureWriterVersion && feature.writerVersion <= protocol.minWriterVersion &&
            feature.readerVersion <= protocol.minReaderVersion) {
            features.emplace(feature.name);
        }
    }
    return features;
}

FeatureSet withFoundations(FeatureSet features)
{
    for (std::vector<std::string> waiting(features.begin(), features.end()); !waiting.empty();) {
        const DeltaFeature* feature = findDeltaFeature(waiting.back());
        waiting.pop_back();
        if (feature) {
            for (const std::string_view foundation : feature->buildsOn) {
                waiting.push_back(*features.emplace(foundation).first);
            }
        }
    }
    return features;
}

Protocol protocolListing(const FeatureSet& features, int leastReaderVersion)
{
    Protocol protocol{leastReaderVersion, featureWriterVersion, {}, {features.begin(), features.end()}};
    for (const std::string& name : features) {
        if (const DeltaFeature* feature = findDeltaFeature(name); feature && feature->readerVersion > 1) {
            protocol.minReaderVersion = std::max(protocol.minReaderVersion, feature->readerVersion);
            protocol.readerFeatures.push_back(name);
        }
    }
    if (protocol.minReaderVersion < featureReaderVersion) {
        protocol.readerFeatures.clear();
    }
    return protocol;
}

bool supportsFeature(const FeatureSet& features, const std::string& name)
{
    return features.contains(name) || features.contains(name + "-preview");
}

std::string lanceFlagName(std::uint64_t flag)
{
    constexpr auto names = std::to_array<std::string_view>(
        {"deletion files", "stable row ids", "early V2 files", "table config", "base paths", "inline transactions",
         "overlay files", "covering indices", "mixed file versions"});
    const auto bit = static_cast<std::size_t>(std::countr_zero(flag));
    return bit < names.size() ? std::string(names.at(bit)) : "feature flag " + std::to_string(flag);
}

std::vector<std::string> lanceFlagNames(std::uint64_t flags)
{
    std::vector<std::string> names;
    for (; flags != 0; flags &= flags - 1) {
        names.push_back(lanceFlagName(std::uint64_t{1} << std::countr_zero(flags)));
    }
    return names;
}

} // namespace tablewright
