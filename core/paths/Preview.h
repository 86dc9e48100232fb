// SPDX-License-Identifier: MIT
#pragma once

#include "engines/writing/FileKind.h"
#include "resolve/Resolution.h"
#include "tables/TableSource.h"

// Where the next files of a table will land. Pure functions: one seed gives one output on any platform.
namespace tablewright {

inline constexpr std::size_t mostPreviewedFiles = 100'000;

/// The write to simulate.
struct WriteRequest {
    std::size_t count = 1;
    std::uint64_t seed = 0;

    // Delta
    FileKind kind = FileKind::Data;
    PartitionValues values; ///< By logical column name, as typed. A column without one gets a sample.
    PartitionValues sample; ///< As TableSource::samplePartition() gives it.
    std::string timeZone = "UTC";

    // Lance
    std::vector<std::string> targets; ///< "primary", or a base's id, name or path; they take turns.
    enum class AllBases { No, WithPrimary, WithoutPrimary };
    AllBases allBases = AllBases::No; ///< Lance's target_all_bases, in place of the targets.
};

/// One file of a simulated write. Where the writer fails or writes no such file, it has no path.
struct WritePreview {
    Engine writer;
    StoreId store;
    std::string directory; ///< As stored, relative to the store's root: empty, or ending in a slash.
    std::string file;
    std::string uri;
    std::string addPath;    ///< As the log or the manifest has it.
    std::string descriptor; ///< A deletion vector's pathOrInlineDv.
    std::vector<std::pair<std::string, std::optional<std::string>>> partitionValues; ///< As recorded, in order.
    std::string reason;                                                              ///< A sentence.
    std::vector<std::string> warnings;
    std::optional<std::string> error; ///< Why the writer would refuse or fail.

    bool hasPath() const { return !file.empty(); }
};

/// The files that one writer would make, with the pending edits in force: `count` of them, or a single preview
/// without a path. Throws an Error where the request does not fit the table.
std::vector<WritePreview> previewWrite(const Inputs& inputs, const Engine& writer, const WriteRequest& request);

/// The table as it is stored now.
Inputs withoutPropertyEdits(Inputs inputs);

} // namespace tablewright
