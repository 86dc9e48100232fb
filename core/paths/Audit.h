// SPDX-License-Identifier: MIT
#pragma once

#include "paths/FolderDistribution.h"

namespace tablewright {

enum class FileLayout { Hive, RandomPrefix, Flat, Other };

inline constexpr std::array<FileLayout, 4> allFileLayouts{FileLayout::Hive, FileLayout::RandomPrefix, FileLayout::Flat,
                                                          FileLayout::Other};

/// In JSON: "hive", "random-prefix", "flat", "other".
std::string_view layoutName(FileLayout layout);
/// For people: "Hive folders".
std::string_view layoutTitle(FileLayout layout);

struct StoreUsage {
    StoreId store;
    std::optional<std::string> name;
    std::string uri;
    FileTotals totals;
};

/// Where a table's live files really are.
struct Audit {
    std::uint64_t liveFiles = 0;
    std::vector<FolderCount> roots; ///< The table's own first. Those of absolute paths are inferred.
    std::vector<std::string> notes; ///< Where the files contradict the settings, a sentence each.

    // Delta
    std::array<std::uint64_t, 4> layouts{}; ///< In the order of FileLayout.
    std::uint64_t folders = 0;
    std::vector<FolderCount> busiest; ///< The fullest folders first; relative where they lie under the table's root.

    // Lance
    std::vector<StoreUsage> stores;

    std::uint64_t filesIn(FileLayout layout) const { return layouts.at(static_cast<std::size_t>(layout)); }
};

/// Reads the whole file list, and holds it against the stored properties. Throws Error, or Cancelled.
Audit auditTable(const Inputs& inputs, const TableSource& source, Progress& progress);

} // namespace tablewright
