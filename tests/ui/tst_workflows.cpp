// SPDX-License-Identifier: MIT
#include "ui/Desk.h"

#include "common/Text.h"
#include "widgets/Strings.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>

using namespace tablewright;
using namespace tablewright::test;

/// The jobs of docs/guide.md, done in the window.
class TestWorkflows : public QObject {
    Q_OBJECT

    static std::string cleanOptions() { return contentOf(sourcePath("resources/demo/events-clean.json")); }

private slots:
    void takeAFirstLook()
    {
        Desk desk;
        desk.driver.click("openTile");
        desk.driver.type("table", qt(sourcePath("resources/demo/events")));
        desk.driver.type("location", "s3://acme-lakehouse/warehouse/product_events.lance");
        desk.driver.press(Qt::Key_Return);
        TW_CONTAINS(desk.text("header"), "Lance · version 9");

        desk.drop({desk.write("shared.json", cleanOptions()), desk.write("prod.yaml", "timeout: 90s\n")});
        desk.driver.press(Qt::Key_Return);
        desk.driver.press(Qt::Key_Return);
        QCOMPARE(desk.cell("1", "timeout"), "90s [inherited]");
        QCOMPARE(desk.cell("3", "timeout"), "5m [own value]");
        TW_CONTAINS(desk.text("grid"),
                    "Signs with |  | key pair | key pair | key pair | account key | service account | SAS");

        desk.driver.press({"Ctrl+Shift+S"});
        desk.pick(desk.path("events.tablewright.json"));
        const std::string saved = contentOf(desk.path("events.tablewright.json"));
        TW_CONTAINS(saved, "\"prod.yaml\"");
        QVERIFY(!contains(saved, "fake-secret"));
        QCOMPARE(Preferences(&desk.settings).recentWorkspaces(), QStringList{qt(desk.path("events.tablewright.json"))});
    }

    void addABaseInAnotherCloud()
    {
        Desk desk;
        desk.openEvents(cleanOptions());
        desk.driver.click("planBaseButton");
        TW_CONTAINS(desk.text("planBaseForm"), "likely to get the id 6");
        desk.driver.type("uri", "az://archive/product_events");
        desk.driver.click("accept");
        TW_CONTAINS(desk.text("formError"), "Base 3 has this location");
        desk.driver.type("uri", "az://second/events");
        desk.driver.click("accept");
        QCOMPARE(desk.count(Severity::Error), 1U);

        desk.paste("DefaultEndpointsProtocol=https;AccountName=second;AccountKey=ZmFrZS1rZXktYg==");
        desk.driver.choose("use", "Options for Base 6");
        desk.driver.click("accept");
        QCOMPARE(desk.cell("6", "Signs with"), "account key");
        QCOMPARE(desk.cell("3", "azure_storage_account_name"), "acmearchive [own value]");
        QCOMPARE(desk.count(Severity::Error) + desk.count(Severity::Warning), 0U);

        desk.driver.click("primaryButton");
        desk.driver.click("exportCopy");
        TW_CONTAINS(QApplication::clipboard()->text().toStdString(),
                    R"("base_6.azure_storage_account_key": "ZmFrZS1rZXktYg==")");
    }

