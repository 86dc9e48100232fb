// SPDX-License-Identifier: MIT
#include "tables/lance/LanceTable.h"

#include "common/Log.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "tables/lance/Manifest.h"
#include "tables/lance/ManifestHistory.h"
#include "tables/lance/Versions.h"

#include <fmt/core.h>

namespace tablewright::lance {
namespace {

std::string describeChoices(const std::vector<std::string>& names)
{
    constexpr std::size_t most = 12;
    return names.empty() ? "it has none" : "it has " + listInWords(names, most);
}

class LanceTable : public TableSource {
public:
    explicit LanceTable(std::shared_ptr<Store> store) : m_store(std::move(store)) {}

    /// Returns whether there is a dataset.
    bool open(const Revision& revision, Progress& progress)
    {
        std::optional<ManifestName> newest = findNewestManifest(*m_store, "", m_warnings, progress);
        if (!newest) {
            return false;
        }
        if (m_store->location().starts_with("s3+ddb://")) {
            m_warnings.add("DynamoDB records this dataset's commits, and may know a later version than the bucket.");
        }
        const auto ahead =
            m_store->expect({.listings = {{std::string(branchFolder)}}, .files = {newest->path()}}, progress);
        readRefs(progress);
        select(revision, newest, progress);
        return true;
    }

    void openFile(const std::string& path, Progress& progress)
    {
        readRefs(progress);
        if (!load(path, progress)) {
            throw Error(m_store->origin(path), "is missing");
        }
    }

    std::shared_ptr<const Table> table() const override { return m_table; }
    std::vector<std::string> warnings() const override { return m_warnings.all(); }

    FileCensus countFiles(Progress& progress) const override
    {
        FileCensus census = countDataFiles(reread(progress).view, m_store->origin(m_path), progress);
        for (auto& [store, totals] : census) {
            totals.sample = joinPath(dataFolder(store, totals), totals.sample);
        }
        return census;
    }

    void forEachLiveFile(const std::function<void(std::string_view)>& /*visit*/, Progress& /*progress*/) const override
    {
    }
    PartitionValues samplePartition(Progress& /*progress*/) const override { return {}; }

    void forEachNeededFile(const NeededFileVisitor& visit, Progress& progress) const override
    {
        std::map<std::pair<StoreId, bool>, std::optional<std::string>> folders;
        const auto visitFile = [&](StoreId store, std::string_view name, bool isData) {
            const auto [folder, isNew] = folders.try_emplace({store, isData});
            if (isNew) {
                folder->second = folderOf(store, isData);
            }
            if (folder->second) {
                visit({*folder->second, name, !store.isPrimary(), isData});
            }
        };
        forEachFragmentFile(reread(progress).view, m_store->origin(m_path), visitFile, progress);
    }

    std::vector<TableChange> history(Progress& progress) const override
    {
        return readHistory(*m_store, m_root, *m_table, m_warnings, progress);
    }

    std::shared_ptr<const TableSource> at(const Revision& revision, Progress& progress) const override
    {
        auto other = std::make_shared<LanceTable>(m_store);
        other->m_tags = m_tags;
        other->m_branches = m_branches;
        other->select(revision, m_root.empty() ? m_newest : std::nullopt, progress);
        return other;
    }

private:
    /// `newest` is the main branch's, where it is known.
    void select(const Revision& revision, std::optional<ManifestName> newest, Progress& progress)
    {
        const Revision wanted = withoutTag(revision);
        if (wanted.branch) {
            newest = enterBranch(*wanted.branch, progress);
        }
        m_newest = newest ? newest : findNewestManifest(*m_store, "", m_warnings, progress);
        if (!m_newest) {
            throw Error(m_store->origin("_versions"), "holds no manifest");
        }
        const std::uint64_t version = wanted.version.value_or(m_newest->version);
        const auto found = [&](bool inverted) {
            return load(joinPath(m_root, ManifestName{version, inverted}.path()), progress);
        };
        if (!found(m_newest->inverted) && !found(!m_newest->inverted)) {
            throw Error(m_store->origin(m_root),
                        fmt::format("has no manifest for version {}; the newest is {}", version, m_newest->version));
        }
    }

    Bytes reread(Progress& progress) const
    {
        const std::optional<Bytes> manifest = m_kept ? m_kept : m_store->read(m_path, maxManifestBytes, progress);
        if (!manifest) {
            throw Error(m_store->origin(m_path), "has been removed since the dataset was opened");
        }
        return *manifest;
    }

    void readRefs(Progress& progress)
    {
        m_tags = readTags(*m_store, m_warnings, progress);
        m_branches = listBranches(*m_store, progress);
    }

