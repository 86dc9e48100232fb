// SPDX-License-Identifier: MIT
#include "../estate/Lake.h"
#include "estate/EstateWindow.h"
#include "ui/Desk.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QGuiApplication>
#include <QScrollBar>
#include <QTreeView>

using namespace tablewright;
using namespace tablewright::test;

class TestEstate : public QObject {
    Q_OBJECT

    static QTreeView* rowsOf(const Desk& desk) { return desk.window.findChild<QTreeView*>("estateRows"); }
    static int listed(const Desk& desk) { return rowsOf(desk)->model()->rowCount(); }

    static void openRow(const Desk& desk, const QString& name)
    {
        desk.driver.choose("estateRows", name);
        desk.driver.press({"Return"});
    }

private slots:
    void aCauseABucketAndASearchNarrowTheList()
    {
        Desk desk;
        const QAbstractItemModelTester tester(&desk.window.findChild<EstateWindow*>()->session().model());
        desk.open({"--demo", "estate"});
        QCOMPARE(listed(desk), 41);
        desk.driver.choose("causes", "checkpointInterval has an invalid value");
        QCOMPARE(listed(desk), 2);
        TW_CONTAINS(desk.text("focusText"), "often");
        desk.driver.choose("buckets", "acme-legacy");
        QCOMPARE(listed(desk), 4);
        desk.driver.type("estateSearch", "LANCE ml/");
        QCOMPARE(listed(desk), 2);
        desk.driver.type("estateSearch", "");
        desk.driver.click("bucketDetails");
        TW_CONTAINS(desk.text("dependents"), "base 2 (old)");
        desk.driver.press({"Esc"});
        desk.driver.click("showAll");
        desk.driver.choose("estatePlaces", "Jobs");
        QCOMPARE(listed(desk), 5);
        TW_CONTAINS(desk.text("estateRows"), "reads sales/orders");
    }

    void backReturnsToTheSamePlace()
    {
        Desk desk({"--demo", "estate"});
        desk.driver.choose("estatePlaces", "All tables");
        openRow(desk, "search/docs.lance");
        const int scrolled = rowsOf(desk)->verticalScrollBar()->value();
        QVERIFY(scrolled > 0);
        QCOMPARE(desk.window.session().inputs().location, "s3://acme-lakehouse/warehouse/search/docs.lance");
        QVERIFY(!rowsOf(desk)->isVisible());
        desk.driver.press({"Alt+Left"});
        QVERIFY(rowsOf(desk)->hasFocus());
        QCOMPARE(listed(desk), 36);
        QCOMPARE(rowsOf(desk)->currentIndex().data().toString(), "search/docs.lance");
        QCOMPARE(rowsOf(desk)->verticalScrollBar()->value(), scrolled);

        desk.driver.choose("estatePlaces", "Jobs");
        openRow(desk, "nightly.py:14");
        QVERIFY(desk.window.session().resolution()->find("conect_timeout") != nullptr);
        desk.driver.press({"Alt+Left"});
        QVERIFY(desk.window.session().workspace().all.has_value());
    }

    void anEditInOneTableCountsForAllAndSurvivesTheNext()
    {
        const Lake lake;
        lake.create("lake/a");
        lake.create("lake/b");
        lake.copy("lance/no-bases", "lake/c.lance");
        const std::string options = lake.write("o.json", R"({"aws_region": "us-east-1", "timeout": "soon"})");
        Desk desk({"--all", lake.path("lake"), "--location", "s3://lake", "-f", options});
        TW_CONTAINS(desk.text("estateSummary"), "3 have errors");
        desk.driver.click("sharedOptions");
        desk.typeInCell("shared", "timeout", "30s");
        desk.driver.choose("railRows", "c.lance");
        QCOMPARE(desk.window.session().resolution()->find("timeout")->value.reveal(), "30s");
        desk.driver.press({"Alt+Left"});
        TW_CONTAINS(desk.text("impact"), "3 tables lose a problem and none gets a new one");
        desk.driver.press({"Ctrl+Z"});
        TW_CONTAINS(desk.text("estateSummary"), "3 have errors");
        QCOMPARE(desk.window.session().inputs().location, "s3://lake/c.lance");
    }

