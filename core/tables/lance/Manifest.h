// SPDX-License-Identifier: MIT
#pragma once

#include "tables/TableSource.h"
#include "tables/Warnings.h"

namespace tablewright::lance {

/// The format's own length field has 32 bits, and protobuf stops at half of that.
constexpr std::uint64_t maxManifestBytes = 2ULL << 30U;

/// The version, columns, config, bases and branch in a manifest file. Fragments are stepped over by their length.
/// Throws Damaged.
Table readManifest(std::string_view file, const Origin& origin, Warnings& warnings);

/// Walks the fragments without building them. A fragment's rows count for the store of its first file, and a sample
/// is the path as the manifest has it. Throws Damaged.
FileCensus countDataFiles(std::string_view file, const Origin& origin, Progress& progress);

/// A data file or a deletion file, by its name within its store's folder for that kind.
using FragmentFileVisitor = std::function<void(StoreId store, std::string_view name, bool isData)>;
/// Throws Damaged.
void forEachFragmentFile(std::string_view file, const Origin& origin, const FragmentFileVisitor& visit,
                         Progress& progress);

} // namespace tablewright::lance
