// SPDX-License-Identifier: MIT
#include "ui/Desk.h"

#include "common/Text.h"
#include "properties/PropertiesPane.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>

using namespace tablewright;
using namespace tablewright::test;

class TestPropertiesPane : public QObject {
    Q_OBJECT

private slots:
    void offersThePortableSpelling()
    {
        Desk desk({dataPath("delta/misconfigured")});
        desk.showTall("properties");
        desk.window.findChild<PropertiesPane*>()->selectProperty("delta.randomizeFilePrefixes");
        desk.driver.settle();
        TW_CONTAINS(desk.text("propertyDetail"), "Delta-Spark reads it as true, while the kernel");
        TW_CONTAINS(desk.text("propertyDetail"), "delta-rs ignores it");
        desk.driver.click("propertyFix");
        QCOMPARE(desk.window.session().inputs().propertyEdits,
                 (PropertyEdits{{"delta.randomizeFilePrefixes", "true"}}));
        TW_CONTAINS(desk.text("propertyState"), "The table has TRUE");

        desk.driver.choose("scriptFormat", "Spark SQL");
        desk.driver.click("copyReverse");
        TW_CONTAINS(QGuiApplication::clipboard()->text().toStdString(), "'delta.randomizeFilePrefixes' = 'TRUE'");
        desk.driver.click("propertyRevert");
        QVERIFY(desk.window.session().inputs().propertyEdits.empty());
    }

    void editsEachTypeInItsOwnWay()
    {
        Desk desk({dataPath("delta/empty")});
        desk.showTall("properties");
        desk.driver.type("propertyFilter", "logRetention");
        desk.enter("propertyText", "6");
        desk.driver.choose("propertyUnit", "weeks");
        desk.driver.type("propertyFilter", "checkpointPolicy");
        desk.driver.choose("propertyChoice", "v2");
        TW_CONTAINS(desk.text("propertyDetail"), "needs the v2Checkpoint feature");
        desk.enter("propertyFilter", "<i>cost-centre");
        desk.enter("propertyText", "it's ours");
        desk.driver.type("propertyFilter", "appendOnly");
        desk.driver.click("propertyRemove");
        QCOMPARE(desk.window.session().inputs().propertyEdits,
                 (PropertyEdits{{"delta.logRetentionDuration", "interval 6 weeks"},
                                {"delta.checkpointPolicy", "v2"},
                                {"<i>cost-centre", "it's ours"},
                                {"delta.appendOnly", std::nullopt}}));
        TW_CONTAINS(desk.text("propertyList"), "delta.appendOnly | removed");
        desk.driver.click("undoButton");
        TW_CONTAINS(desk.text("propertyList"), "delta.appendOnly | true | boolean | spark, kernel, delta-rs");

        desk.window.findChild<PropertiesPane*>()->selectProperty("delta.columnMapping.maxColumnId");
        desk.driver.settle();
        QVERIFY(!desk.driver.find("propertyText")->isEnabled());
    }

    void listsLanceConfigAndMasksSecrets()
    {
        Desk desk({"--demo", "clean", "--property", "aws_secret_access_key=hunter2"});
        desk.showTall("properties");
        TW_CONTAINS(desk.text("propertyList"), "lance.compaction.batch_size | not set");
        desk.driver.click("propertiesOnlySet");
        desk.window.findChild<PropertiesPane*>()->selectProperty("aws_secret_access_key");
        desk.driver.settle();
        TW_CONTAINS(desk.text("propertyList"), "lance.auto_cleanup.older_than | 14days | duration");
        QVERIFY(!contains(desk.text("propertiesPane"), "batch_size"));
        QVERIFY(!contains(desk.text("propertiesPane"), "hunter2"));
        QCOMPARE(qobject_cast<QLineEdit*>(desk.driver.find("propertyText"))->echoMode(), QLineEdit::Password);
        TW_CONTAINS(desk.text("script"), "holds a secret");
        QVERIFY(!desk.driver.find("copyScript")->isEnabled());
    }
};

TW_TEST(TestPropertiesPane)
#include "tst_properties_pane.moc"
