// SPDX-License-Identifier: MIT
#pragma once

#include "storage/Store.h"
#include "tables/TableSource.h"
#include "tables/Warnings.h"

// The parts of Delta's actions that are read, whether they come from JSON or from Parquet.
namespace tablewright::delta {

struct Metadata {
    Origin origin;
    std::optional<std::string> schema;
    std::vector<std::string> partitionColumns;
    Properties configuration;
};

/// A later action replaces an earlier one whole.
struct Configuration {
    std::optional<Protocol> protocol;
    std::optional<Metadata> metadata;

    bool isComplete() const { return protocol && metadata; }
    /// Takes from an older file what is still missing.
    void fillFrom(Configuration older)
    {
        if (!protocol) {
            protocol = std::move(older.protocol);
        }
        if (!metadata) {
            metadata = std::move(older.metadata);
        }
    }
};

/// An add or a remove. It lasts only as long as the call that it is passed to.
struct FileAction {
    bool adds = true;
    std::string_view path;
    std::string_view vectorId;                  ///< Empty without a deletion vector.
    const PartitionValues* partition = nullptr; ///< Only for adds, and only where it was asked for.

    /// The vector's pathOrInlineDv.
    std::string_view vectorPath() const;
};

/// What a reader is asked for, and where it puts it. What is not wanted is not decoded.
struct Wanted {
    Configuration* configuration = nullptr;
    std::function<void(const FileAction&)> file;
    bool partitions = false; ///< A few files with their partition values will do.
    std::vector<StoredFile>* sidecars = nullptr;
};

/// The id that, with its path, identifies a file.
inline std::string deletionVectorId(std::string_view storageType, std::string_view pathOrInline,
                                    std::string_view offset)
{
    return storageType.empty() ? "" : std::string(storageType).append(pathOrInline).append("@").append(offset);
}

inline std::string_view FileAction::vectorPath() const
{
    return vectorId.substr(1, vectorId.rfind('@') - 1);
}

/// Sidecars always lie in the table's own log, however their path is written.
StoredFile sidecarFile(std::string_view path, std::uint64_t size);

} // namespace tablewright::delta
