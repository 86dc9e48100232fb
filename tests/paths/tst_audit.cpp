// SPDX-License-Identifier: MIT
#include "Fixtures.h"
#include "common/Text.h"
#include "paths/Audit.h"

using namespace tablewright;
using namespace tablewright::test;

namespace {

class ListedFiles : public TableSource {
public:
    explicit ListedFiles(std::vector<std::string> paths) : m_paths(std::move(paths)) {}

    std::shared_ptr<const Table> table() const override { return nullptr; }
    FileCensus countFiles(Progress&) const override { return {}; }
    PartitionValues samplePartition(Progress&) const override { return {}; }
    void forEachNeededFile(const NeededFileVisitor&, Progress&) const override {}
    std::vector<TableChange> history(Progress&) const override { return {}; }
    std::shared_ptr<const TableSource> at(const Revision&, Progress&) const override { return nullptr; }
    void forEachLiveFile(const std::function<void(std::string_view)>& visit, Progress&) const override
    {
        std::for_each(m_paths.begin(), m_paths.end(), visit);
    }

private:
    std::vector<std::string> m_paths;
};

Audit auditOfPaths(Properties properties, std::vector<std::string> paths)
{
    Progress progress;
    return auditTable(inputsOf(storedDeltaTable(std::move(properties), {{"p", "string"}})),
                      ListedFiles(std::move(paths)), progress);
}

Audit auditOfFixture(const std::string& path)
{
    const auto source = openFixture(path);
    Progress progress;
    return auditTable(inputsOf(*source->table()), *source, progress);
}

} // namespace

class AuditTest : public QObject {
    Q_OBJECT

private slots:
    void sortsFilesByLayout()
    {
        const Audit audit = auditOfPaths(
            {}, {"p=a%20b/1", "p=a%20b/2", "p=a%2520b/3", "aL/4", "5", "archive/6", "data/p=1/7", "a:b=x/8"});
        QCOMPARE(audit.layouts, (std::array<std::uint64_t, 4>{4, 1, 1, 2}));
        QCOMPARE(audit.busiest.front(), (FolderCount{"p=a b/", 2}));
        QCOMPARE(audit.roots, (std::vector<FolderCount>{{"s3://lake/t", 8}}));
        const std::string notes = join(audit.notes, "\n");
        TW_CONTAINS(notes, "1 file lies under random prefixes although");
        TW_CONTAINS(notes, "1 file lies in the root although the table is partitioned");
        TW_CONTAINS(notes, "1 extra folder");
    }

    void infersOtherRoots()
    {
        const Audit audit =
            auditOfPaths({{"delta.randomizeFilePrefixes", "true"}},
                         {"s3://lake/t/xK/1", "s3://lake/t2/xK/2", "s3://lake/t2/p=1/3", "s3://eu/4", "/5", "xKz/6"});
        QCOMPARE(audit.roots,
                 (std::vector<FolderCount>{{"s3://lake/t", 2}, {"s3://lake/t2", 2}, {"/", 1}, {"s3://eu", 1}}));
        QCOMPARE(audit.filesIn(FileLayout::RandomPrefix), 3U);
        TW_CONTAINS(join(audit.notes, "\n"), "1 file lies under a prefix whose length is not 2");
    }

    void readsRealTables()
    {
        QVERIFY(auditOfFixture(dataPath("delta/plain")).notes.empty());
        const Audit ignored = auditOfFixture(dataPath("delta/randomized-prefixes"));
        QCOMPARE(ignored.filesIn(FileLayout::Hive), 9U);
        TW_CONTAINS(ignored.notes.at(0), "9 files lie outside random prefixes although delta.randomizeFilePrefixes");
        QCOMPARE(auditOfFixture(dataPath("delta/absolute-paths")).roots.back().folder, "file:///data/lake/orders");

        const Audit lance = auditOfFixture(":/demo/events");
        QCOMPARE(lance.stores.size(), 6U);
        QVERIFY(lance.stores[1].totals.rows > 0 && lance.stores[1].totals.bytes > 0);
        QCOMPARE(lance.liveFiles, 54U);
    }

    void canBeCancelled()
    {
        Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, auditTable(inputsOf(storedDeltaTable({})), ListedFiles({"a"}), progress));
    }
};

TW_TEST(AuditTest)
#include "tst_audit.moc"
