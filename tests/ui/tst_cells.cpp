// SPDX-License-Identifier: MIT
#include "common/Text.h"
#include "ui/Desk.h"

#include <QApplication>
#include <QClipboard>
#include <QTableView>

using namespace tablewright;
using namespace tablewright::test;

/// The grid as a spreadsheet.
class TestCells : public QObject {
    Q_OBJECT

    static constexpr std::string_view regions =
        "aws_region: us-east-1\ntimeout: 60s\nbase_1.timeout: 5m\nbase_2.timeout: 3m\nbase_2.aws_region: us-east-1\n";

    static void openTwoBases(Desk& desk)
    {
        desk.open({"--new", "lance", "--location", "s3://a/t", "--base", "1=s3://b/t", "--base", "2=s3://c/t", "-f",
                   desk.write("o.yaml", regions)});
        desk.driver.click("fold");
    }

private slots:
    void typingOnASummaryChangesNothing()
    {
        Desk desk({"--demo", "clean"});
        desk.clickCell("1", "Credential");
        QTest::keyClicks(desk.driver.find("grid"), "eu-central");
        desk.driver.press(Qt::Key_Return);
        QCOMPARE(qobject_cast<QTableView*>(desk.driver.find("grid"))->currentIndex(),
                 desk.indexOfCell("1", "Credential"));
        TW_CONTAINS(desk.text("notice"), "cannot be edited");
        QVERIFY(!desk.window.isWindowModified());
    }

