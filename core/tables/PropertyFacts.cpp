// SPDX-License-Identifier: MIT
#include "tables/PropertyFacts.h"

#include <algorithm>

namespace tablewright {
namespace {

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
    constexpr int readerWithFeatures = 3;
    constexpr int writerWithFeatures = 7;
    const Protocol& protocol = table.protocol;
    const std::string& feature = need.features.front();
    const bool forWriters = protocol.minWriterVersion >= writerWithFeatures
                                ? hasFeature(table, feature)
                                : protocol.minWriterVersion >= need.writerVersion;
    const bool forReaders = protocol.minReaderVersion >= readerWithFeatures
                                ? namesFeature(protocol.readerFeatures, feature)
                                : protocol.minReaderVersion >= need.readerVersion;
    return table.isNew || (forWriters && (forReaders || !need.readerFeature));
}

} // namespace tablewright
