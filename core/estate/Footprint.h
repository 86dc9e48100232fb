// SPDX-License-Identifier: MIT
#pragma once

#include "estate/Place.h"
#include "tables/TableSource.h"

namespace tablewright {

/// Where a table keeps the files of its newest version.
struct Footprint {
    std::map<std::string, std::uint64_t> buckets; ///< Data files by Place::bucket(), also where a base has none.
    std::vector<Place> elsewhere;                 ///< The folders outside its own that hold any file.
};

/// `location` is where the table lives, here and below. All of these read its list of files, and throw Error.
Footprint footprintOf(const TableSource& source, const std::string& location, Progress& progress);

/// Visits the table as it was opened, then the newest version of each branch and each tag. Their names are "main",
/// "branch:NAME" and "tag:NAME".
void forEachRef(const TableSource& source, const std::function<void(const std::string&, const TableSource&)>& visit,
                Progress& progress);
/// Visits each file of one version with the folder that it really lies in.
void forEachPlacedFile(const TableSource& source, const Place& home,
                       const std::function<void(const Place& folder, const NeededFile&)>& visit, Progress& progress);

/// How a table would be harmed if everything in some place went away.
struct Dependence {
    std::uint64_t dataFiles = 0;   ///< Of the newest version.
    std::vector<std::string> refs; ///< Those with a data file or a deletion vector there.
    std::map<BaseId, Base> bases;  ///< Those that it or one of its branches registers there.
    bool livesThere = false;       ///< Its own folder, and so its log or its manifests.

    bool exists() const { return !refs.empty() || !bases.empty() || livesThere; }
    /// "main and tag:q3-close".
    std::string neededBy() const;
    /// "its own folder and base 2 (archive)".
    std::string through() const;
};

Dependence dependenceOn(const std::string& uri, const TableSource& source, const std::string& location,
                        Progress& progress);

} // namespace tablewright
