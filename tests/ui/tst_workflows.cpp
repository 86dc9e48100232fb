// SPDX-License-Identifier: MIT
#include "../estate/Lake.h"
#include "common/Text.h"
#include "session/Preferences.h"
#include "ui/User.h"
#include "widgets/Strings.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QImage>

using namespace tablewright;
using namespace tablewright::test;

/// The jobs of docs/guide.md, each done in the window by mouse and by keyboard.
class TestWorkflows : public QObject {
    Q_OBJECT

    static std::string cleanOptions() { return contentOf(sourcePath("resources/demo/events-clean.json")); }
    static std::string copied() { return QApplication::clipboard()->text().toStdString(); }
    static Hands hands()
    {
        QFETCH_GLOBAL(bool, byMouse);
        return byMouse ? Hands::Mouse : Hands::Keyboard;
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("byMouse");
        QTest::newRow("mouse") << true;
        QTest::newRow("keyboard") << false;
    }

    void takeAFirstLook()
    {
        User user(hands());
        user.push("openTile");
        user.fill("table", qt(sourcePath("resources/demo/events")));
        user.fill("location", "s3://acme-lakehouse/warehouse/product_events.lance");
        user.push("accept");
        TW_CONTAINS(user.text("header"), "Lance · version 9");

        for (const std::string& file :
             {user.write("shared.json", cleanOptions()), user.write("prod.yaml", "timeout: 90s\n")}) {
            user.addFile(file);
            user.push("accept");
        }
        user.command("view-options");
        QCOMPARE(user.cell("1", "timeout"), "90s [inherited]");
        TW_CONTAINS(user.text("grid"),
                    "Credential |  | key pair | key pair | key pair | account key | service account | SAS");

        user.command("saveWorkspaceAs");
        user.pick(user.path("events.tablewright.json"));
        const std::string saved = contentOf(user.path("events.tablewright.json"));
        TW_CONTAINS(saved, "\"prod.yaml\"");
        QVERIFY(!contains(saved, "fake-secret") && !user.window.isWindowModified());
        QCOMPARE(Preferences(&user.settings).recentWorkspaces(), QStringList{qt(user.path("events.tablewright.json"))});
    }

    void addABaseInAnotherCloud()
    {
        User user(hands());
        user.openEvents(cleanOptions());
        user.command("planBase");
        TW_CONTAINS(user.text("planBaseForm"), "likely to get the id 6");
        user.fill("uri", "az://archive/product_events");
        user.push("accept");
        TW_CONTAINS(user.text("formError"), "Base 3 has this location");
        user.fill("uri", "az://second/events");
        user.push("planWithCredential");
        user.fill("pasted", "DefaultEndpointsProtocol=https;AccountName=second;AccountKey=ZmFrZS1rZXktYg==\n");
        user.push("accept");
        QCOMPARE(user.cell("6", "Credential"), "account key");
        QCOMPARE(user.cell("3", "azure_storage_account_name"), "acmearchive [own value]");
        QCOMPARE(user.count(Severity::Error) + user.count(Severity::Warning), 0U);

        user.command("editPlannedBase");
        user.push("datasetRoot");
        user.push("accept");
        user.command("view-paths");
        user.select("addTarget", "Base 6");
        TW_CONTAINS(user.text("lanceFiles"), "Data file 1 | Base 6 | account key for second | data/");

        user.command("save");
        TW_CONTAINS(user.text("fileDiff"), "base_6.azure_storage_account_key = secret ");
        user.push("copyScript");
        TW_CONTAINS(copied(), "add_bases");
    }

