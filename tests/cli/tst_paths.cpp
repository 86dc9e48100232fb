// SPDX-License-Identifier: MIT
#include "support/Test.h"

#include <nlohmann/json.hpp>

using namespace tablewright::test;

class PathsCommandTest : public QObject {
    Q_OBJECT

private slots:
    void showsBeforeAndAfterWithOneOutputForOneSeed()
    {
        const auto run = [](const std::string& seed) {
            return runTablewright({"paths", dataPath("delta/absolute-paths"), "--property",
                                   "delta.randomizeFilePrefixes=true", "--value", "kind=a=b", "--seed", seed});
        };
        const Finished first = run("1");
        QCOMPARE(first.status, 0);
        TW_CONTAINS(first.out, "now         kind=a%3Db/");
        TW_CONTAINS(first.out, "delta-rs keeps the present layout.");
        QCOMPARE(run("1").out, first.out);
        QVERIFY(run("2").out != first.out);
    }

    void printsALongListAsIfItWereHeldWhole()
    {
        const Finished run = runTablewright({"paths", "--demo", "clean", "--count", "1000", "--json"});
        QVERIFY(run.out.size() > 200'000);
        const auto report = nlohmann::ordered_json::parse(run.out);
        QCOMPARE(report.at("previews").size(), 1000);
        QCOMPARE(run.out, report.dump(2) + '\n');
    }

    void tellsAFailingWriterFromABadRequest()
    {
        const Finished fails = runTablewright({"paths", dataPath("delta/misconfigured"), "--json"});
        QCOMPARE(fails.status, 1);
        TW_CONTAINS(fails.out, "\"error\": \"Delta-Spark refuses to write");

        const Finished refused = runTablewright({"paths", "--demo", "clean", "--target", "HOT"});
        QCOMPARE(refused.status, 2);
        QCOMPARE(refused.out, "");
        TW_CONTAINS(refused.err, "there are primary, hot");
    }

    void resolvesABlobWithoutShowingSecrets()
    {
        const Finished found = runTablewright({"paths", "--demo", "conflicts", "--target", "2", "--blob",
                                               "s3://acme-hot-us-east/product_events/a/b.mp4"});
        QCOMPARE(found.status, 0);
        TW_CONTAINS(found.out, "picked at random");
        TW_CONTAINS(found.out, "stored as   a/b.mp4");
        TW_CONTAINS(found.out, "aws_secret_access_key = secret ");
        QCOMPARE(runTablewright({"paths", "--demo", "clean", "--blob", "s3://elsewhere/b.mp4"}).status, 1);
    }

    void auditsOnlyAnExistingTable()
    {
        TW_CONTAINS(runTablewright({"audit", dataPath("delta/randomized-prefixes"), "--json"}).out, "\"hive\": 9");
        TW_CONTAINS(runTablewright({"audit", "--new", "delta", "--location", "s3://lake/t"}).err, "no files to audit");
    }
};

TW_TEST(PathsCommandTest)
#include "tst_paths.moc"
