// SPDX-License-Identifier: MIT
#include "ui/Desk.h"

#include "common/Text.h"
#include "problems/FindingsList.h"
#include "widgets/Strings.h"

#include <QComboBox>
#include <QLineEdit>
#include <QScrollBar>
#include <QTableView>

using namespace tablewright;
using namespace tablewright::test;

class TestEditing : public QObject {
    Q_OBJECT

    static constexpr std::string_view commented =
        "# Production\r\nregion: us-east-1  # nearest\r\ntimeout: 60s\r\nbase_2.timeout: 5m\r\n";

private slots:
    void anOverrideTakesTheSharedSpelling()
    {
        Desk desk;
        const std::string file = desk.openEvents(commented, "prod.yaml");
        desk.typeInCell("2", "aws_region", "eu-west-1");
        QCOMPARE(desk.cell("2", "aws_region"), "eu-west-1 [own value]");
        QCOMPARE(contentOf(file), std::string(commented));
        QVERIFY(desk.window.isWindowModified());

        desk.driver.press({"Ctrl+S"});
        TW_CONTAINS(desk.text("changeList"), "region | us-east-1 | eu-west-1");
        desk.driver.click("accept");
        QVERIFY(contentOf(file).starts_with(commented));
        TW_CONTAINS(contentOf(file), "base_2.region: ");
        QVERIFY(!desk.window.isWindowModified());

        // Undo after a save is an edit again, and saving it meets no conflict.
        desk.driver.press({"Ctrl+Z"});
        QVERIFY(desk.window.isWindowModified());
        desk.driver.press({"Ctrl+S, Return"});
        QCOMPARE(contentOf(file), std::string(commented));
    }

    void valuesMoveBetweenScopes()
    {
        Desk desk;
        desk.openEvents(commented, "prod.yaml");
        desk.clickCell("2", "timeout");
        desk.driver.press(Qt::Key_Delete);
        QCOMPARE(desk.cell("2", "timeout"), "60s [inherited]");
        desk.driver.press({"Ctrl+Z"});
        desk.driver.click("shareValue");
        desk.driver.click("accept");
        QCOMPARE(desk.cell("primary", "timeout"), "5m [inherited]");

        desk.clickCell("shared", "timeout");
        desk.driver.click("moveToBase");
        desk.driver.choose("target", "Base 4");
        desk.driver.click("accept");
        QCOMPARE(desk.cell("4", "timeout"), "5m [own value]");
        QCOMPARE(desk.cell("primary", "timeout"), "[not set]");

        desk.driver.click("renameKey");
        desk.driver.type("key", "connect_timeout");
        TW_CONTAINS(desk.text("meaning"), "The default is 5s");
        desk.driver.click("accept");
        desk.driver.click("copyBase");
        desk.driver.choose("target", "Base 1");
        desk.driver.click("accept");
        QCOMPARE(desk.cell("1", "connect_timeout"), "5m [own value]");

        desk.driver.press({"Ctrl+Z, Ctrl+Z, Ctrl+Z, Ctrl+Z"});
        QVERIFY(!desk.window.isWindowModified());
    }

    void editorsFitTheKey()
    {
        Desk desk({"--demo", "clean"});
        desk.clickCell("2", "aws_secret_access_key");
        desk.driver.press(Qt::Key_F2);
        const auto* line = qobject_cast<QLineEdit*>(desk.driver.find("cellEditor"));
        QCOMPARE(line->echoMode(), QLineEdit::Password);
        QCOMPARE(line->text(), QString());
        desk.driver.press(Qt::Key_Return);
        QCOMPARE(desk.cell("2", "aws_secret_access_key"), "secret B [own value]");
        QVERIFY(!desk.window.isWindowModified());

        desk.driver.press({"Ctrl+N"});
        desk.driver.type("key", "allow_http");
        desk.driver.type("value", "false");
        desk.driver.click("accept");
        desk.driver.find("grid")->setFocus();
        desk.driver.press(Qt::Key_F2);
        QVERIFY(qobject_cast<QComboBox*>(desk.driver.find("cellEditor")));
        desk.driver.press({"Up, Return"});
        TW_CONTAINS(desk.cell("2", "allow_http"), "true [own value");
    }

