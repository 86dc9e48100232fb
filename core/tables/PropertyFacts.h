// SPDX-License-Identifier: MIT
#pragma once

#include "tables/Table.h"

// What the catalogue of properties says about one table.
namespace tablewright {

const std::vector<PropertySpec>& propertySpecs(Format format);
/// Null for a key that the format's writers do not know.
const PropertySpec* specOfProperty(Format format, std::string_view key);

/// Whether a Delta table's protocol names the writer feature, or its preview.
bool hasFeature(const Table& table, std::string_view feature);
/// Whether the protocol has a property's feature, by name or through its version. A new table has every feature.
bool meetsNeed(const Table& table, const FeatureNeed& need);

} // namespace tablewright
