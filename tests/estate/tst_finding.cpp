// SPDX-License-Identifier: MIT
#include "Lake.h"
#include "estate/Estate.h"
#include "mock/Commands.h"
#include "storage/Worker.h"

using namespace tablewright;
using namespace tablewright::test;

class FindingTest : public QObject {
    Q_OBJECT

    static std::string namesIn(const Lake::Json& report) { return membersOf(report.at("tables"), {"table"}); }

    static MockStorage bucketOfTables()
    {
        const Lake lake;
        for (const char* table : {"a", "sales/eu/b", "sales/c 100%", "z"}) {
            lake.create(table);
            lake.write(joinPath(table, "day=1/part-0.parquet"), "data");
        }
        lake.copy("lance/no-bases", "vectors.lance");
        lake.write("exports/file.csv", "no table");
        return MockStorage{.pageSize = 2}.put("lake", lake.path());
    }

private slots:
    void findsTablesAtAnyDepthButNotInsideOne()
    {
        const Lake lake;
        lake.create("root/a");
        lake.create("root/a/inner");
        lake.create("root/.hidden/x/y/b");
        lake.copy("lance/branches-tags", "root/db/c.lance");
        lake.write("root/docs/_versions/1.0.md", "not Lance");
        const Lake::Json report = lake.json({"inspect", "--all", "root/", "--location", "s3://lake/w"});
        QCOMPARE(membersOf(report.at("tables"), {"table", "location", "error"}),
                 ".hidden/x/y/b s3://lake/w/.hidden/x/y/b null, a s3://lake/w/a null, "
                 "db/c.lance s3://lake/w/db/c.lance null");
        QCOMPARE(report.at("status").get<int>(), 0);
        QCOMPARE(namesIn(lake.json({"inspect", "--all", "root/a"})), ".");
        TW_CONTAINS(lake.run({"inspect", "--all", "root/docs"}).err, "root/docs: holds no Lance or Delta table");
        TW_CONTAINS(lake.run({"inspect", "--all", "nowhere"}).err, "nowhere: cannot be opened");
    }

    void followsEachLinkOnceAndNoLoop()
    {
        const Lake lake;
        lake.create("root/a");
        lake.create("other/b");
        for (const auto& [link, target] : {std::pair{"root/0", "root/a"},
                                           {"root/loop", "root"},
                                           {"root/up", ""},
                                           {"root/m", "other/b"},
                                           {"root/n", "other"},
                                           {"other/back", "root"},
                                           {"root/dangling", "none"}}) {
            std::filesystem::create_directory_symlink(lake.path(target), lake.path(link));
        }
        QCOMPARE(namesIn(lake.json({"inspect", "--all", "root"})), "a, n/b");
    }

    void anUnreadableTableStopsNoOther()
    {
        const Lake lake;
        lake.create("a");
        lake.write("b/" + delta::logPath(0, "json"), "{\"meta");
        lake.write("c/_delta_log/stray.tmp", "");
        lake.write("d.lance/_versions/1.manifest", "");
        for (const char* command : {"inspect", "check", "clients"}) {
            const Lake::Json report = lake.json({command, "--all", "."});
            QCOMPARE(namesIn(report), "a, b, c, d.lance");
            QCOMPARE(report.at("status").get<int>(), 1);
            QVERIFY(report.at("tables").at(0).at("error").is_null());
            TW_CONTAINS(membersOf(report.at("tables"), {"error"}), "half written, ./c: holds no table");
        }
    }

    void aCancelledSearchKeepsWhatItHas()
    {
        const Lake lake;
        for (int number = 0; number < 200; ++number) {
            lake.create("t" + std::to_string(number));
        }
        Progress progress;
        const Estate estate = readEstate(planOpen(parseArguments(inputFlags(), {"--all", lake.path()})),
                                         {.arrived = [&](const auto& /*table*/) { progress.cancel(); }}, progress);
        QVERIFY(!estate.complete);
        QVERIFY(!estate.tables.empty() && estate.tables.size() < 200);
    }

    void refusesWhatFitsOnlyOneTable()
    {
        const Lake lake;
        lake.create("a");
        TW_CONTAINS(lake.run({"check", "--all", ".", "--at", "0"}).err, "--at");
        TW_CONTAINS(lake.run({"check", "--all", ".", "--base", "1=s3://b"}).err, "--base");
        TW_CONTAINS(lake.run({"paths", "--all", "."}).err, "one table");
    }

    void searchesABucketWithoutListingDataFiles()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        const std::string all = "a, sales/c 100%, sales/eu/b, vectors.lance, z";
        const MockServer s3(bucketOfTables().s3());
        QCOMPARE(namesIn(Lake::Json::parse(runWith(s3Options(s3), {"inspect", "--all", "s3://lake"}).out)), all);
        for (const MockRequest& request : s3.requests()) {
            QVERIFY(request.parameter("list-type").empty() || request.parameter("delimiter") == "/");
            QVERIFY(request.parameter("prefix") != "a/" && !contains(request.target, "day"));
        }
        QCOMPARE(namesIn(Lake::Json::parse(runWith(s3Options(s3), {"inspect", "--all", "s3://lake/sales/"}).out)),
                 "c 100%, eu/b");
        TW_CONTAINS(runWith(s3Options(s3), {"inspect", "--all", "s3://pond"}).err, "NoSuchBucket");

        const MockServer gcs(bucketOfTables().gcs());
        const Options options{{"google_base_url", gcs.url()}, {"google_storage_token", "made-up-token"}};
        QCOMPARE(namesIn(Lake::Json::parse(runWith(options, {"inspect", "--all", "gs://lake"}).out)), all);
    }

    void aDeniedPrefixIsOneRow()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        const MockServer server([serve = bucketOfTables().s3()](const MockRequest& request) {
            return contains(request.parameter("prefix"), "sales") ? s3Error(403, "AccessDenied") : serve(request);
        });
        const Finished run = runWith(s3Options(server), {"inspect", "--all", "s3://lake"});
        QCOMPARE(namesIn(Lake::Json::parse(run.out)), "a, sales, vectors.lance, z");
        TW_CONTAINS(run.out, "AccessDenied");
        QCOMPARE(run.status, 1);
    }

    void takesANamespacesTablesWithWhatItVends()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        const MockServer storage(bucketOfTables().s3());
        const MockServer catalog([&](const MockRequest& request) {
            return request.path == "v1/table"          ? MockReply{200, R"({"tables": ["db$gone", "db$vectors"]})"}
                   : contains(request.path, "vectors") ? describeReply("s3://lake/vectors.lance", s3Options(storage))
                                                       : MockReply{404, "{}"};
        });
        const Lake lake;
        const Lake::Json report = lake.json({"check", "--all", "--namespace", catalog.url()});
        QCOMPARE(membersOf(report.at("tables"), {"table", "errors", "warnings"}), "db$gone 1 0, db$vectors 0 0");
        QVERIFY(!contains(report.dump(), "made-up-secret"));
    }
};

TW_TEST(FindingTest)
#include "tst_finding.moc"