    Revision withoutTag(const Revision& revision) const
    {
        if (!revision.tag) {
            return {.version = revision.version, .branch = revision.branch == "main" ? std::nullopt : revision.branch};
        }
        const auto tag = std::ranges::find(m_tags, *revision.tag, &Tag::name);
        if (tag == m_tags.end()) {
            std::vector<std::string> names(m_tags.size());
            std::ranges::transform(m_tags, names.begin(), &Tag::name);
            throw Error(m_store->origin(""),
                        fmt::format("has no readable tag {}; {}", *revision.tag, describeChoices(names)));
        }
        const std::string branch = tag->branch.value_or("main");
        if (revision.version.value_or(tag->version) != tag->version || revision.branch.value_or(branch) != branch) {
            throw Error(m_store->origin(""), fmt::format("the tag {} names version {} of the branch {}; give the tag "
                                                         "alone",
                                                         tag->name, tag->version, branch));
        }
        return withoutTag({.version = tag->version, .branch = branch});
    }

    ManifestName enterBranch(const std::string& branch, Progress& progress)
    {
        if (!std::ranges::binary_search(m_branches, branch) || contains(branch, "..")) {
            throw Error(m_store->origin(""), fmt::format("has no branch {}; {}", branch, describeChoices(m_branches)));
        }
        m_root = joinPath("tree", branch);
        const std::optional<ManifestName> newest = findNewestManifest(*m_store, m_root, m_warnings, progress);
        if (!newest) {
            throw Error(m_store->origin(joinPath(m_root, "_versions")), "holds no manifest of the branch " + branch);
        }
        return *newest;
    }

    bool load(const std::string& path, Progress& progress)
    {
        const std::optional<Bytes> manifest = m_store->read(path, maxManifestBytes, progress);
        if (!manifest) {
            return false;
        }
        logDetail(fmt::format("read {}, {}", path, describeBytes(manifest->view.size())));
        Table table = readManifest(manifest->view, m_store->origin(path), m_warnings);
        if (const auto name = ManifestName::parse(fileName(path))) {
            table.invertedManifestNames = name->inverted;
            if (name->version != table.version) {
                m_warnings.add(fmt::format("{} is named for version {} but holds version {}.", path, name->version,
                                           table.version));
            }
        }
        table.location = m_store->location();
        table.tags = m_tags;
        table.branches = m_branches;
        table.warnings = m_warnings.all();
        m_table = std::make_shared<const Table>(std::move(table));
        m_path = path;
        // A local file is mapped, and a mapping that outlived this call would fault if the file were then cut short.
        m_kept = m_store->isRemote() ? manifest : std::nullopt;
        return true;
    }

    const Base* baseOf(StoreId store) const
    {
        const auto base = std::ranges::lower_bound(m_table->bases, *store.base, {}, &Base::id);
        return base == m_table->bases.end() || base->id != *store.base ? nullptr : &*base;
    }

    /// Nothing for a base that is not registered.
    std::optional<std::string> folderOf(StoreId store, bool isData) const
    {
        const char* kind = isData ? "data" : "_deletions";
        if (store.isPrimary()) {
            return joinPath(m_root, kind);
        }
        const Base* base = baseOf(store);
        if (base == nullptr) {
            return std::nullopt;
        }
        return joinPath(decodedLocation(base->path), isData && !base->datasetRoot ? "" : kind);
    }

    std::string dataFolder(StoreId store, const FileTotals& totals) const
    {
        if (store.isPrimary()) {
            return joinPath(m_root, "data");
        }
        const Base* base = baseOf(store);
        if (base == nullptr) {
            m_warnings.add(fmt::format("The manifest places {} in {}, which it does not register, so reading fails.",
                                       counted(totals.files, "data file"), store.phrase()));
            return {};
        }
        return base->datasetRoot ? "data" : "";
    }

    std::shared_ptr<Store> m_store;
    std::string m_root; ///< The branch's folder; empty for the main branch.
    std::string m_path;
    std::optional<ManifestName> m_newest; ///< In that folder.
    std::vector<Tag> m_tags;
    std::vector<std::string> m_branches;
    std::optional<Bytes> m_kept;
    std::shared_ptr<const Table> m_table;
    mutable Warnings m_warnings;
};

} // namespace

std::shared_ptr<const TableSource> open(const std::shared_ptr<Store>& store, const Revision& revision,
                                        Progress& progress)
{
    auto table = std::make_shared<LanceTable>(store);
    return table->open(revision, progress) ? table : nullptr;
}

void addFirstRequests(Expected& expected)
{
    expected.listings.insert(expected.listings.end(),
                             {manifestListing(""), {std::string(tagFolder)}, {std::string(branchFolder)}});
}

std::shared_ptr<const TableSource> openManifest(const std::shared_ptr<Store>& store, const std::string& path,
                                                Progress& progress)
{
    auto table = std::make_shared<LanceTable>(store);
    table->openFile(path, progress);
    return table;
}

} // namespace tablewright::lance
