// SPDX-License-Identifier: MIT
#include "engines/Requirements.h"

#include "catalog/PropertyValue.h"
#include "tables/PropertyFacts.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

bool listsFeature(const std::vector<std::string>& features, std::string_view name)
{
    return std::ranges::find(features, name) != features.end();
}

bool isMappedWithoutFeature(const Table& table)
{
    return isSwitchedOn(table.properties, columnMappingKey) && !featuresOf(table.protocol).contains("columnMapping") &&
           std::ranges::any_of(table.columns, [](const Column& each) { return !each.physicalName.empty(); });
}

std::vector<std::string> legacyFeaturesUpTo(int writerVersion)
{
    std::vector<std::string> names;
    for (const DeltaFeature& feature : deltaFeatures()) {
        if (feature.isLegacy() && feature.writerVersion <= writerVersion) {
            names.emplace_back(feature.name);
        }
    }
    return names;
}

void addVersionRequirements(const Protocol& protocol, std::vector<Requirement>& all)
{
    const int reader = protocol.minReaderVersion;
    const int writer = protocol.minWriterVersion;
    const std::string readerName = fmt::format("reader version {}", reader);
    const std::string writerName = fmt::format("writer version {}", writer);
    if (reader > featureReaderVersion) {
        all.push_back({.key = "later reader version", .name = readerName, .unlisted = Grade::Refuses});
    } else if (reader == featureReaderVersion && writer >= featureWriterVersion) {
        all.push_back({readerName, readerName});
    } else if (reader == 2) {
        all.push_back({.key = readerName, .name = readerName, .implies = {"columnMapping"}});
    }
    if (writer > featureWriterVersion) {
        all.push_back({"later writer version", writerName});
    } else if (writer > 2) {
        all.push_back({.key = writerName,
                       .name = writerName,
                       .ofReaders = false,
                       .implies = legacyFeaturesUpTo(writer < featureWriterVersion ? writer : 0)});
    }
}

void addListedRequirements(const Protocol& protocol, std::vector<Requirement>& all)
{
    FeatureSet listed(protocol.writerFeatures.begin(), protocol.writerFeatures.end());
    listed.insert(protocol.readerFeatures.begin(), protocol.readerFeatures.end());
    for (const std::string& name : listed) {
        const bool ofReaders = listsFeature(protocol.readerFeatures, name);
        if (findDeltaFeature(name)) {
            all.push_back({name, name, ofReaders});
        } else {
            all.push_back(
                {ofReaders ? "unknown reader feature" : "unknown writer feature", name, ofReaders, Grade::Refuses});
        }
    }
}

/// Most clients go by the protocol alone, but some fail only once a feature is used.
void addUseRequirements(const Table& table, std::vector<Requirement>& all)
{
    const bool byVersion = table.protocol.minWriterVersion < featureWriterVersion;
    const FeatureSet supported = featuresOf(table.protocol);
    for (const auto& [name, property] : featuresInUse(table)) {
        if (name == "columnMapping" && isMappedWithoutFeature(table)) {
            continue; // That is one of the protocol's faults.
        }
        if (!supportsFeature(supported, name)) {
            const std::string what = property.empty() ? "a column" : property;
            all.push_back({name + " without the feature", what + " without " + name, true, Grade::Works});
            continue;
        }
        if (!supported.contains(name)) {
            continue; // It has the preview, which is a feature of its own.
        }
        all.push_back({name + (byVersion ? " in use, by version" : " in use"), name, true, Grade::Works});
        if (name == "columnMapping" && readDeltaProperty(table.properties, columnMappingKey, Dialect::Spark) == "id") {
            all.push_back({"columnMapping by id", "columnMapping by id", true, Grade::Works});
        }
    }
}

