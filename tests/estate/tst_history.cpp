// SPDX-License-Identifier: MIT
#include "Lake.h"
#include "storage/Worker.h"

using namespace tablewright;
using namespace tablewright::test;

class HistoryTest : public QObject {
    Q_OBJECT

    static std::string changesOf(const Lake& lake, std::vector<std::string> words, std::string_view kind)
    {
        words.insert(words.begin(), "history");
        Lake::Json changes = lake.json(words).at("changes");
        changes.erase(
            std::remove_if(changes.begin(), changes.end(), [&](auto& each) { return each.at("kind") != kind; }),
            changes.end());
        return membersOf(changes, {"version", "key", "before", "after"});
    }

private slots:
    void listsEachChangeWithItsCommit()
    {
        const Lake lake;
        lake.create("t", {{"team", "a"}});
        lake.commit("t", 1, {Lake::add("file")});
        lake.commit(
            "t", 2,
            {{{"commitInfo", {{"timestamp", 5}, {"operation", "SET TBLPROPERTIES"}, {"engineInfo", "Spark"}}}},
             {{"protocol", {{"minReaderVersion", 1}, {"minWriterVersion", 7}, {"writerFeatures", {"appendOnly"}}}}},
             Lake::metadata({{"aws_secret_access_key", "made-up-secret"}})});
        QCOMPARE(changesOf(lake, {"t"}, "property"),
                 "0 team null a, 2 aws_secret_access_key null secret A, 2 team a null");
        QCOMPARE(changesOf(lake, {"t", "--at", "1"}, "property"), "0 team null a");
        TW_CONTAINS(changesOf(lake, {"t"}, "protocol"),
                    "2 protocol reader 1, writer 2 reader 1, writer 7 (appendOnly)");
        const Lake::Json changes = lake.json({"history", "t"}).at("changes");
        QCOMPARE(membersOf(Lake::Json::array({changes.back()}), {"timestamp_millis", "operation", "writer"}),
                 "5 SET TBLPROPERTIES Spark");
        QVERIFY(changes.front().at("timestamp_millis").is_number());
    }

    void theOldestVersionLeftSetsAllThatItHas()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        const Lake lake;
        for (const char* fixture :
             {"delta/checkpoint-only-properties", "delta/log-compaction", "checkpoints/multi-part",
              "checkpoints/v2-json", "lance/legacy-cleaned", "lance/config"}) {
            Lake::Json state = Lake::Json::object();
            int protocols = 0;
            for (const Lake::Json report = lake.json({"history", dataPath(fixture)});
                 const auto& change : report.at("changes")) {
                protocols += change.at("kind") == "protocol" ? 1 : 0;
                if (change.at("kind") == "property") {
                    QCOMPARE(state.value(change.at("key"), Lake::Json()).dump(), change.at("before").dump());
                    state.merge_patch({{change.at("key"), change.at("after")}});
                }
            }
            QVERIFY(protocols > 0);
            QCOMPARE(state.dump(), lake.json({"inspect", dataPath(fixture)}).at("properties").dump());
        }
    }

    void goesPastADamagedOldVersion()
    {
        const Lake lake;
        lake.copy("lance/v1-naming", "t");
        lake.write("t/_versions/1.manifest", "damaged");
        TW_CONTAINS(changesOf(lake, {"t"}, "base"),
                    "2 1 null s3://tier-one/v1-naming, 11 2 null az://backup/v1-naming");
        TW_CONTAINS(lake.run({"history", "t"}).err, "1.manifest");
    }

    void namesLanceOperations()
    {
        TW_CONTAINS(runTablewright({"history", dataPath("lance/lancedb-local")}).out, "Overwrite");
    }

    void comparesTwoTablesWithBasesPairedByName()
    {
        const Lake lake;
        const auto workspace = [&](const std::string& name, const Lake::Json& bases, const Lake::Json& options) {
            const Lake::Json file{{"format", 1},
                                  {"new", {{"format", "lance"}}},
                                  {"location", "s3://" + name},
                                  {"planned_bases", bases},
                                  {"property_edits", {{"team", name}}},
                                  {"layers", Lake::Json::array({{{"options", options}}})}};
            return lake.write(name + ".tablewright.json", file.dump());
        };
        const auto base = [](int id, const char* name) {
            return Lake::Json{{"id", id}, {"name", name}, {"path", "s3://b"}};
        };
        const std::string staging = workspace("staging", {base(1, "hot"), base(2, "cold"), base(3, "old")},
                                              {{"base_1.region", "a"}, {"base_2.region", "b"}, {"base_3.region", "c"}});
        const std::string production =
            workspace("production", {base(1, "cold"), base(2, "hot"), base(3, "new")},
                      {{"base_1.region", "b"}, {"base_2.region", "z"}, {"base_3.region", "c"}});
        const Lake::Json report = lake.json({"diff", staging, "--against", production});
        QCOMPARE(membersOf(report.at("changes"), {"store", "key", "before", "after"}), "1 region a z");
        QCOMPARE(membersOf(report.at("properties"), {"key", "before", "after"}), "team staging production");
        QCOMPARE(report.at("status").get<int>(), 1);
        QCOMPARE(lake.run({"diff", staging, "--against", staging}).status, 0);
    }
};

TW_TEST(HistoryTest)
#include "tst_history.moc"