    void whatIsBeingTypedOutlivesTheClock()
    {
        Desk desk;
        desk.openEvents(
            "aws_access_key_id: a\naws_secret_access_key: b\naws_session_token: c\ntimeout: 1s\nexpires_at_millis: \"" +
                std::to_string(deskTime + 600'000) + "\"\n",
            "o.yaml");
        desk.clickCell("shared", "timeout");
        desk.driver.press(Qt::Key_F2);
        desk.driver.type("cellEditor", "45");
        const std::size_t errors = desk.count(Severity::Error);
        desk.window.session().setNow(deskTime + 1'200'000);
        QVERIFY(desk.count(Severity::Error) > errors);
        desk.driver.press({"S, Return"});
        QCOMPARE(desk.cell("shared", "timeout"), "45s [shared]");
        TW_CONTAINS(desk.text("grid"), " ago");
    }

    void severalCellsAreSetRevertedAndPasted()
    {
        Desk desk;
        openTwoBases(desk);
        desk.clickCell("1", "timeout");
        desk.driver.press({"Shift+Right, F2"});
        desk.enter("cellEditor", "9m");
        QCOMPARE(desk.cell("1", "timeout") + desk.cell("2", "timeout"), "9m [own value]9m [own value]");
        desk.paste("7m");
        QCOMPARE(desk.cell("1", "timeout") + desk.cell("2", "timeout"), "7m [own value]7m [own value]");
        desk.driver.press(Qt::Key_Delete);
        QCOMPARE(desk.cell("1", "timeout") + desk.cell("2", "timeout"), "60s [inherited]60s [inherited]");
        QCOMPARE(desk.window.session().history()->count(), 3);
        desk.driver.press({"Ctrl+Z, Ctrl+Z, Ctrl+Z"});

        desk.clickCell("1", "aws_region");
        desk.paste("eu-west-1\teu-west-2\r\n1s\t2s\r\n");
        QCOMPARE(desk.cell("2", "aws_region") + desk.cell("1", "timeout"), "eu-west-2 [own value]1s [own value]");
        desk.clickCell("2", "timeout", Qt::ShiftModifier);
        desk.driver.press({"Ctrl+C"});
        QCOMPARE(QApplication::clipboard()->text(), "eu-west-1\teu-west-2\n1s\t2s");
        desk.clickCell("1", "timeout");
        desk.driver.press({"Ctrl+V"});
        TW_CONTAINS(desk.text("banner"), "beyond the grid");
    }

    void aValueThatLooksLikeAnAssignmentIsPastedAsAValue()
    {
        Desk desk({"--demo", "clean"});
        desk.clickCell("5", "azure_storage_sas_key");
        desk.paste("sv=2024-11-04&sp=r&se=2099-01-01T00:00:00Z&sig=fake%3D");
        QCOMPARE(desk.cell("5", "azure_storage_sas_key"), "secret E [own value]");
    }

    void aValueIsReplacedEverywhereAndAddedToEveryBaseOfAProvider()
    {
        Desk desk;
        desk.openEvents(regions, "o.yaml");
        desk.clickCell("2", "aws_region");
        desk.driver.press({"Ctrl+H"});
        desk.enter("value", "eu-north-1");
        QCOMPARE(desk.cell("2", "aws_region") + desk.cell("1", "aws_region"),
                 "eu-north-1 [own value]eu-north-1 [inherited]");

        desk.driver.press({"Ctrl+N"});
        desk.driver.choose("scope", "Every S3 base");
        desk.driver.type("key", "connect_timeout");
        desk.enter("value", "2s");
        QCOMPARE(desk.cell("1", "connect_timeout") + desk.cell("2", "connect_timeout") +
                     desk.cell("3", "connect_timeout"),
                 "2s [own value]2s [own value][not set]");
    }

    void nothingIsReplacedUnseen()
    {
        Desk desk;
        desk.openEvents(regions, "o.yaml");
        desk.clickCell("1", "timeout");
        desk.driver.click("shareValue");
        TW_CONTAINS(desk.text("reviewList"), "timeout | 60s | 5m");
        desk.driver.click("cancel");
        desk.driver.click("copyBase");
        TW_CONTAINS(desk.text("reviewList"), "timeout | 3m | 5m");
        desk.driver.click("cancel");
        QVERIFY(!desk.window.isWindowModified());
    }

    void theKeyboardMovesAsInASpreadsheet()
    {
        Desk desk;
        openTwoBases(desk);
        const auto* grid = qobject_cast<QTableView*>(desk.driver.find("grid"));
        desk.typeInCell("1", "aws_region", "eu-west-1");
        QCOMPARE(grid->currentIndex(), desk.indexOfCell("1", "timeout"));
        desk.driver.press({"Ctrl+F"});
        desk.driver.type("filter", "3m");
        desk.driver.press(Qt::Key_Down);
        QVERIFY(grid->hasFocus());
        QCOMPARE(grid->currentIndex(), desk.indexOfCell("2", "timeout"));
        desk.driver.press({"Alt+D"});
        QTRY_VERIFY(!desk.window.isWindowModified());
    }

    void aFilterByValueHidesStoresAndNeverTurnsTheGrid()
    {
        Desk desk({"--new", "lance", "--location", "s3://a/t", "--bases",
                   sourcePath("tests/screenshots/inputs/bases-1000.json"), "-f",
                   sourcePath("tests/screenshots/inputs/options-1000.json")});
        desk.clickCell("9", "aws_region");
        const QAbstractItemModel* model = qobject_cast<QTableView*>(desk.driver.find("grid"))->model();
        const int rows = model->rowCount();
        desk.driver.click("sortBases");
        const auto regionOf = [&](int row) {
            return model->index(row, desk.indexOfCell("9", "aws_region").column()).data().toString();
        };
        QVERIFY(regionOf(2) < regionOf(rows - 1) && regionOf(2) <= regionOf(3) && regionOf(3) <= regionOf(4));
        desk.driver.type("filter", regionOf(rows - 1));
        QVERIFY(model->rowCount() < rows);
        desk.driver.type("filter", "base 9");
        QCOMPARE(model->headerData(0, Qt::Horizontal).toString(), "Provider");
    }

    void aTableWithOneStoreGetsOneColumn()
    {
        Desk desk({"--new", "delta", "--location", "s3://a/t", "--set", "aws_region=eu-west-1", "--set", "regoin=x"});
        QCOMPARE(qobject_cast<QTableView*>(desk.driver.find("grid"))->model()->columnCount(), 1);
        TW_CONTAINS(desk.text("grid"), "| x [not read, warning");
        desk.typeInCell("primary", "regoin", "y");
        QCOMPARE(desk.cell("shared", "regoin"), "y [not read, warning]");
    }
};

TW_TEST(TestCells)
#include "tst_cells.moc"