    void aFixIsOneClickAndOneUndoStep()
    {
        Desk desk({"--demo", "conflicts"});
        const std::size_t errors = desk.count(Severity::Error);
        desk.clickCell("2", "aws_access_key_id");
        auto* findings = qobject_cast<FindingsList*>(desk.driver.find("findings"));
        QCOMPARE(findings->current()->rule, "alias-collision");
        QTest::mouseClick(findings->viewport(), Qt::LeftButton, {},
                          fixButtonRect(findings->visualRect(findings->currentIndex())).center());
        QCOMPARE(desk.cell("2", "aws_access_key_id"), "fake-id-eu [own value]");
        QVERIFY(desk.count(Severity::Error) < errors);
        desk.driver.click("undoButton");
        QCOMPARE(desk.count(Severity::Error), errors);
    }

    void selectionAndScrollSurviveAnEdit()
    {
        Desk desk({"--demo", "conflicts"});
        desk.window.resize(1000, 640);
        desk.driver.settle();
        desk.clickCell("5", "timeout");
        const auto* grid = qobject_cast<QTableView*>(desk.driver.find("grid"));
        const auto place = [&] {
            return QRect(QPoint(grid->horizontalScrollBar()->value(), grid->verticalScrollBar()->value()),
                         QPoint(grid->currentIndex().column(), grid->currentIndex().row()));
        };
        const QRect before = place();
        QVERIFY(before.left() > 0 && before.top() > 0);
        QCOMPARE(grid->indexAt({2, 2}).column(), 0);

        desk.paste("2m");
        QCOMPARE(desk.cell("5", "timeout"), "2m [own value]");
        QCOMPARE(place(), before);
        QVERIFY(grid->hasFocus());
    }

    void filtersNarrowTheGrid()
    {
        Desk desk({"--demo", "conflicts"});
        desk.driver.type("filter", "eu-west-1");
        QVERIFY(contains(desk.text("grid"), "aws_region") && !contains(desk.text("grid"), "timeout"));
        desk.driver.type("filter", "fake-secret");
        TW_CONTAINS(desk.text("options"), "No option matches the filter");
        desk.driver.type("filter", "ml-training");
        QVERIFY(contains(desk.text("grid"), "timeout") && !contains(desk.text("grid"), "compliance"));
        desk.driver.type("filter", "");
        desk.driver.choose("only", "Differences");
        QVERIFY(contains(desk.text("grid"), "aws_region") && !contains(desk.text("grid"), "client_max_retries"));
        desk.driver.choose("only", "Problems");
        QVERIFY(contains(desk.text("grid"), "conect_timeout") &&
                !contains(desk.text("grid"), "google_service_account"));
    }

    void aFoldedColumnStandsForItsBases()
    {
        Desk desk({"--new", "lance", "--location", "s3://a/t", "--base", "1=s3://b/t", "--base", "2=s3://c/t", "--base",
                   "3=s3://d/t", "--set", "timeout=1m"});
        TW_CONTAINS(desk.text("grid"), "3 identical bases");
        desk.typeInCell("1", "timeout", "2m");
        QCOMPARE(desk.cell("3", "timeout"), "2m [own value]");
        desk.driver.choose("stores", "Base 2");
        desk.typeInCell("2", "timeout", "3m");
        QCOMPARE(desk.cell("3", "timeout"), "2m [own value]");
        TW_CONTAINS(desk.text("grid"), "2 identical bases (1 and 3)");
    }

