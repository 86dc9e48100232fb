// SPDX-License-Identifier: MIT
#include "tables/delta/DeltaTable.h"

#include "common/Text.h"
#include "tables/Features.h"
#include "tables/delta/FilePaths.h"
#include "tables/delta/LogHistory.h"
#include "tables/delta/Replay.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright::delta {
namespace {

void checkProtocol(const Protocol& protocol, Warnings& warnings)
{
    if (protocol.minReaderVersion > featureReaderVersion || protocol.minWriterVersion > featureWriterVersion) {
        warnings.add(fmt::format("The protocol asks for reader version {} and writer version {}; the highest known "
                                 "are {} and {}. What is shown here may be incomplete.",
                                 protocol.minReaderVersion, protocol.minWriterVersion, featureReaderVersion,
                                 featureWriterVersion));
    } else if (protocol.minReaderVersion != featureReaderVersion && !protocol.readerFeatures.empty()) {
        warnings.add("The protocol lists reader features although minReaderVersion is not 3, which deltalake refuses.");
    }
    for (const std::string& feature : protocol.writerFeatures) {
        if (!findDeltaFeature(feature) && std::ranges::count(protocol.readerFeatures, feature) == 0) {
            warnings.add(fmt::format("The protocol requires the unknown writer feature {}. A writer that does not "
                                     "know it refuses to commit.",
                                     feature));
        }
    }
    for (const std::string& feature : protocol.readerFeatures) {
        if (feature == "catalogManaged" || feature == "catalogOwned-preview") {
            warnings.add("A catalog manages this table's commits. This is the newest published version, and the "
                         "catalog may know a later one.");
        } else if (!findDeltaFeature(feature)) {
            warnings.add(fmt::format("The protocol requires the unknown reader feature {}. A reader that does not "
                                     "know it refuses the table, and what is shown here may be incomplete.",
                                     feature));
        }
    }
}

void readColumns(const Metadata& metadata, JsonReader& json, Table& table, Warnings& warnings)
{
    if (!metadata.schema) {
        throw Damaged(metadata.origin, "the metaData action has no schemaString");
    }
    if (!json.readSchema(*metadata.schema, table)) {
        warnings.add(fmt::format("The schemaString at {} is not a schema, so the columns are unknown and readers "
                                 "refuse the table.",
                                 metadata.origin.text()));
    }
}

class DeltaTable : public TableSource {
public:
    DeltaTable(const std::shared_ptr<Store>& store, Progress& progress)
        : m_store(store), m_replay(store, m_warnings, progress)
    {
    }

    /// Returns whether there is a log.
    bool open(const Store& store, const Revision& revision, Progress& progress)
    {
        const std::optional<std::uint64_t> newest = m_replay.newest();
        if (!newest) {
            return false;
        }
        if (revision.tag || revision.branch) {
            throw Error(store.origin(""), "is a Delta table, which has versions but no tags or branches");
        }
        Table table{
            .format = Format::Delta, .location = store.location(), .version = revision.version.value_or(*newest)};
        m_replay.select(table.version, progress);
        auto [protocol, metadata] = m_replay.configuration(progress);

        table.protocol = std::move(*protocol);
        std::ranges::sort(table.protocol.readerFeatures);
        std::ranges::sort(table.protocol.writerFeatures);
        checkProtocol(table.protocol, m_warnings);
        readColumns(*metadata, m_replay.json(), table, m_warnings);
        table.partitionColumns = std::move(metadata->partitionColumns);
        table.properties = std::move(metadata->configuration);
        for (std::string& invalid : describeInvalidDeltaProperties(table.properties)) {
            m_warnings.add(std::move(invalid));
        }
        table.warnings = m_warnings.all();
        m_table = std::make_shared<const Table>(std::move(table));
        return true;
    }

    std::shared_ptr<const Table> table() const override { return m_table; }
    std::vector<std::string> warnings() const override { return m_warnings.all(); }

    std::vector<CommitInfo> recentCommits(std::size_t count, Progress& progress) const override
    {
        const std::lock_guard lock(m_mutex);
        return m_replay.recentCommits(count, progress);
    }

    FileCensus countFiles(Progress& progress) const override
    {
        FileTotals totals;
        replay([&](const FileAction& /*file*/) { ++totals.files; }, false, progress);
        return {{StoreId{}, totals}};
    }

    void forEachLiveFile(const std::function<void(std::string_view)>& visit, Progress& progress) const override
    {
        replay([&](const FileAction& file) { visit(file.path); }, false, progress);
    }

    void forEachNeededFile(const NeededFileVisitor& visit, Progress& progress) const override
    {
        replay([&](const FileAction& file) { visitNeededFiles(file, visit); }, false, progress);
    }

    std::vector<TableChange> history(Progress& progress) const override
    {
        return readHistory(*m_store, m_table->version, m_warnings, progress);
    }

    std::shared_ptr<const TableSource> at(const Revision& revision, Progress& progress) const override
    {
        return delta::open(m_store, revision, progress);
    }

    PartitionValues samplePartition(Progress& progress) const override
    {
        std::optional<PartitionValues> sample;
        if (!m_table->partitionColumns.empty()) {
            replay([&](const FileAction& file) { sample = sample ? sample : *file.partition; }, true, progress);
        }
        PartitionValues values = sample.value_or(PartitionValues{});
        for (auto& [column, value] : values) {
            if (value == "") {
                value.reset();
            }
        }
        return values;
    }

private:
    void replay(const std::function<void(const FileAction&)>& visit, bool partitions, Progress& progress) const
    {
        const std::lock_guard lock(m_mutex);
        m_replay.forEachLiveFile(visit, partitions, progress);
    }

    std::shared_ptr<Store> m_store;
    mutable Warnings m_warnings;
    mutable std::mutex m_mutex;
    mutable Replay m_replay;
    std::shared_ptr<const Table> m_table;
};

} // namespace

std::shared_ptr<const TableSource> open(const std::shared_ptr<Store>& store, const Revision& revision,
                                        Progress& progress)
{
    auto table = std::make_shared<DeltaTable>(store, progress);
    return table->open(*store, revision, progress) ? table : nullptr;
}

void addFirstRequests(Expected& expected)
{
    expected.files.emplace_back(hintPath);
    expected.listings.push_back({std::string(logFolder)});
}

} // namespace tablewright::delta
