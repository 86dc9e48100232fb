// SPDX-License-Identifier: MIT
#include "tables/lance/Versions.h"

#include "common/Encoding.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "tables/Json.h"

#include <fmt/core.h>

namespace tablewright::lance {
namespace {

constexpr std::string_view manifestSuffix = ".manifest";
constexpr std::string_view refSuffix = ".json";
constexpr std::size_t invertedDigits = 20;
constexpr std::uint64_t detachedBit = 1ULL << 63U;
constexpr std::uint64_t maxTagBytes = 1U << 20U;

/// Hidden files are what copying leaves behind, such as the "._" files of macOS.
std::vector<std::string> listRefFiles(Store& store, std::string_view folder, Progress& progress)
{
    std::vector<std::string> paths;
    const auto collect = [&](std::string_view name, std::uint64_t /*size*/) {
        if (name.ends_with(refSuffix) && !name.starts_with('.')) {
            paths.push_back(joinPath(folder, name));
        }
        return true;
    };
    store.list({std::string(folder)}, collect, progress);
    return paths;
}

std::string refName(std::string_view path)
{
    const std::string_view file = fileName(path);
    const std::string name = percentDecode(file.substr(0, file.size() - refSuffix.size()));
    return validUtf8Length(name) == name.size() ? name : printable(name);
}

} // namespace

std::optional<ManifestName> ManifestName::parse(std::string_view name)
{
    if (!name.ends_with(manifestSuffix)) {
        return std::nullopt;
    }
    name.remove_suffix(manifestSuffix.size());
    const auto number = parseInteger<std::uint64_t>(name);
    const bool inverted = name.size() == invertedDigits;
    if (!number || (!inverted && name.size() > 1 && name.starts_with('0'))) {
        return std::nullopt;
    }
    return ManifestName{inverted ? ~*number : *number, inverted};
}

std::string ManifestName::path() const
{
    if ((version & detachedBit) != 0 && !inverted) {
        return fmt::format("_versions/d{}{}", version, manifestSuffix);
    }
    return inverted ? fmt::format("_versions/{:020}{}", ~version, manifestSuffix)
                    : fmt::format("_versions/{}{}", version, manifestSuffix);
}

Listing manifestListing(const std::string& root)
{
    return {.folder = joinPath(root, "_versions"), .mayStopSoon = true};
}

std::optional<ManifestName> findNewestManifest(Store& store, const std::string& root, Warnings& warnings,
                                               Progress& progress)
{
    std::optional<ManifestName> newest;
    bool mixed = false;
    const bool ordered = store.listsInOrder();
    const auto consider = [&](std::string_view file, std::uint64_t /*size*/) {
        const std::optional<ManifestName> name = ManifestName::parse(file);
        if (!name) {
            return true;
        }
        const bool first = !newest;
        mixed = mixed || (!first && newest->inverted != name->inverted);
        if (first || name->version > newest->version) {
            newest = name;
        }
        return !(first && ordered && name->inverted);
    };
    store.list(manifestListing(root), consider, progress);
    if (mixed) {
        warnings.add("_versions holds manifests of both naming schemes, which newer Lance refuses. Finish the "
                     "migration with migrate_manifest_paths_v2.");
    }
    return newest;
}

std::vector<Tag> readTags(Store& store, Warnings& warnings, Progress& progress)
{
    const std::vector<std::string> paths = listRefFiles(store, tagFolder, progress);
    std::vector<Tag> tags;
    simdjson::dom::parser parser;
    const auto add = [&](std::size_t index, std::string_view content) {
        const JsonValue tag = parseJson(parser, content);
        if (const auto version = jsonAs<std::uint64_t>(tag["version"])) {
            tags.push_back({refName(paths[index]), *version, std::optional<std::string>(jsonText(tag["branch"]))});
        } else {
            warnings.add(printable(paths[index]) + " is damaged and names no version, so the tag is left out.");
        }
        return true;
    };
    try {
        store.readEach(paths, maxTagBytes, add, progress);
    } catch (const Damaged& damage) {
        warnings.add(fmt::format("Some tags are left out: {}.", damage.what()));
    }
    std::ranges::sort(tags, {}, &Tag::name);
    return tags;
}

std::vector<std::string> listBranches(Store& store, Progress& progress)
{
    std::vector<std::string> branches = listRefFiles(store, branchFolder, progress);
    std::ranges::transform(branches, branches.begin(), refName);
    std::ranges::sort(branches);
    return branches;
}

} // namespace tablewright::lance
