// SPDX-License-Identifier: MIT
#include "ui/Desk.h"

#include "common/Text.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>

using namespace tablewright;
using namespace tablewright::test;

class TestPathsPane : public QObject {
    Q_OBJECT

private slots:
    void switchesATableToRandomPrefixes()
    {
        Desk desk({dataPath("delta/absolute-paths"), "--location", "s3://lake/orders"});
        desk.showTall("paths");
        QCOMPARE(qobject_cast<QLineEdit*>(desk.driver.find("value-kind"))->text().size(),
                 1); // The table's own "a" or "b".
        TW_CONTAINS(desk.text("spreadNow"), "1,000 new files go to 1 folder");
        QVERIFY(!desk.driver.tryFind("pendingBar"));

        desk.driver.click("randomizePrefixes");
        desk.enter("prefixLength", "4");
        QCOMPARE(desk.window.session().inputs().propertyEdits,
                 (PropertyEdits{{"delta.randomizeFilePrefixes", "true"}, {"delta.randomPrefixLength", "4"}}));
        TW_CONTAINS(desk.text("writer-kernel"), "a random prefix of 4 characters");
        TW_CONTAINS(desk.text("writer-delta-rs"), "delta-rs ignores delta.randomizeFilePrefixes");
        TW_CONTAINS(desk.text("pathsConsequences"), "crawlers keyed on kind=");
        TW_CONTAINS(desk.text("spreadPending"), "1,000 new files go to 1,000 folders");
        QVERIFY(!contains(desk.text("deltaTree"), "kind="));

        desk.driver.choose("version-spark", "4.0.1");
        TW_CONTAINS(desk.text("pathsConsequences"), "Delta-Spark 4.0.1 and delta-rs keep");
        TW_CONTAINS(desk.text("deltaTree"), "kind=");

        desk.driver.choose("scriptFormat", "Spark SQL");
        desk.driver.click("copyScript");
        TW_CONTAINS(QGuiApplication::clipboard()->text().toStdString(), "'delta.randomPrefixLength' = '4'");
        desk.driver.click("copyReverse");
        TW_CONTAINS(QGuiApplication::clipboard()->text().toStdString(), "delta.`s3://lake/orders` UNSET");
        desk.driver.choose("scriptFormat", "delta-rs");
        desk.driver.click("copyScript");
        TW_CONTAINS(QGuiApplication::clipboard()->text().toStdString(), "set_table_properties");

        desk.driver.click("randomizePrefixes");
        QVERIFY(desk.window.session().inputs().propertyEdits.empty());
        desk.driver.click("undoButton");
        QVERIFY(qobject_cast<QAbstractButton*>(desk.driver.find("randomizePrefixes"))->isChecked());
        desk.driver.click("revertLayout");
        QVERIFY(desk.window.session().inputs().propertyEdits.empty());
    }

    void showsAwkwardValuesAsStoredAndAsLogged()
    {
        Desk desk({"--new", "delta", "--location", "s3://lake/t", "--column", "city=string", "--column", "at=timestamp",
                   "--partition-by", "city", "--partition-by", "at"});
        desk.showTall("paths");
        desk.driver.type("value-city", "<b>a b");
        TW_CONTAINS(desk.text("writer-spark"), "city=<b>a b/at=2026-01-31 12%3A30%3A00/");
        TW_CONTAINS(desk.text("writer-delta-rs"), "city=%253Cb%253Ea%2520b/");
        TW_CONTAINS(desk.text("writer-kernel"), "splits over several folders");

        desk.driver.type("timeZone", "+02:00");
        desk.driver.click("null-city");
        TW_CONTAINS(desk.text("writer-spark"), "city=__HIVE_DEFAULT_PARTITION__/at=2026-01-31 14%3A30%3A00/");
        desk.driver.choose("fileKind", "Change data");
        TW_CONTAINS(desk.text("writer-delta-rs"), "_change_data/city=");

        desk.driver.type("value-at", "noon");
        TW_CONTAINS(desk.text("pathsProblem"), "is no timestamp value");
        QVERIFY(!contains(desk.text("pathsPane"), "city=__"));
    }

    void takesTurnsOverLanceTargets()
    {
        Desk desk({"--demo", "clean"});
        desk.showTall("paths");
        TW_CONTAINS(desk.text("lanceFiles"), "Data file 4 | Primary | key pair");
        desk.driver.choose("addTarget", "archive");
        desk.driver.choose("addTarget", "ml-training");
        TW_CONTAINS(desk.text("lanceFiles"), "Data file 3 | Base 3");
        TW_CONTAINS(desk.text("lanceFiles"), "Data file 4 | Base 4 · ml-training | service account | data/");
        TW_CONTAINS(desk.text("lanceFiles"), "Compaction | Primary");
        TW_CONTAINS(desk.text("lanceTree"), "az://archive/product_events");
        desk.driver.click("target-1");
        TW_CONTAINS(desk.text("lanceFiles"), "Data file 1 | Base 4");

        desk.driver.type("blobUri", "s3://acme-hot-eu-west/product_events/a.mp4");
        TW_CONTAINS(desk.text("blobHome"), "Base 2 has the longest matching path");
        TW_CONTAINS(desk.text("blobOptions"), "aws_secret_access_key=secret ");
    }

    void auditsInTheBackground()
    {
        Desk desk({dataPath("delta/randomized-prefixes")});
        desk.showTall("files");
        TW_CONTAINS(desk.text("auditLayouts"), "Hive folders | 9 | 100%");
        TW_CONTAINS(desk.text("auditPane"), "outside random prefixes although");

        desk.window.jobs().setHeld(true);
        desk.driver.click("auditAgain");
        QVERIFY(desk.driver.find("auditProgress"));
        desk.driver.click("auditCancel");
        desk.window.jobs().setHeld(false);
        desk.driver.settle();
        TW_CONTAINS(desk.text("auditPane"), "Reading was cancelled");

        desk.open({"--demo", "clean"});
        desk.showTall("files");
        TW_CONTAINS(desk.text("auditStores"), "12 | 24,000 | 12.0 MiB");
    }
};

TW_TEST(TestPathsPane)
#include "tst_paths_pane.moc"