void addLanceRequirements(const Table& table, std::vector<Requirement>& all)
{
    const LanceProtocol& protocol = table.lanceProtocol;
    for (std::uint64_t flag = 1; flag != 0; flag <<= 1U) {
        const bool ofReaders = (protocol.readerFlags & flag) != 0;
        if (ofReaders || (protocol.writerFlags & flag) != 0) {
            const std::string name = lanceFlagName(flag);
            all.push_back({name, name, ofReaders});
            if (flag > lanceBasesFlag) { // Lance refuses every flag from the first that it does not know.
                all.push_back({lanceFlagName(lanceBasesFlag), name, ofReaders});
            }
        }
    }
    if (!protocol.fileVersion.empty()) {
        all.push_back({"file version " + protocol.fileVersion, "file version " + protocol.fileVersion});
    }
    if (table.invertedManifestNames && !table.isNew) {
        all.push_back({"V2 manifest names", "V2 manifest names"});
    }
}

} // namespace

std::map<std::string, std::string> featuresInUse(const Table& table)
{
    std::map<std::string, std::string> used;
    for (const std::string& feature : table.columnFeatures) {
        used[feature];
    }
    for (const auto& [key, value] : table.properties) {
        const PropertySpec* spec = specOfProperty(Format::Delta, key);
        if (spec && spec->need && (spec->isFamily() || isSwitchedOn(table.properties, key))) {
            used[spec->need->features.front()] = key;
        }
    }
    return used;
}

std::vector<ProtocolFault> protocolFaults(const Table& table)
{
    const Protocol& protocol = table.protocol;
    std::vector<ProtocolFault> faults;
    if (table.format != Format::Delta || protocol.minReaderVersion > featureReaderVersion ||
        protocol.minWriterVersion > featureWriterVersion) {
        return faults;
    }
    if (protocol.minReaderVersion == featureReaderVersion && protocol.minWriterVersion < featureWriterVersion) {
        faults.push_back({"reader version 3 without writer version 7",
                          fmt::format("Reader version 3 needs writer version 7, and the protocol has {}.",
                                      protocol.minWriterVersion)});
    } else if (protocol.listsMismatch) {
        faults.push_back({"misplaced feature list",
                          fmt::format("readerFeatures must stand beside reader version 3 alone, and writerFeatures "
                                      "beside writer version 7 alone. The protocol ({}, {}) breaks that rule.",
                                      protocol.minReaderVersion, protocol.minWriterVersion)});
    }
    for (const std::string& name : protocol.readerFeatures) {
        if (!listsFeature(protocol.writerFeatures, name)) {
            faults.push_back({"feature for readers alone", name + " is in readerFeatures but not in writerFeatures."});
        }
    }
    for (const std::string& name : protocol.writerFeatures) {
        const DeltaFeature* feature = findDeltaFeature(name);
        if (feature && feature->readerVersion == featureReaderVersion && !listsFeature(protocol.readerFeatures, name)) {
            faults.push_back({"feature for writers alone", name + " is in writerFeatures but not in readerFeatures."});
        }
    }
    if (listsFeature(protocol.writerFeatures, "rowTracking") &&
        !listsFeature(protocol.writerFeatures, "domainMetadata")) {
        faults.push_back(
            {"rowTracking without domainMetadata", "rowTracking is listed without domainMetadata.", false});
    }
    if (isMappedWithoutFeature(table)) {
        faults.push_back({"mapped columns without columnMapping",
                          "The columns are mapped, but the protocol lacks columnMapping.", false});
    }
    return faults;
}

std::vector<Requirement> requirementsOf(const Table& table)
{
    std::vector<Requirement> all{{.key = "any table", .unlisted = Grade::Works}};
    if (table.format == Format::Lance) {
        addLanceRequirements(table, all);
        return all;
    }
    addVersionRequirements(table.protocol, all);
    addListedRequirements(table.protocol, all);
    addUseRequirements(table, all);
    for (const ProtocolFault& fault : protocolFaults(table)) {
        all.push_back({fault.key, "an invalid protocol (" + fault.key + ')'});
    }
    return all;
}

} // namespace tablewright