    void rotateOneBasesKey()
    {
        User user(hands());
        const std::string original = user.openEvents(cleanOptions());
        user.addFile(user.write(
            "new.ini", "[default]\naws_access_key_id = fake-id-new\naws_secret_access_key = fake-secret-new\n"));
        user.select("use", "Options for Base 2");
        user.push("accept");
        user.push("reviewButton");
        TW_CONTAINS(user.text("changeList"), "aws_secret_access_key | secret B | secret E");
        TW_CONTAINS(user.text("changeList"), "No option changes for the primary store, \"hot\"");

        user.command("exportMap");
        TW_CONTAINS(user.text("exportVerdict"), "This file will contain 4 secrets.");
        user.push("exportSave");
        user.pick(user.path("rotated.json"));
        TW_CONTAINS(contentOf(user.path("rotated.json")), "fake-secret-new");
        QVERIFY(
            !QFileInfo(qt(user.path("rotated.json"))).permissions().testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        QCOMPARE(contentOf(original), cleanOptions());
    }

    void halfARotationBlocksTheExport()
    {
        User user(hands());
        user.openEvents(cleanOptions());
        user.setCell("1", "aws_access_key_id", "fake-id-hot");
        user.command("exportMap");
        TW_CONTAINS(user.text("exportVerdict"), "1 error blocks the export");
        QVERIFY(!user.driver.find("exportSave")->isEnabled());
        user.push("exportForce");
        QVERIFY(user.driver.find("exportSave")->isEnabled());
    }

    void rotateAcrossFourOfFortyBases()
    {
        User user(hands());
        std::string secrets = "# Keep out of git\n";
        for (int base = 1; base <= 40; ++base) {
            const std::string pair = base % 10 == 7 ? "leaked" : std::to_string(base);
            secrets += replaceAll(
                replaceAll("base_N.aws_access_key_id: fake-id-P\nbase_N.aws_secret_access_key: fake-secret-P\n", "N",
                           std::to_string(base)),
                "P", pair);
        }
        std::vector<std::string> words = {"--new",      "lance",
                                          "--location", "s3://acme/t",
                                          "-f",         user.write("secrets.yaml", secrets),
                                          "-f",         user.write("git.yaml", "aws_region: eu-west-1\n")};
        for (int base = 1; base <= 40; ++base) {
            words.insert(words.end(), {"--base", std::to_string(base) + "=s3://acme-" + std::to_string(base) + "/t"});
        }
        user.open(words);

        user.fill("filter", "leaked");
        user.goToCell("7", "aws_access_key_id");
        user.push("replaceCredentialButton");
        TW_CONTAINS(user.text("users"), "Base 37 [on]");
        user.fill(
            "pasted",
            R"({"AccessKey": {"UserName": "etl", "AccessKeyId": "fake-id-new", "Status": "Active", "SecretAccessKey": "fake-secret-new"}})"
            "\n");
        TW_CONTAINS(user.text("outcome"), "This changes secrets.yaml, and makes no new problem.");
        user.push("accept");
        QCOMPARE(user.window.session().history()->count(), 1);

        user.push("reviewButton");
        TW_CONTAINS(user.text("fileDiff"), "+   14  base_7.aws_access_key_id = \"fake-id-new\"");
        QVERIFY(!contains(user.text(), "fake-secret"));
        user.push("accept");
        QCOMPARE(replaceAll(contentOf(user.path("secrets.yaml")), "\"", ""), replaceAll(secrets, "leaked", "new"));
        QCOMPARE(contentOf(user.path("git.yaml")), "aws_region: eu-west-1\n");
    }

    void reviewAVendedMap()
    {
        User user(hands());
        user.pasteText(qt(contentOf(dataPath("options/namespace-describe-aws.json"))));
        TW_CONTAINS(user.text("openForm"), "s3://example-lake/events.lance");
        user.fill("shape", "2=s3://example-cold/events");
        user.push("accept");
        TW_CONTAINS(user.text("findings"), "base 1");

        user.push("show-access");
        TW_CONTAINS(user.text("timeline"), "Next refresh: 2099-12-31 22:59 UTC");
        TW_CONTAINS(user.text("timeline"), "The primary store and base 2: 2100-01-01 00:00 UTC");
        user.command("reveal");
        user.command("copyReport");
        TW_CONTAINS(copied(), "key pair of fake-id-main; expires 2100-01-01");
        QVERIFY(!contains(copied(), "fake-secret") && !contains(copied(), "fake-token"));
        QCOMPARE(user.settings.allKeys(), QStringList());
    }

    void findWhyABaseIsRefused()
    {
        User user(hands(), {"--demo", "conflicts"});
        user.goToCell("5", "azure_storage_sas_key");
        TW_CONTAINS(user.text("inspector"), "Not used");
        TW_CONTAINS(user.text("inspector"), "events-conflicts.json:19");
        TW_CONTAINS(user.text("inspector"), "racwdl");
        user.goToCell("5", "Credential");
        TW_CONTAINS(user.text("inspector"), "account key for acmecompliance");
        TW_CONTAINS(user.text("inspector"), "Not tested");

        user.addFile(user.write("job.env", "AWS_ENDPOINT=https://objects.example.test\n"));
        user.select("use", "The job's environment");
        user.push("accept");
        TW_CONTAINS(user.cell("primary", "aws_endpoint"), "https://objects.example.test [from the environment");

        user.goToCell("5", "azure_storage_sas_key");
        user.command("fix");
        QVERIFY(user.cell("5", "Credential").starts_with("SAS"));
        user.command("undo");

        user.command("addBindings");
        const std::string base = "abfss://vault@acmecompliance.dfs.core.windows.net/product_events";
        user.pick(user.write("bindings.json", "{\"" + base + '"' + R"(: {"sas_token": "sv=1&sig=fake"}})"));
        QVERIFY(user.cell("5", "Credential").starts_with("SAS"));
        user.goToCell("5", "Credential");
        TW_CONTAINS(user.text("grid"), "compliance (base 5 · base_store_params)");
    }

    void switchADeltaTableToRandomPrefixes()
    {
        User user(hands(), {"--demo", "delta"});
        TW_CONTAINS(user.text("tableFacts"), "Reader version 1, writer version 2");
        user.command("view-paths");
        user.push("randomizePrefixes");
        user.fill("value-region", "São Paulo");
        TW_CONTAINS(user.text("pathsConsequences"), "This table is written by delta-rs, and the change does nothing");
        TW_CONTAINS(user.text("writer-delta-rs"), "ignores delta.randomizeFilePrefixes");
        TW_CONTAINS(user.text("writer-delta-rs"), "S%25C3%25A3o%2520Paulo");
        TW_CONTAINS(user.text("pendingBar"), "1 change to run on the table");

        user.push("reviewButton");
        user.select("scriptFormat", "Spark SQL");
        user.push("copyScript");
        TW_CONTAINS(copied(), "'delta.randomizeFilePrefixes' = 'true'");
        user.push("copyReverse");
        TW_CONTAINS(copied(), "UNSET TBLPROPERTIES");
        user.push("checkTable");
        TW_CONTAINS(user.text("notice"), "It has 0 of your 1 change.");
    }

    void moveAJobFromSpark()
    {
        User user(hands(), {"--new", "delta", "--location", "s3://lake/orders", "--engine", "spark", "-f",
                            dataPath("options/spark-defaults-hadoop.conf")});
        user.select("engine", "deltalake");
        TW_CONTAINS(user.text("grid"), "fs.s3a.secret.key (rename)");

        user.push("makeSafeButton");
        QVERIFY(!contains(user.text("reviewList"), "aws_secret_access_key |"));
        user.push("withCautions");
        TW_CONTAINS(user.text("reviewList"), "aws_secret_access_key | not set | secret A");
        user.push("accept");
        QCOMPARE(user.cell("primary", "Credential"), "key pair");

        user.push("exportMapButton");
        user.select("exportFormat", "Python");
        user.select("exportSecrets", "Secrets from variables");
        user.push("exportNames");
        user.fill("variable-aws_secret_access_key", "LAKE_SECRET");
        user.push("accept");
        user.push("exportVariables");
        user.push("exportSave");
        user.pick(user.path("storage_options.py"));
        user.pick(user.path("secrets.env"));
        TW_CONTAINS(contentOf(user.path("storage_options.py")), "os.environ[\"LAKE_SECRET\"]");
        QVERIFY(!contains(contentOf(user.path("storage_options.py")), "fake-secret"));
        TW_CONTAINS(contentOf(user.path("secrets.env")), "LAKE_SECRET='fake-secret");
        user.command("undo");
        QCOMPARE(user.cell("primary", "Credential"), "host's identity");
    }

    void gateAChangeInCi()
    {
        User user(hands());
        user.openEvents(replaceAll(cleanOptions(), "\"timeout\"", "\"from_a_newer_lance\""));
        const std::string workspace = user.path("ci.tablewright.json");
        user.command("saveWorkspaceAs");
        user.pick(workspace);
        QCOMPARE(runTablewright({"check", workspace, "--strict"}).status, 1);

        user.command("view-overview");
        user.select("findings", "from_a_newer_lance");
        user.push("problemIgnore");
        user.push("accept");
        TW_CONTAINS(user.text("formError"), "Give a reason");
        user.fill("reason", "Read by the nightly build");
        user.push("accept");
        user.push("reviewButton");
        QCOMPARE(user.text("reviewSetup"), "The problem unknown-key (from_a_newer_lance) is ignored.");
        user.push("accept");
        TW_CONTAINS(contentOf(workspace), "Read by the nightly build");
        QCOMPARE(runTablewright({"check", workspace, "--strict"}).status, 0);
    }

    void checkAFleetBeforeAnUpgrade()
    {
        const Lake lake;
        lake.create("lake/orders");
        lake.create("lake/returns", {{"delta.checkpointInterval", "often"}});
        lake.copy("lance/no-bases", "lake/events.lance");
        User user(hands());
        user.command("openMany");
        user.fill("table", qt(lake.path("lake")));
        user.fill("location", "s3://lake");
        user.fill("files", qt(lake.write("prod.yaml", "aws_region: eu-west-1\nAWS_S3_LOCKING_PROVIDER: dynamodb\n")));
        user.push("accept");
        TW_CONTAINS(user.text("estateSummary"), "Of 3 tables");

        user.select("estateEngine", "deltalake 0.22.3");
        QVERIFY(!contains(user.text("causes"), "DynamoDB"));
        user.select("estateEngine", "deltalake 1.7.0");
        TW_CONTAINS(user.text("impact"),
                    "Compared with delta-rs 0.22.3, no table loses a problem and 2 get a new one.");
        TW_CONTAINS(user.text("causes"), "No DynamoDB lock will be taken: this version has none | 2 tables");
        TW_CONTAINS(user.text("causes"), "delta.checkpointInterval has an invalid value | 1 table");

        user.select("causes", "No DynamoDB lock");
        TW_CONTAINS(user.text("focusRule"), "The rules for delta-rs 1.7.0 were verified by running it.");
        TW_CONTAINS(user.text("estateRows"), "returns");
        QVERIFY(!contains(user.text("estateRows"), "events.lance"));

        user.select("estateEngine", "Another version");
        user.fill("version", "99.0.0");
        user.push("accept");
        user.select("causes", "checkpointInterval");
        TW_CONTAINS(user.text("focusRule"), "The rules for delta-rs 99.0.0 were not verified");
    }

    void checkAFolderOfWorkspacesBeforeAnUpgrade()
    {
        const Lake lake;
        const std::string locking = "aws_region: eu-west-1\nAWS_S3_LOCKING_PROVIDER: dynamodb\n";
        for (const std::string name : {"orders", "returns"}) {
            lake.write("fleet/" + name + ".yaml", locking);
            lake.run({"init", "--new", "delta", "--location", "s3://lake/" + name, "--engine", "delta-rs@0.22.3", "-f",
                      "fleet/" + name + ".yaml", "--out", "fleet/" + name + ".tablewright.json"});
        }
        User user(hands());
        user.command("openMany");
        user.select("source", "Find every workspace");
        user.fill("table", qt(lake.path("fleet")));
        user.push("accept");
        TW_CONTAINS(user.text("estateSummary"), "2 tables");
        QVERIFY(!contains(user.text("causes"), "DynamoDB"));

        user.select("estateEngine", "deltalake 1.7.0");
        TW_CONTAINS(user.text("impact"), "the workspaces' own engines, no table loses a problem and 2 get a new one.");
        TW_CONTAINS(user.text("causes"), "No DynamoDB lock will be taken: this version has none | 2 tables");

        user.command("view-options");
        TW_CONTAINS(user.text("pendingSummary"), "Options are checked against delta-rs 1.7.0.");
        user.command("back");
        QCOMPARE(user.text("estateEngine"), "deltalake 1.7.0 (assumed)");
        TW_CONTAINS(contentOf(lake.path("fleet/orders.tablewright.json")), "delta-rs@0.22.3");
    }

    void checkOneTableAgainstAnotherVersion()
    {
        User user(hands(), {"--demo", "clean"});
        user.command("view-overview");
        user.select("engine", "Another version");
        user.fill("version", "99.0.0");
        user.push("accept");
        TW_CONTAINS(user.text("tableFacts"), "99.0.0");
    }

    void keepAPictureForQa()
    {
        User user(hands(), {"--demo", "conflicts"});
        user.setCell("1", "aws_secret_access_key", "typed-secret");
        user.setCell("2", "aws_region", "eu-west-2");
        const std::string mine = user.write("bug.tablewright.json", "my own workspace");
        user.command("saveScenario");
        user.pick(user.path("bug.json"));
        QCOMPARE(contentOf(mine), "my own workspace");
        QVERIFY(!contains(contentOf(user.path("bug-2.tablewright.json")), "typed-secret"));

        const Finished replay = runTablewright({"screenshot", user.path("bug.json"), "--out", user.path("out")});
        QCOMPARE(replay.err, "");
        TW_CONTAINS(contentOf(user.path("out/window.json")), "eu-west-2 [own value]");
        QCOMPARE(QImage(qt(user.path("out/window.png"))).size(), QSize(1280, 720));
    }
};

TW_TEST(TestWorkflows)
#include "tst_workflows.moc"
