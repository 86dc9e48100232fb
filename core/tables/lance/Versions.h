// SPDX-License-Identifier: MIT
#pragma once

#include "storage/Store.h"
#include "tables/Table.h"
#include "tables/Warnings.h"

// How a dataset names its states: manifests in _versions, and tags and branches in _refs.
namespace tablewright::lance {

constexpr std::string_view tagFolder = "_refs/tags";
constexpr std::string_view branchFolder = "_refs/branches";

struct ManifestName {
    std::uint64_t version = 0;
    bool inverted = false; ///< The V2 naming, under which the newest sorts first.

    /// Nothing for a detached manifest, a staging file or any other name.
    static std::optional<ManifestName> parse(std::string_view name);
    /// Relative to the dataset's or the branch's folder.
    std::string path() const;
};

/// What findNewestManifest() lists.
Listing manifestListing(const std::string& root);
/// `root` is a branch's folder, or empty. Lists no further than it has to.
std::optional<ManifestName> findNewestManifest(Store& store, const std::string& root, Warnings& warnings,
                                               Progress& progress);

/// Both by name. A tag that cannot be read is left out, with a warning.
std::vector<Tag> readTags(Store& store, Warnings& warnings, Progress& progress);
std::vector<std::string> listBranches(Store& store, Progress& progress);

} // namespace tablewright::lance
