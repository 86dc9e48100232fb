// SPDX-License-Identifier: MIT
#pragma once

#include "paths/Preview.h"

namespace tablewright {

/// previewWrite() for a Lance dataset.
std::vector<WritePreview> previewLanceWrite(const Inputs& inputs, const Engine& writer, const WriteRequest& request);

/// The URI under which a store's files lie, with any secret in it hidden. A branch has a folder of its own.
std::string storeRoot(const Inputs& inputs, StoreId store);

/// A file that another operation, or the commit itself, writes.
struct CompanionFile {
    std::string_view
        kind; ///< In JSON: "manifest", "transaction", "deletion", "index", "compaction", "merge-insert", "blob".
    std::string_view title;
    StoreId store;
    std::string path; ///< An example, relative to the store's root.
    std::string_view reason;
};

/// Where the next commit's other files go, beside this data file.
std::vector<CompanionFile> companionFiles(const Inputs& inputs, const WritePreview& dataFile, std::uint64_t seed);

/// How a reference to an external blob would be stored.
struct BlobHome {
    std::optional<StoreId> store; ///< The base whose options read it; nothing where the write fails.
    std::string relativePath;
    std::string reason;
};

BlobHome locateBlob(const Inputs& inputs, std::string_view uri);

} // namespace tablewright
