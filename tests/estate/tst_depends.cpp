// SPDX-License-Identifier: MIT
#include "Lake.h"
#include "estate/Place.h"

using namespace tablewright;
using namespace tablewright::test;

class DependsTest : public QObject {
    Q_OBJECT

    static std::string dependents(const Lake& lake, const std::string& uri, const std::string& location = "s3://lake")
    {
        return membersOf(lake.json({"depends", ".", "--location", location, "--on", uri}).at("tables"),
                         {"table", "data_files", "refs"});
    }

    static Lake::Json addWithVector(const std::string& path, const char* type, const std::string& vector)
    {
        return {{"add", {{"path", path}, {"deletionVector", {{"storageType", type}, {"pathOrInlineDv", vector}}}}}};
    }

private slots:
    void aPlaceHasOneSpelling()
    {
        const auto holds = [](const char* outer, const char* inner) { return Place(outer).contains(Place(inner)); };
        QVERIFY(holds("s3://b/orders/", "S3A://b//orders/x/../a"));
        QVERIFY(!holds("s3://b/orders", "s3://b/orders-2") && !holds("s3://b", "s3://bb") &&
                !holds("s3://b", "gs://b"));
        QVERIFY(holds("az://c", "abfss://c@one.dfs.core.windows.net/t"));
        QVERIFY(holds("wasbs://c@one.blob.core.windows.net", "abfs://c@one.dfs.core.windows.net/t"));
        QVERIFY(!holds("abfss://c@two.dfs.core.windows.net", "abfss://c@one.dfs.core.windows.net/t"));
        QVERIFY(holds("/no/such", "file:/no/such/x") && holds("file:///no/such", "/no/such"));
        QVERIFY(holds("dbfs:/mnt", "dbfs:///mnt/t") && !holds("/mnt", "dbfs:/mnt/t"));
    }

    void followsLanceBasesBranchesAndTags()
    {
        const Lake lake;
        lake.copy("lance/branches-tags", "refs");
        lake.copy("lance/empty", "empty");
        lake.copy("lance/shallow-clone", "clone");
        lake.copy("lance/unicode", "unicode");
        QCOMPARE(dependents(lake, "s3a://tier-one"), R"(empty 0 [], unicode 1 ["main"])");
        QCOMPARE(dependents(lake, "s3://tier-one/donn%C3%A9es"), R"(unicode 1 ["main"])");
        QCOMPARE(dependents(lake, "s3://lake/origin.lance/data"), R"(clone 3 ["main"])");
        QCOMPARE(dependents(lake, "s3://lake/refs/tree/dev"), R"(refs 0 ["branch:dev","tag:dev-snapshot"])");
        QCOMPARE(dependents(lake, "s3://lake/refs/data"), R"(refs 4 ["main","tag:stable","tag:v1.0"])");
        QCOMPARE(dependents(lake, "s3://tier"), "");
        QCOMPARE(lake.run({"depends", ".", "--on", "s3://tier"}).status, 0);
        QCOMPARE(lake.run({"depends", "empty", "--on", "s3://tier-one"}).status, 1);
    }

    void followsDeltaPathsAndDeletionVectors()
    {
        const Lake lake;
        const Lake::Json none = Lake::Json::object();
        lake.create("clone", none, {Lake::add("s3a://old/t/a%20b/1"), Lake::add("s3://old/t/2"), Lake::add("3")});
        lake.create("rewritten", none, {Lake::add("s3://old/t/2")});
        lake.commit("rewritten", 1, {Lake::remove("s3://old/t/2"), Lake::add("ts=10%253A00/1")});
        lake.create("vectors", none,
                    {addWithVector("1", "p", "s3://old/t/dv.bin"), addWithVector("2", "u", "ab^-aqEH.-t@S}K{vb[*k^")});
        QCOMPARE(dependents(lake, "s3://old/t"), R"(clone 2 ["main"], vectors 0 ["main"])");
        QCOMPARE(dependents(lake, "s3://old/t/a b"), R"(clone 1 ["main"])");
        QCOMPARE(dependents(lake, "s3://old/t/2"), R"(clone 1 ["main"])");
        QCOMPARE(dependents(lake, "s3://lake/rewritten/ts=10%3A00"), R"(rewritten 1 ["main"])");
        QCOMPARE(dependents(lake, "s3://lake/vectors/ab/deletion_vector_d2c639aa-8816-431a-aaf6-d3fe2512ff61.bin"),
                 R"(vectors 0 ["main"])");
    }

    void anUnreadableTableMayDependOnAnything()
    {
        const Lake lake;
        lake.write("t/" + delta::logPath(0, "json"), "{");
        QCOMPARE(dependents(lake, "s3://old"), "t null []");
        QCOMPARE(lake.run({"depends", ".", "--on", "s3://old"}).status, 1);
    }

    void warnsOnceASourceNoLongerUsesWhatItsCloneNeeds()
    {
        const Lake lake;
        const Lake::Json none = Lake::Json::object();
        lake.create("source", none, {Lake::add("a%20b"), Lake::add("c")});
        lake.create("clone", none, {Lake::add("file:" + lake.path("source/a%20b"))});
        lake.create("source-2", none, {Lake::add("a%20b")});
        const auto reach = [&] { return reachOf(lake.json({"check", "--all", "."}), "clone-needs-files"); };
        QCOMPARE(reach(), R"(note ["clone","source"])");
        lake.commit("source", 1, {Lake::remove("c")});
        QCOMPARE(reach(), R"(note ["clone","source"])");
        lake.commit("source", 2, {Lake::remove("a%20b")});
        QCOMPARE(reach(), R"(warning ["clone","source"])");
    }

    void aLanceDatasetIsNoCloneOfItsOwnBranches()
    {
        const Lake lake;
        lake.copy("lance/shallow-clone", "clone.lance");
        lake.copy("lance/no-bases", "origin.lance");
        lake.copy("lance/branches-tags", "branches-tags.lance");
        QCOMPARE(reachOf(lake.json({"check", "--all", ".", "--location", "s3://lake"}), "clone-needs-files"),
                 R"(warning ["clone.lance","origin.lance"])");
    }

    void saysWhenAListOfFilesCannotBeRead()
    {
        const Lake lake;
        lake.create("t");
        QCOMPARE(reachOf(lake.json({"check", "--all", "."}), "files-unreadable"), "");
        lake.commit("t", 1, {{{"add", {{"size", 1}}}}});
        QCOMPARE(reachOf(lake.json({"check", "--all", "."}), "files-unreadable"), R"(warning ["t"])");
    }

    void findsTheFilesThatALocalCloneHasLost()
    {
        const Lake lake;
        lake.create(
            "clone", Lake::Json::object(),
            {Lake::add("file://" + lake.path("source/ts=1%253A2/a")), Lake::add("own"), Lake::add("s3://b/far")});
        QCOMPARE(lake.run({"check", "clone"}).status, 0);
        TW_CONTAINS(lake.run({"check", "clone", "--files"}).out, "needs 1 file that is no longer there");
        QCOMPARE(reachOf(lake.json({"check", "--all", ".", "--files"}), "files-missing"), R"(error ["clone"])");
        lake.write("source/ts=1%3A2/a", "data");
        QCOMPARE(lake.run({"check", "clone", "--files", "--strict"}).status, 0);
    }
};

TW_TEST(DependsTest)
#include "tst_depends.moc"