    void anEngineOfTheOtherFormatCanBeChosenAfterATableWasOpen()
    {
        Desk desk({"--demo", "estate"});
        openRow(desk, "search/docs.lance");
        desk.driver.press({"Alt+Left"});
        desk.driver.choose("estateEngine", "deltalake 0.22.3");
        QVERIFY(rowsOf(desk)->isVisible());
        TW_CONTAINS(desk.text("causes"), "this version needs a lock on S3");
        openRow(desk, "search/docs.lance");
        TW_CONTAINS(desk.text("engine"), "pylance");
        desk.driver.press({"Alt+Left"});
        QCOMPARE(desk.text("estateEngine"), "deltalake 0.22.3");
    }

    void choosingAnEngineCanBeUndoneAfterOtherTablesWereOpen()
    {
        Desk desk({"--demo", "estate"});
        const std::string assumed = desk.text("estateEngine");
        desk.driver.choose("estateEngine", "deltalake 0.22.3");
        for (const char* table : {"finance/fx_rates", "search/docs.lance"}) {
            openRow(desk, table);
            desk.driver.press({"Alt+Left"});
        }
        desk.driver.press({"Ctrl+Z"});
        QCOMPARE(desk.text("estateEngine"), assumed);
        QVERIFY(!contains(desk.text("causes"), "this version needs a lock on S3"));
        desk.driver.press({"Ctrl+Shift+Z"});
        QCOMPARE(desk.text("estateEngine"), "deltalake 0.22.3");
        TW_CONTAINS(desk.text("causes"), "this version needs a lock on S3");
    }

    void theWindowsKeysMeanTheListWhileItShows()
    {
        const Lake lake;
        lake.create("lake/a");
        lake.create("lake/b");
        Desk desk({"--all", lake.path("lake")});
        QVERIFY(!desk.window.findChild<QAction*>("probe")->isEnabled());
        lake.create("lake/c");
        desk.driver.press({"F5"});
        QTRY_COMPARE(listed(desk), 3);

        desk.driver.choose("estateRows", "b");
        desk.driver.press({"Ctrl+4"});
        QCOMPARE(desk.text("tableName"), "b");
        QCOMPARE(desk.window.workbench().currentView(), "properties");
        QVERIFY(desk.window.findChild<QAction*>("probe")->isEnabled());

        desk.driver.press({"Alt+Left, Ctrl+F, C"});
        QCOMPARE(listed(desk), 1);
    }

    void theEngineAndThePolicyOutlastAVisitToAJob()
    {
        Desk desk({"--demo", "estate"});
        desk.driver.choose("estateEngine", "deltalake 0.22.3");
        desk.driver.click("require");
        desk.driver.type("propertyKey", "team");
        desk.driver.type("propertyValue", "x");
        desk.driver.press({"Return"});
        openRow(desk, "jobs/embed.py:6");
        TW_CONTAINS(desk.text("engine"), "pylance");
        desk.driver.press({"Alt+Left"});
        QCOMPARE(desk.text("estateEngine"), "deltalake 0.22.3");
        TW_CONTAINS(desk.text("causes"), "team lacks the required value");
        QVERIFY(desk.window.session().inputs() != desk.window.session().saved());
    }

    void aWorkspaceThatCannotBeOpenedLeadsToThePlaceToCorrectIt()
    {
        const Lake lake;
        const std::string options = lake.write("fleet/gone.json", "{}");
        lake.run(
            {"init", "--new", "lance", "--location", "s3://a/t", "-f", options, "--out", "fleet/a.tablewright.json"});
        std::filesystem::remove(options);
        Desk desk({"--workspaces", lake.path("fleet")});
        openRow(desk, "a");
        desk.driver.click("openAlone");
        desk.driver.click("skipFile");
        QCOMPARE(desk.window.session().inputs().location, "s3://a/t");
    }

