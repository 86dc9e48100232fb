// SPDX-License-Identifier: MIT
#include "estate/Footprint.h"

#include "common/Text.h"
#include "storage/Store.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tablewright {
namespace {

bool staysAtHome(const NeededFile& file)
{
    return !file.absolute && !contains(file.folder, "..");
}

/// Works out each folder once, since that may look at the disk.
class PlaceCache {
public:
    explicit PlaceCache(Place home) : m_home(std::move(home)) {}

    const Place& folderOf(const NeededFile& file)
    {
        auto& known = m_known.at(file.absolute ? 1 : 0);
        auto found = known.find(file.folder);
        if (found == known.end()) {
            found = known.emplace(file.folder, file.absolute ? Place(file.folder) : m_home / file.folder).first;
        }
        return found->second;
    }

    const Place& home() const { return m_home; }

private:
    Place m_home;
    std::array<std::map<std::string, Place, std::less<>>, 2> m_known;
};

} // namespace

void forEachRef(const TableSource& source, const std::function<void(const std::string&, const TableSource&)>& visit,
                Progress& progress)
{
    visit("main", source);
    const std::shared_ptr<const Table> table = source.table();
    for (const std::string& branch : table->branches) {
        visit("branch:" + branch, *source.at({.branch = branch}, progress));
    }
    for (const Tag& tag : table->tags) {
        visit("tag:" + tag.name, *source.at({.tag = tag.name}, progress));
    }
}

void forEachPlacedFile(const TableSource& source, const Place& home,
                       const std::function<void(const Place&, const NeededFile&)>& visit, Progress& progress)
{
    PlaceCache places(home);
    source.forEachNeededFile([&](const NeededFile& file) { visit(places.folderOf(file), file); }, progress);
}

Footprint footprintOf(const TableSource& source, const std::string& location, Progress& progress)
{
    Footprint footprint;
    std::uint64_t& atHome = footprint.buckets[bucketOfLocation(location)];
    std::optional<PlaceCache> places;
    std::map<const Place*, std::uint64_t> folders;
    const auto count = [&](const NeededFile& file) {
        if (!staysAtHome(file) && !places) {
            places.emplace(Place(decodedLocation(location)));
        }
        (staysAtHome(file) ? atHome : folders[&places->folderOf(file)]) += file.isData ? 1 : 0;
    };
    source.forEachNeededFile(count, progress);
    for (const auto& [folder, files] : folders) {
        footprint.buckets[folder->bucket()] += files;
        if (!places->home().contains(*folder)) {
            footprint.elsewhere.push_back(*folder);
        }
    }
    for (const Base& base : source.table()->bases) {
        footprint.buckets.try_emplace(bucketOfLocation(base.path));
        if (base.datasetRoot) { // Only a tag or a branch may still have files there.
            footprint.elsewhere.emplace_back(decodedLocation(base.path));
        }
    }
    return footprint;
}

std::string Dependence::neededBy() const
{
    return refs.empty() ? "no file yet" : listInWords(refs);
}

std::string Dependence::through() const
{
    std::vector<std::string> ways;
    if (livesThere) {
        ways.emplace_back("its own folder");
    }
    for (const auto& [id, base] : bases) {
        ways.push_back(base.name ? fmt::format("base {} ({})", id, *base.name) : fmt::format("base {}", id));
    }
    return ways.empty() ? "the paths of its files" : listInWords(ways);
}

Dependence dependenceOn(const std::string& uri, const TableSource& source, const std::string& location,
                        Progress& progress)
{
    // A partition's folder has percent signs in its very name, so the URI may or may not be encoded.
    const std::array spellings{Place(decodedLocation(uri)), Place(uri)};
    const auto isThere = [&](const Place& place) {
        return std::ranges::any_of(spellings, [&](const Place& gone) { return gone.contains(place); });
    };
    const auto mayNameAFileIn = [&](const Place& folder) {
        return std::ranges::any_of(spellings, [&](const Place& gone) { return folder.contains(gone); });
    };
    const Place home(decodedLocation(location));
    Dependence dependence{.livesThere = isThere(home)};
    const auto examine = [&](const std::string& ref, const TableSource& version) {
        const bool isMain = &version == &source;
        bool any = false;
        const auto count = [&](const Place& folder, const NeededFile& file) {
            if (isThere(folder) ||
                (mayNameAFileIn(folder) && uri.ends_with(file.name) && isThere(folder / file.name))) {
                any = true;
                dependence.dataFiles += isMain && file.isData ? 1 : 0;
            }
        };
        forEachPlacedFile(version, home, count, progress);
        if (any) {
            dependence.refs.push_back(ref);
        }
        for (const Base& base : version.table()->bases) {
            if (!ref.starts_with("tag:") && isThere(Place(decodedLocation(base.path)))) {
                dependence.bases.emplace(base.id, base);
            }
        }
    };
    forEachRef(source, examine, progress);
    return dependence;
}

} // namespace tablewright
