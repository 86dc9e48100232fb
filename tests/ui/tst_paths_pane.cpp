// SPDX-License-Identifier: MIT
#include "PaneBench.h"
#include "common/Text.h"
#include "paths/AuditPane.h"
#include "paths/PathsPane.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>

using namespace tablewright;
using namespace tablewright::test;

class PathsPaneTest : public QObject {
    Q_OBJECT

private slots:
    void switchesATableToRandomPrefixes()
    {
        PaneBench<PathsPane> bench({"--new", "delta", "--location", "s3://lake/t"});
        bench.open({dataPath("delta/absolute-paths"), "--location", "s3://lake/orders"});
        bench.settle();
        QCOMPARE(bench.find<QLineEdit>("value-kind")->text().size(), 1); // The table's own "a" or "b".
        TW_CONTAINS(bench.text("spreadNow"), "1,000 files in one folder");
        QVERIFY(!bench.find("pathsCopyEdits")->isEnabled());

        bench.click("randomizePrefixes");
        bench.enter("prefixLength", "4");
        QCOMPARE(bench.session.inputs().propertyEdits,
                 (PropertyEdits{{"delta.randomizeFilePrefixes", "true"}, {"delta.randomPrefixLength", "4"}}));
        TW_CONTAINS(bench.text("writer-kernel"), "a random prefix of 4 characters");
        TW_CONTAINS(bench.text("writer-delta-rs"), "delta-rs ignores delta.randomizeFilePrefixes");
        TW_CONTAINS(bench.text("pathsConsequences"), "crawlers keyed on kind=");
        TW_CONTAINS(bench.text("spreadPending"), "of 14,776,336 possible prefixes");
        QVERIFY(!contains(bench.text("deltaTree"), "kind="));

        bench.choose("version-spark", "4.0.1");
        TW_CONTAINS(bench.text("pathsConsequences"), "Delta-Spark 4.0.1 and delta-rs keep");
        TW_CONTAINS(bench.text("deltaTree"), "kind=");

        bench.click("pathsCopyEdits");
        TW_CONTAINS(QGuiApplication::clipboard()->text().toStdString(), "'delta.randomPrefixLength' = '4'");
        bench.click("pathsCopyReverse");
        TW_CONTAINS(QGuiApplication::clipboard()->text().toStdString(), "delta.`s3://lake/orders` UNSET");
        bench.choose("pathsFormat", "delta-rs");
        bench.click("pathsCopyEdits");
        TW_CONTAINS(QGuiApplication::clipboard()->text().toStdString(), "set_table_properties");

        bench.click("randomizePrefixes");
        QVERIFY(bench.session.inputs().propertyEdits.empty());
        bench.session.history()->undo();
        QVERIFY(bench.find<QAbstractButton>("randomizePrefixes")->isChecked());
        bench.click("revertLayout");
        QVERIFY(bench.session.inputs().propertyEdits.empty());
    }

    void showsAwkwardValuesAsStoredAndAsLogged()
    {
        PaneBench<PathsPane> bench({"--new", "delta", "--location", "s3://lake/t", "--column", "city=string",
                                    "--column", "at=timestamp", "--partition-by", "city", "--partition-by", "at"});
        bench.type("value-city", "<b>a b");
        TW_CONTAINS(bench.text("writer-spark"), "city=<b>a b/at=2026-01-31 12%3A30%3A00/");
        TW_CONTAINS(bench.text("writer-delta-rs"), "city=%253Cb%253Ea%2520b/");
        TW_CONTAINS(bench.text("writer-kernel"), "splits over several folders");

        bench.type("timeZone", "+02:00");
        bench.click("null-city");
        TW_CONTAINS(bench.text("writer-spark"), "city=__HIVE_DEFAULT_PARTITION__/at=2026-01-31 14%3A30%3A00/");
        bench.choose("fileKind", "Change data");
        TW_CONTAINS(bench.text("writer-delta-rs"), "_change_data/city=");

        bench.type("value-at", "noon");
        TW_CONTAINS(bench.text("pathsProblem"), "is no timestamp value");
        QVERIFY(!contains(bench.text("pathsPane"), "city=__"));
    }

    void takesTurnsOverLanceTargets()
    {
        PaneBench<PathsPane> bench({"--demo", "clean"});
        TW_CONTAINS(bench.text("lanceFiles"), "Data file 4|Primary|key pair");
        bench.choose("addTarget", "archive");
        bench.choose("addTarget", "ml-training");
        TW_CONTAINS(bench.text("lanceFiles"), "Data file 3|Base 3");
        TW_CONTAINS(bench.text("lanceFiles"), "Data file 4|Base 4 · ml-training|service account|data/");
        TW_CONTAINS(bench.text("lanceFiles"), "Compaction|Primary");
        TW_CONTAINS(bench.text("lanceTree"), "az://archive/product_events");
        bench.click("target-1");
        TW_CONTAINS(bench.text("lanceFiles"), "Data file 1|Base 4");

        bench.type("blobUri", "s3://acme-hot-eu-west/product_events/a.mp4");
        TW_CONTAINS(bench.text("blobHome"), "Base 2 has the longest matching path");
        TW_CONTAINS(bench.text("blobOptions"), "aws_secret_access_key=secret ");
    }

    void auditsInTheBackground()
    {
        PaneBench<AuditPane> bench({dataPath("delta/randomized-prefixes")});
        TW_CONTAINS(bench.text("auditLayouts"), "Hive folders|9|100%");
        TW_CONTAINS(bench.text("auditPane"), "outside random prefixes although");

        bench.jobs.setHeld(true);
        bench.click("auditAgain");
        QVERIFY(bench.find("auditProgress"));
        bench.click("auditCancel");
        bench.jobs.setHeld(false);
        bench.settle();
        TW_CONTAINS(bench.text("auditPane"), "The audit was cancelled");

        bench.open({"--demo", "clean"});
        bench.settle();
        TW_CONTAINS(bench.text("auditStores"), "|12|24,000|12.0 MiB|");
    }
};

TW_TEST(PathsPaneTest)
#include "tst_paths_pane.moc"