    void aFolderOfWorkspacesOpensEachWithItsOwnOptionsAndSeesWhatIsSaved()
    {
        const Lake lake;
        for (const std::string name : {"a", "b"}) {
            lake.write("fleet/" + name + ".yaml", "aws_region: eu-west-1\naws_endpoint: http://" + name + ":9000\n");
            lake.run({"init", "--new", "lance", "--location", "s3://lake/" + name, "-f", "fleet/" + name + ".yaml",
                      "--out", "fleet/" + name + ".tablewright.json"});
        }
        Desk desk;
        desk.drop({lake.path("fleet")});
        QTRY_COMPARE(listed(desk), 2);
        TW_CONTAINS(desk.text("causes"), "plain HTTP is not allowed | 2 tables");
        QVERIFY(!desk.window.findChild<QAction*>("sharedOptions")->isEnabled());

        openRow(desk, "b");
        desk.showTall("options");
        TW_CONTAINS(desk.cell("shared", "aws_endpoint"), "http://b:9000");
        desk.typeInCell("shared", "aws_endpoint", "https://b:9000");
        desk.driver.click("reviewButton");
        desk.driver.click("accept");
        TW_CONTAINS(contentOf(lake.path("fleet/b.yaml")), "https://b:9000");
        desk.driver.press({"Alt+Left"});
        QTRY_VERIFY(contains(desk.text("causes"), "plain HTTP is not allowed | 1 table"));
    }

    void aTablesOwnEditsAreNotCarriedToTheNext()
    {
        Desk desk({"--demo", "estate"});
        openRow(desk, "finance/fx_rates");
        desk.window.session().apply("Edit", {.properties = {{"team", "x"}}});
        desk.driver.choose("railRows", "finance/tax_2019");
        TW_CONTAINS(desk.text(), "Discard the changes to finance/fx_rates?");
        desk.driver.press({"Return"});
        TW_CONTAINS(desk.window.session().inputs().location, "tax_2019");
        QVERIFY(desk.window.session().inputs().propertyEdits.empty());
    }

    void aFolderThatIsNoTableIsSearchedHeldToAPolicyAndSaved()
    {
        const Lake lake;
        lake.create("lake/<b>a", {{"team", "x"}});
        lake.create("lake/b");
        Desk desk;
        desk.drop({lake.path("lake")});
        QCOMPARE(listed(desk), 2);
        desk.driver.click("require");
        desk.driver.type("propertyKey", "team");
        desk.driver.type("propertyValue", "x");
        desk.driver.press({"Return"});
        desk.driver.choose("causes", "required value");
        QCOMPARE(listed(desk), 1);
        desk.driver.click("causeStatements");
        TW_CONTAINS(desk.text("scriptVerdict"), "1 table would change");
        desk.driver.press({"Return"});
        TW_CONTAINS(QGuiApplication::clipboard()->text().toStdString(), "lake/b` SET TBLPROPERTIES");

        desk.driver.click("saveHtml");
        desk.pick(desk.path("report.html"));
        TW_CONTAINS(contentOf(desk.path("report.html")), escapeMarkup("<b>a"));
        openRow(desk, "b");
        saveWorkspace(desk.window.session().workspace(), desk.path("all.tablewright.json"));
        QCOMPARE(reachOf(lake.json({"check", desk.path("all.tablewright.json")}), "required-property"),
                 R"(error ["b"])");

        desk.open({"--demo", "clean"});
        desk.driver.click("discard");
        QVERIFY(desk.driver.tryFind("railRows") == nullptr);
    }

    void showsAHistoryAndAComparison()
    {
        const Lake lake;
        lake.create("staging", {{"team", "a"}});
        lake.commit("staging", 1, {Lake::metadata({{"team", "b"}})});
        lake.create("production", {{"team", "c"}});
        Desk desk({lake.path("staging")});
        desk.showTall("overview");
        desk.driver.click("readHistory");
        TW_CONTAINS(desk.text("history"), "Version 1");
        desk.driver.click("compare");
        desk.enter("otherTable", QString::fromStdString(lake.path("production")));
        TW_CONTAINS(desk.text("comparison"), "team");
    }
};

TW_TEST(TestEstate)
#include "tst_estate.moc"
