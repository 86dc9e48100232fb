// SPDX-License-Identifier: MIT
#include "tables/lance/LanceTable.h"

#include "common/Log.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "tables/lance/Manifest.h"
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
        readRefs(progress);
        const Revision wanted = withoutTag(revision);
        if (wanted.branch) {
            newest = enterBranch(*wanted.branch, progress);
        }
        const std::uint64_t version = wanted.version.value_or(newest->version);
        const auto found = [&](bool inverted) {
            return load(joinPath(m_root, ManifestName{version, inverted}.path()), progress);
        };
        if (!found(newest->inverted) && !found(!newest->inverted)) {
            throw Error(m_store->origin(m_root),
                        fmt::format("has no manifest for version {}; the newest is {}", version, newest->version));
        }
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
        const std::optional<Bytes> manifest = m_kept ? m_kept : m_store->read(m_path, maxManifestBytes, progress);
        if (!manifest) {
            throw Error(m_store->origin(m_path), "has been removed since the dataset was opened");
        }
        FileCensus census = countDataFiles(manifest->view, m_store->origin(m_path), progress);
        for (auto& [store, totals] : census) {
            totals.sample = joinPath(dataFolder(store, totals), totals.sample);
        }
        return census;
    }

    void forEachLiveFile(const std::function<void(std::string_view)>& /*visit*/, Progress& /*progress*/) const override
    {
    }
    PartitionValues samplePartition(Progress& /*progress*/) const override { return {}; }

private:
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

    std::string dataFolder(StoreId store, const FileTotals& totals) const
    {
        if (store.isPrimary()) {
            return joinPath(m_root, "data");
        }
        const auto base = std::ranges::lower_bound(m_table->bases, *store.base, {}, &Base::id);
        if (base == m_table->bases.end() || base->id != *store.base) {
            m_warnings.add(fmt::format("The manifest places {} in {}, which it does not register, so reading fails.",
                                       counted(totals.files, "data file"), store.phrase()));
            return {};
        }
        return base->datasetRoot ? "data" : "";
    }

    std::shared_ptr<Store> m_store;
    std::string m_root; ///< The branch's folder; empty for the main branch.
    std::string m_path;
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

std::shared_ptr<const TableSource> openManifest(const std::shared_ptr<Store>& store, const std::string& path,
                                                Progress& progress)
{
    auto table = std::make_shared<LanceTable>(store);
    table->openFile(path, progress);
    return table;
}

} // namespace tablewright::lance
