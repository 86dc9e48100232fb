// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Resolution.h"
#include "tables/TableSource.h"

#include <array>

// Where the next files of a table will land. Pure functions: one seed gives one output on any platform.
namespace tablewright {

enum class FileKind { Data, ChangeData, DeletionVector };

/// In flags: "data", "change-data", "deletion-vector".
std::string_view fileKindName(FileKind kind);
/// Throws an Error that lists the names.
FileKind parseFileKind(std::string_view name);

/// A library that writes files, in one of its versions.
struct WriterId {
    using Version = std::array<int, 3>;

    std::string name;               ///< "lance", "spark", "kernel" or "delta-rs".
    std::optional<Version> version; ///< Nothing for the newest known.

    /// Reads "NAME[@VERSION]". Throws an Error that lists the format's writers.
    static WriterId parse(std::string_view text, Format format);
    /// Each writer of the format in its newest version.
    static std::vector<WriterId> newest(Format format);
    /// The newest version of this writer, then one for each older behaviour.
    std::vector<WriterId> distinctVersions() const;

    bool isBefore(Version other) const { return version && *version < other; }
    /// As parse() reads it: "spark@4.0.1".
    std::string text() const;
    /// For people: "Delta-Spark 4.0.1".
    std::string title() const;
    bool operator==(const WriterId&) const = default;
};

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
};

/// One file of a simulated write. Where the writer fails or writes no such file, it has no path.
struct WritePreview {
    WriterId writer;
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
std::vector<WritePreview> previewWrite(const Inputs& inputs, const WriterId& writer, const WriteRequest& request);

/// The table as it is stored now.
Inputs withoutPropertyEdits(Inputs inputs);

} // namespace tablewright