    void rotateOneBasesKey()
    {
        Desk desk;
        const std::string original = desk.openEvents(cleanOptions());
        desk.drop({desk.write(
            "new.ini", "[default]\naws_access_key_id = fake-id-new\naws_secret_access_key = fake-secret-new\n")});
        desk.driver.choose("use", "Options for Base 2");
        desk.driver.click("accept");
        desk.driver.choose("views", "Changes");
        TW_CONTAINS(desk.text("changeList"), "aws_secret_access_key | secret B | secret E");
        TW_CONTAINS(desk.text("changeList"), "No option changes for the primary store, base 1");

        desk.driver.choose("views", "Export");
        desk.driver.click("exportSave");
        desk.pick(desk.path("rotated.json"));
        TW_CONTAINS(contentOf(desk.path("rotated.json")), "fake-secret-new");
        QVERIFY(
            !QFileInfo(qt(desk.path("rotated.json"))).permissions().testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        QCOMPARE(contentOf(original), cleanOptions());
    }

    void halfARotationBlocksTheExport()
    {
        Desk desk;
        desk.openEvents(cleanOptions());
        desk.typeInCell("1", "aws_access_key_id", "fake-id-hot");
        desk.driver.choose("views", "Export");
        TW_CONTAINS(desk.text("exportVerdict"), "1 error blocks the export");
        QVERIFY(!desk.driver.find("exportSave")->isEnabled());
        desk.driver.click("exportForce");
        QVERIFY(desk.driver.find("exportSave")->isEnabled());
    }

    void reviewAVendedMap()
    {
        Desk desk;
        desk.paste(qt(contentOf(dataPath("options/namespace-describe-aws.json"))));
        TW_CONTAINS(desk.text("openForm"), "s3://example-lake/events.lance");
        desk.driver.type("shape", "2=s3://example-cold/events");
        desk.driver.click("accept");
        TW_CONTAINS(desk.text("grid"), "base_1.expires_at_millis (unused)");
        desk.driver.choose("views", "Access");
        TW_CONTAINS(desk.text("timeline"), "Next refresh: 2099-12-31 22:59 UTC");
        TW_CONTAINS(desk.text("timeline"), "The primary store and base 2: 2100-01-01 00:00 UTC");

        desk.driver.click("reveal");
        desk.driver.click("copyReport");
        const std::string report = QApplication::clipboard()->text().toStdString();
        TW_CONTAINS(report, "key pair of fake-id-main; expires 2100-01-01");
        QVERIFY(!contains(report, "fake-secret") && !contains(report, "fake-token"));
        QCOMPARE(desk.settings.allKeys(), QStringList());
    }

    void findWhyABaseIsRefused()
    {
        Desk desk({"--demo", "conflicts"});
        desk.driver.click("copyReport");
        TW_CONTAINS(QApplication::clipboard()->text().toStdString(),
                    "s3://acme-hot-eu-west/product_events; undetermined");
        desk.clickCell("5", "azure_storage_sas_key");
        TW_CONTAINS(desk.text("inspector"), "Outranked");
        TW_CONTAINS(desk.text("inspector"), "events-conflicts.json:19");
        TW_CONTAINS(desk.text("inspector"), "racwdl");
        desk.driver.choose("stores", "compliance");
        desk.clickCell("5", "Signs with");
        TW_CONTAINS(desk.text("inspector"), "account key for acmecompliance");
        TW_CONTAINS(desk.text("inspector"), "Not tested");

        desk.drop({desk.write("job.env", "AWS_ENDPOINT=https://objects.example.test\n")});
        desk.driver.choose("use", "The job's environment");
        desk.driver.click("accept");
        TW_CONTAINS(desk.cell("primary", "aws_endpoint"), "https://objects.example.test [from the environment");

        desk.driver.click("addBindings");
        const std::string base = "abfss://vault@acmecompliance.dfs.core.windows.net/product_events";
        desk.pick(desk.write("bindings.json", "{\"" + base + '"' + R"(: {"sas_token": "sv=1&sig=fake"}})"));
        QVERIFY(desk.cell("5", "Signs with").starts_with("SAS"));
        desk.clickCell("5", "Signs with");
        TW_CONTAINS(desk.text("grid"), "compliance (base 5 · bound)");
    }

    void moveAJobFromSpark()
    {
        Desk desk({"--new", "delta", "--location", "s3://lake/orders", "--engine", "spark", "-f",
                   dataPath("options/spark-defaults-hadoop.conf")});
        QCOMPARE(desk.count(Severity::Warning), 0U);
        desk.driver.choose("engine", "delta-rs");
        TW_CONTAINS(desk.text("grid"), "fs.s3a.secret.key (rename)");
        desk.driver.click("makeSafeButton");
        TW_CONTAINS(desk.text("reviewList"), "aws_secret_access_key | not set | secret A");
        desk.driver.click("accept");
        QCOMPARE(desk.cell("primary", "Signs with"), "key pair");

        desk.driver.choose("views", "Export");
        desk.driver.choose("exportFormat", "Python");
        desk.driver.choose("exportSecrets", "Secrets as environment");
        desk.driver.click("exportCopy");
        const std::string code = QApplication::clipboard()->text().toStdString();
        TW_CONTAINS(code, "os.environ[");
        QVERIFY(!contains(code, "fake-secret"));
        desk.driver.press({"Ctrl+Z"});
        QCOMPARE(desk.cell("primary", "Signs with"), "host's identity");
    }

    void gateAChangeInCi()
    {
        Desk desk;
        desk.openEvents(replaceAll(cleanOptions(), "\"timeout\"", "\"from_a_newer_lance\""));
        const std::string workspace = desk.path("ci.tablewright.json");
        desk.driver.click("saveWorkspaceAs");
        desk.pick(workspace);
        QCOMPARE(runTablewright({"check", workspace, "--strict"}).status, 1);

        desk.clickCell("shared", "from_a_newer_lance");
        desk.driver.click("waiveButton");
        desk.driver.click("accept");
        TW_CONTAINS(desk.text("formError"), "Give a reason");
        desk.driver.type("reason", "Read by the nightly build");
        desk.driver.click("accept");
        desk.driver.press({"Ctrl+S, Return"});
        TW_CONTAINS(contentOf(workspace), "Read by the nightly build");
        QCOMPARE(runTablewright({"check", workspace, "--strict"}).status, 0);
    }
};

TW_TEST(TestWorkflows)
#include "tst_workflows.moc"
