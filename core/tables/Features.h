// SPDX-License-Identifier: MIT
#pragma once

#include "tables/Table.h"

// What the two formats define, whichever client implements it.
namespace tablewright {

using FeatureSet = std::set<std::string, std::less<>>;

struct DeltaFeature {
    std::string_view name;
    int readerVersion = 1; ///< Above 1, readers need it too.
    int writerVersion = featureWriterVersion;
    std::vector<std::string_view> buildsOn;

    /// Whether a protocol can have it through its versions alone.
    bool isLegacy() const { return writerVersion < featureWriterVersion; }
};

const std::vector<DeltaFeature>& deltaFeatures();
/// Null for a name that the protocol does not define.
const DeltaFeature* findDeltaFeature(std::string_view name);

/// The features that a protocol lists, and those that its versions imply.
FeatureSet featuresOf(const Protocol& protocol);
/// With all that they build on.
FeatureSet withFoundations(FeatureSet features);
/// The protocol that lists just these features by name.
Protocol protocolListing(const FeatureSet& features, int leastReaderVersion = 1);
/// Whether the feature is among them, or its preview.
bool supportsFeature(const FeatureSet& features, const std::string& name);

inline constexpr std::uint64_t lanceConfigFlag = 8;
inline constexpr std::uint64_t lanceBasesFlag = 16;

/// "base paths" for 16, and "feature flag 1024" for one without a name.
std::string lanceFlagName(std::uint64_t flag);
/// The name of each flag that is set, the lowest first.
std::vector<std::string> lanceFlagNames(std::uint64_t flags);

} // namespace tablewright
