// SPDX-License-Identifier: MIT
#include "estate/DescribedTable.h"

namespace tablewright {
namespace {

class DescribedTable final : public TableSource {
public:
    explicit DescribedTable(Table table) : m_table(std::make_shared<const Table>(std::move(table))) {}

    std::shared_ptr<const Table> table() const override { return m_table; }
    std::vector<CommitInfo> recentCommits(std::size_t /*count*/, Progress& /*progress*/) const override { return {}; }
    FileCensus countFiles(Progress& /*progress*/) const override { return {}; }
    void forEachLiveFile(const std::function<void(std::string_view)>& /*visit*/, Progress& /*progress*/) const override
    {
    }
    void forEachNeededFile(const NeededFileVisitor& /*visit*/, Progress& /*progress*/) const override {}
    std::vector<TableChange> history(Progress& /*progress*/) const override { return {}; }
    PartitionValues samplePartition(Progress& /*progress*/) const override { return {}; }

    std::shared_ptr<const TableSource> at(const Revision& /*revision*/, Progress& /*progress*/) const override
    {
        throw Error("a table that is only described has no versions, tags or branches");
    }

private:
    std::shared_ptr<const Table> m_table;
};

} // namespace

std::shared_ptr<const TableSource> sourceOf(const Workspace& workspace)
{
    if (workspace.source) {
        return workspace.source;
    }
    Table table = *workspace.inputs.table;
    table.bases = workspace.inputs.bases();
    return std::make_shared<const DescribedTable>(std::move(table));
}

} // namespace tablewright
