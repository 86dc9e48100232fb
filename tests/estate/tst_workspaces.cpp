// SPDX-License-Identifier: MIT
#include "Lake.h"

#include "mock/Commands.h"
#include "storage/Worker.h"
#include "workspace/WorkspaceFolder.h"

using namespace tablewright;
using namespace tablewright::test;

/// A folder of workspaces, taken as many tables.
class WorkspacesTest : public QObject {
    Q_OBJECT

    using Json = Lake::Json;

    static void save(const Lake& lake, const std::string& name, Json members, const Json& options = Json::object())
    {
        members.update({{"format", 1}, {"layers", Json::array({{{"options", options}}})}});
        lake.write("fleet/" + name + ".tablewright.json", members.dump());
    }

    static Json described(const char* format, const char* location, const char* engine = nullptr)
    {
        return {{"new", {{"format", format}}}, {"location", location}, {"engine", engine ? Json(engine) : Json()}};
    }

private slots:
    void eachIsCheckedWithItsOwnOptionsAndWaivers()
    {
        const Lake lake;
        const Json plain{{"aws_endpoint", "http://minio:9000"}, {"aws_region", "us-east-1"}};
        lake.create("fleet/copies/orders");
        save(lake, "prod/orders", {{"table", "../copies/orders"}, {"location", "s3://lake/orders"}}, plain);
        save(lake, "prod/events", described("lance", "s3://lake/events"), plain);
        save(lake, "sound", described("lance", "s3://lake/sound"), {{"aws_region", "us-east-1"}});
        Json waiving = described("lance", "s3://lake/waiving");
        waiving["waivers"] = Json::array({{{"rule", "http-not-allowed"}}});
        save(lake, "waiving", waiving, plain);

        const Json report = lake.json({"check", "--workspaces", "fleet"});
        QCOMPARE(report["status"].get<int>(), 1);
        QCOMPARE(membersOf(report["tables"], {"table", "errors"}), "prod/events 1, prod/orders 1, sound 0, waiving 0");
        QCOMPARE(reachOf(report, "http-not-allowed"), R"(error ["prod/events","prod/orders"])");
        QCOMPARE(report["tables"][2]["workspace"].get<std::string>(), "fleet/sound.tablewright.json");
        TW_CONTAINS(lake.run({"check", "--workspaces", ".", "--json"}).out, "\"fleet/sound.tablewright.json");
        QCOMPARE(lake.json({"check", "--workspaces", "fleet", "--set", "allow_http=true"})["status"].get<int>(), 0);
        QCOMPARE(membersOf(lake.json({"inspect", "--all", "fleet"})["tables"], {"table"}), "copies/orders");
    }

    void aNamedVersionReachesOnlyTheWorkspacesOfThatEngine()
    {
        const Lake lake;
        const Json locking{{"aws_region", "eu-west-1"}, {"AWS_S3_LOCKING_PROVIDER", "dynamodb"}};
        save(lake, "python", described("delta", "s3://lake/a", "delta-rs@0.22.3"), locking);
        save(lake, "spark", described("delta", "s3a://lake/b", "spark"), {{"fs.s3a.endpoint.region", "eu-west-1"}});
        const auto warnings = [&](std::vector<std::string> words) {
            words.insert(words.begin(), {"check", "--workspaces", "fleet"});
            return membersOf(lake.json(words)["tables"], {"table", "errors", "warnings"});
        };
        QCOMPARE(warnings({}), "python 0 0, spark 0 0");
        QCOMPARE(warnings({"--engine", "delta-rs@1.7.0"}), "python 0 1, spark 0 0");
        QCOMPARE(warnings({"--require", "delta.appendOnly=true"}), "python 1 0, spark 1 0");
    }