    void layersAreOrderedSwitchedAndReloaded()
    {
        Desk desk;
        const std::string first = desk.openEvents(R"({"timeout": "1s"})");
        desk.paste("timeout = 2s");
        desk.driver.click("accept");
        QCOMPARE(desk.cell("primary", "timeout"), "2s [inherited]");
        desk.driver.choose("layers", "pasted 1");
        desk.driver.press({"Alt+Up"});
        QCOMPARE(desk.cell("primary", "timeout"), "1s [inherited]");
        desk.driver.choose("layers", "options.json");
        desk.driver.press(Qt::Key_Space);
        QCOMPARE(desk.cell("primary", "timeout"), "2s [inherited]");
        desk.driver.press(Qt::Key_Space);

        desk.write("options.json", R"({"timeout": "3s"})");
        desk.driver.press(Qt::Key_F5);
        QCOMPARE(desk.cell("primary", "timeout"), "3s [inherited]");
        desk.driver.press(Qt::Key_Delete);
        QCOMPARE(desk.cell("primary", "timeout"), "2s [inherited]");
        QVERIFY(QFile::exists(qt(first)));
    }

    void aFileIsSavedUnderAnotherName()
    {
        Desk desk;
        const std::string file = desk.openEvents(R"({"timeout": "1s"})");
        desk.typeInCell("shared", "timeout", "2s");
        desk.driver.choose("layers", "options.json");
        desk.driver.click("saveLayerAs");
        desk.pick(desk.path("mine.json"));
        QCOMPARE(contentOf(desk.path("mine.json")), R"({"timeout": "2s"})");
        QCOMPARE(contentOf(file), R"({"timeout": "1s"})");
        TW_CONTAINS(desk.text("pendingBar"), "Not saved in a workspace: mine.json is added.");
    }

    void aFormThatCannotBeWrittenGetsALayerAbove()
    {
        Desk desk;
        const std::string profile = "[default]\naws_access_key_id = one\naws_secret_access_key = fake-secret\n";
        const std::string file = desk.openEvents(profile, "credentials");
        desk.typeInCell("shared", "aws_access_key_id", "two");
        desk.driver.press({"Ctrl+S, Return"});
        desk.pick(desk.path("edits.json"));
        TW_CONTAINS(contentOf(desk.path("edits.json")), "\"two\"");
        QCOMPARE(contentOf(file), profile);
        TW_CONTAINS(desk.text("pendingBar"), "Not saved in a workspace: edits.json is added.");
    }

    void closingAsksAboutUnsavedEdits()
    {
        Desk desk;
        const std::string file = desk.openEvents(R"({"timeout": "1s"})");
        desk.typeInCell("shared", "timeout", "2s");
        desk.driver.press({"Ctrl+Q"});
        TW_CONTAINS(desk.text("unsavedForm"), "options.json would be lost");
        desk.driver.click("cancel");
        QVERIFY(desk.window.isVisible());
        desk.driver.press({"Ctrl+Q, Return"});
        QVERIFY(!desk.window.isVisible());
        QCOMPARE(contentOf(file), R"({"timeout": "2s"})");
        QVERIFY(desk.settings.contains("layout/gridSplitter"));
    }

    void aFailedOpenKeepsWhatWasOpen()
    {
        Desk desk({"--demo", "clean"});
        desk.driver.press({"Ctrl+O"});
        desk.driver.type("table", qt(desk.path("missing")));
        desk.driver.click("accept");
        TW_CONTAINS(desk.text("banner"), "missing");
        TW_CONTAINS(desk.text("header"), "product_events.lance");
        desk.driver.click("changeRequest");
        TW_CONTAINS(desk.text("table"), "missing");
    }

    void aChoiceIsAskedForWhenOpening()
    {
        Desk desk({"--new", "lance", "--location", "s3://a/t", "-f", dataPath("options/aws-credentials-profiles.ini")});
        desk.driver.click("accept");
        TW_CONTAINS(desk.text("formError"), "Select one");
        desk.driver.choose("choices", "hot");
        desk.driver.click("accept");
        QCOMPARE(desk.cell("primary", "aws_access_key_id"), "fake-id-temp [inherited]");
    }
};

TW_TEST(TestEditing)
#include "tst_editing.moc"
