// SPDX-License-Identifier: MIT
#include "PaneBench.h"
#include "common/Text.h"
#include "properties/PropertiesPane.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>

using namespace tablewright;
using namespace tablewright::test;

class PropertiesPaneTest : public QObject {
    Q_OBJECT

private slots:
    void offersThePortableSpelling()
    {
        PaneBench<PropertiesPane> bench({dataPath("delta/misconfigured")});
        bench.pane.selectProperty("delta.randomizeFilePrefixes");
        TW_CONTAINS(bench.text("propertyDetail"), "Delta-Spark reads it as true, while the kernel");
        TW_CONTAINS(bench.text("propertyDetail"), "delta-rs ignores it");
        bench.click("propertyFix");
        QCOMPARE(bench.session.inputs().propertyEdits, (PropertyEdits{{"delta.randomizeFilePrefixes", "true"}}));
        TW_CONTAINS(bench.text("propertyState"), "Stored: TRUE");

        bench.click("propertiesCopyReverse");
        TW_CONTAINS(QGuiApplication::clipboard()->text().toStdString(), "'delta.randomizeFilePrefixes' = 'TRUE'");
        bench.click("propertyRevert");
        QVERIFY(bench.session.inputs().propertyEdits.empty());
    }

    void editsEachTypeInItsOwnWay()
    {
        PaneBench<PropertiesPane> bench({dataPath("delta/empty")});
        bench.type("propertyFilter", "logRetention");
        bench.enter("propertyText", "6");
        bench.choose("propertyUnit", "weeks");
        bench.type("propertyFilter", "checkpointPolicy");
        bench.choose("propertyChoice", "v2");
        TW_CONTAINS(bench.text("propertyDetail"), "lacks v2Checkpoint");
        bench.enter("propertyFilter", "<i>cost-centre");
        bench.enter("propertyText", "it's ours");
        bench.type("propertyFilter", "appendOnly");
        bench.click("propertyRemove");
        QCOMPARE(bench.session.inputs().propertyEdits,
                 (PropertyEdits{{"delta.logRetentionDuration", "interval 6 weeks"},
                                {"delta.checkpointPolicy", "v2"},
                                {"<i>cost-centre", "it's ours"},
                                {"delta.appendOnly", std::nullopt}}));
        TW_CONTAINS(bench.text("propertyList"), "delta.appendOnly|removed|");
        bench.session.history()->undo();
        TW_CONTAINS(bench.text("propertyList"), "delta.appendOnly|true|boolean|spark, kernel, delta-rs|");

        bench.pane.selectProperty("delta.columnMapping.maxColumnId");
        QVERIFY(!bench.find("propertyText")->isEnabled());
    }

    void listsLanceConfigAndMasksSecrets()
    {
        PaneBench<PropertiesPane> bench({"--demo", "clean", "--property", "aws_secret_access_key=hunter2"});
        TW_CONTAINS(bench.text("propertyList"), "lance.compaction.batch_size|not set|");
        bench.click("propertiesOnlySet");
        bench.pane.selectProperty("aws_secret_access_key");
        TW_CONTAINS(bench.text("propertyList"), "lance.auto_cleanup.older_than|14days|duration|");
        QVERIFY(!contains(bench.text("propertiesPane"), "batch_size"));
        QVERIFY(!contains(bench.text("propertiesPane"), "hunter2"));
        QCOMPARE(bench.find<QLineEdit>("propertyText")->echoMode(), QLineEdit::Password);
        bench.click("propertiesCopyEdits");
        TW_CONTAINS(QGuiApplication::clipboard()->text().toStdString(), "dataset.update_config(");
    }
};

TW_TEST(PropertiesPaneTest)
#include "tst_properties_pane.moc"