    void oneThatCannotBeOpenedIsARow()
    {
        const Lake lake;
        save(lake, "good", described("lance", "s3://lake/good"));
        lake.write("fleet/broken.tablewright.json", "{\n\"format\": 1,,}");
        const Json report = lake.json({"inspect", "--workspaces", "fleet"});
        QCOMPARE(report["status"].get<int>(), 1);
        TW_CONTAINS(report["tables"][0]["error"].dump(), "fleet/broken.tablewright.json:2");
        QVERIFY(report["tables"][1]["error"].is_null());
    }

    void aBucketIsReachedOnlyWhenAsked()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        const MockServer server(MockStorage().put("lake/t", dataPath("delta/empty")).s3());
        const Lake lake;
        save(lake, "remote", {{"table", "s3://lake/t"}});
        std::vector<std::string> words{"inspect", "--workspaces", lake.path("fleet")};
        TW_CONTAINS(runWith(s3Options(server), words).out, "give --connect");
        QVERIFY(server.requests().empty());
        words.emplace_back("--connect");
        QCOMPARE(membersOf(Json::parse(runWith(s3Options(server), words).out)["tables"], {"table", "format"}),
                 "remote delta");
    }

    void consentDoesNotReachAHostThatIsNamedLater()
    {
        const Lake lake;
        const auto point = [&](const char* endpoint) {
            save(lake, "a", {{"table", "s3://lake/t.lance"}},
                 {{"aws_endpoint", endpoint}, {"aws_region", "us-east-1"}, {"aws_skip_signature", "true"}});
        };
        point("https://127.0.0.1:1");
        const OpenPlan folder =
            planOpen(OpenRequest{.address = {lake.path("fleet")}, .allWorkspaces = true, .connect = true});
        const std::string path = lake.path("fleet/a.tablewright.json");
        QVERIFY(planOneOf(folder, path).consented);
        point("https://127.0.0.1:2");
        QVERIFY(!planOneOf(folder, path).consented);
    }

    void plannedBasesCountAsDependingOnABucket()
    {
        const Lake lake;
        Json planned = described("lance", "s3://lake/a");
        planned["planned_bases"] = Json::array({{{"id", 1}, {"path", "s3://old/a"}}});
        save(lake, "a", planned);
        save(lake, "b", described("lance", "s3://lake/b"));
        QCOMPARE(membersOf(lake.json({"depends", "--workspaces", "fleet", "--on", "s3://old"})["tables"], {"table"}),
                 "a");
    }

    void theFolderIsSavedAsAWorkspaceThatItThenLeavesOut()
    {
        const Lake lake;
        save(lake, "a", described("lance", "s3://lake/a"));
        QCOMPARE(lake.run({"init", "--workspaces", "fleet", "--out", "fleet/all.tablewright.json"}).status, 0);
        QCOMPARE(membersOf(lake.json({"check", "fleet/all.tablewright.json"})["tables"], {"table"}), "a");
    }

    void refusesWhatDoesNotFit()
    {
        const Lake lake;
        save(lake, "a", described("lance", "s3://lake/a"));
        const std::string options = lake.write("empty/options.json", "{}");
        TW_CONTAINS(lake.run({"check", "--all", "fleet"}).err, "--workspaces takes the workspaces in it");
        TW_CONTAINS(lake.run({"check", "--workspaces", "empty"}).err, "holds no workspace");
        TW_CONTAINS(lake.run({"check", "--workspaces", "s3://lake"}).err, "a folder on this machine");
        TW_CONTAINS(lake.run({"check", "--workspaces", "fleet", "--location", "s3://x"}).err, "a location of its own");
        TW_CONTAINS(lake.run({"diff", "--workspaces", "fleet", "--to", options}).err, "option files of its own");
        TW_CONTAINS(lake.run({"export", "--workspaces", "fleet", "--as", "json"}).err, "options of its own");
        QCOMPARE(
            lake.run({"export", "--workspaces", "fleet", "--as", "csv", "--out", "fleet/a.tablewright.json"}).status,
            2);
    }
};

TW_TEST(WorkspacesTest)
#include "tst_workspaces.moc"
