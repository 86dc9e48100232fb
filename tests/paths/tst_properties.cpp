// SPDX-License-Identifier: MIT
#include "Fixtures.h"
#include "catalog/PropertyValue.h"
#include "common/Text.h"
#include "export/PropertyExport.h"
#include "options/Quoting.h"
#include "rules/Rule.h"
#include "tables/PropertyFacts.h"

#include <set>

using namespace tablewright;
using namespace tablewright::test;

namespace {

/// The property findings above a note.
std::vector<Finding> propertyWarnings(const Inputs& inputs)
{
    const Resolution resolution(inputs);
    std::vector<Finding> warnings;
    for (const Rule& rule : propertyRules()) {
        std::vector<Finding> findings;
        rule.check({resolution, 0}, findings);
        for (Finding& finding : findings) {
            finding.rule = rule.id;
            if (finding.severity > Severity::Note) {
                warnings.push_back(finding);
            }
        }
    }
    return warnings;
}

std::string rulesBroken(const Inputs& inputs)
{
    std::vector<std::string> rules;
    for (const Finding& finding : propertyWarnings(inputs)) {
        rules.push_back(finding.rule);
    }
    return join(rules, " ");
}

Properties parseProperties(const QString& text)
{
    Properties properties;
    for (const QString& entry : text.split(';')) {
        properties[entry.section('=', 0, 0).toStdString()] = entry.section('=', 1).toStdString();
    }
    return properties;
}

} // namespace

class PropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void everyDefaultIsPortable()
    {
        for (const Format format : {Format::Delta, Format::Lance}) {
            QVERIFY(propertySpecs(format).size() > 10);
            for (const PropertySpec& spec : propertySpecs(format)) {
                QVERIFY2(!spec.defaultValue || judgeValue(spec, *spec.defaultValue) == ValueVerdict::Portable,
                         spec.name.c_str());
                QVERIFY(!spec.meaning.empty() && !propertyTypeTitle(spec.type).empty());
                QVERIFY(!describeSupport(spec.writers.at(0).second).empty());
            }
        }
    }

    void findings_data()
    {
        QTest::addColumn<QString>("rules");
        QTest::addColumn<QString>("fixed");
        const auto add = [](const char* properties, const char* rules, const char* fixed = "") {
            QTest::newRow(properties) << rules << fixed;
        };
        add("delta.randomizeFilePrefixes=true;delta.randomPrefixLength=+3", "");
        add("delta.columnMapping.mode=name;delta.randomPrefixLength=3", "");
        add("delta.logRetentionDuration=interval 168 hours;team=x;delta.vendorOnly=1", "");
        add("delta.autoOptimize=TRUE;delta.parquet.compression.codec=ZSTD;delta.parquet.format.version=2.9.0", "");
        add("delta.appendOnly=TRUE", "property-not-portable", "delta.appendOnly=true");
        add("delta.columnMapping.mode=Name", "property-not-portable", "delta.columnMapping.mode=name");
        add("delta.setTransactionRetentionDuration=interval 0 days 5 hours", "property-not-portable",
            "delta.setTransactionRetentionDuration=interval 5 hours");
        add("delta.setTransactionRetentionDuration=1.5 SECONDS", "property-not-portable",
            "delta.setTransactionRetentionDuration=interval 1500 milliseconds");
        add("delta.isolationLevel=WriteSerializable", "property-not-portable");
        add("delta.logRetentionDuration=interval 1 month", "property-invalid");
        add("delta.logRetentionDuration=interval 9223372036854775807 weeks", "property-invalid");
        add("delta.targetFileSize=100mb", "property-invalid", "delta.targetFileSize=104857600");
        add("delta.randomizeFilePrefixes=yes;delta.randomPrefixLength=4", "property-invalid");
        add("delta.randomiseFilePrefixes=true;delta.randomPrefixLength=4", "property-unknown",
            "delta.randomizeFilePrefixes=true;delta.randomPrefixLength=4");
        add("appendOnly=true", "property-unknown", "delta.appendOnly=true");
        add("delta.appendonly=true;delta.appendOnly=false", "property-unknown");
        add("lance.auto_cleanup.interval=5", "property-unknown");
        add("delta.randomPrefixLength=4", "prefix-length");
        add("delta.randomizeFilePrefixes=true;delta.randomPrefixLength=300", "prefix-length");
        add("delta.enableIcebergCompatV2=true", "property-conflict");
        add("delta.enableDeletionVectors=true;delta.universalFormat.enabledFormats=hudi", "property-conflict");
        add("delta.logRetentionDuration=interval 1 day;delta.deletedFileRetentionDuration=interval 2 days",
            "property-conflict");
        add("delta.dataSkippingStatsColumns=ID, `a, b`.c", "");
        add("delta.dataSkippingStatsColumns=id,nope", "property-column-missing");
    }
    void findings()
    {
        QFETCH(QString, rules);
        QFETCH(QString, fixed);
        const Inputs inputs =
            inputsOf(newDeltaTable(parseProperties(QTest::currentDataTag()), {{"id", "long"}, {"a, b", "string"}}));
        QCOMPARE(rulesBroken(inputs), rules.toStdString());
        for (const Finding& finding : propertyWarnings(inputs)) {
            QVERIFY(finding.aboutProperty);
            QCOMPARE(finding.fix.has_value(), !fixed.isEmpty());
            if (finding.fix) {
                const Inputs after = applyChange(inputs, finding.fix->change);
                QCOMPARE(after.properties(), parseProperties(fixed));
                QCOMPARE(rulesBroken(after), "");
            }
        }
    }

    void onlyDeltaRsKnowsTheOtherIsolationLevels()
    {
        const Inputs inputs = inputsOf(newDeltaTable({{"delta.isolationLevel", "WriteSerializable"}}));
        TW_CONTAINS(propertyWarnings(inputs).at(0).message, "while delta-rs reads it as WriteSerializable. The kernel");
    }

    void everyBadPropertyOfARealTableIsFound()
    {
        const Table table = *openFixture(dataPath("delta/misconfigured"))->table();
        std::set<std::string> named;
        for (const Finding& finding : propertyWarnings(inputsOf(table))) {
            named.insert(finding.keys.begin(), finding.keys.end());
        }
        QCOMPARE(table.properties.size(), 10U);
        for (const auto& [key, value] : table.properties) {
            QVERIFY2(named.contains(key), key.c_str());
        }
        QCOMPARE(describeInvalidDeltaProperties(table.properties).size(), 2U);
        QCOMPARE(rulesBroken(inputsOf(*openFixture(dataPath("delta/features-and-constraint"))->table())), "");
        QCOMPARE(rulesBroken(inputsOf(*openFixture(":/demo/events")->table())), "");
    }

    void featuresCountByNameOrByVersion()
    {
        Table table = storedDeltaTable({{"delta.enableChangeDataFeed", "true"}});
        QCOMPARE(rulesBroken(inputsOf(table)), "property-feature-missing");
        table.protocol = {1, 4};
        QCOMPARE(rulesBroken(inputsOf(table)), "");
        table.protocol = {3, 7, {"typeWidening-preview"}, {"typeWidening-preview"}};
        QCOMPARE(rulesBroken(inputsOf(table)), "property-feature-missing");
        table.properties = {{"delta.enableTypeWidening", "true"}};
        QCOMPARE(rulesBroken(inputsOf(table)), "");
    }

    void someEditsAreRefused()
    {
        Table table = storedDeltaTable({{"delta.columnMapping.mode", "name"}});
        table.protocol = {2, 5};
        Inputs inputs = inputsOf(table);
        inputs.propertyEdits = {{"delta.columnMapping.maxColumnId", "1"}};
        QCOMPARE(rulesBroken(inputs), "property-edit-refused");
        inputs.engine = Engine::parse("spark");
        inputs.propertyEdits = {{"delta.columnMapping.mode", "none"}};
        QCOMPARE(rulesBroken(inputs), "");
    }

    void lanceConfigIsChecked()
    {
        const auto rules = [](const char* config) {
            return rulesBroken(inputsOf({.properties = parseProperties(config)}));
        };
        QCOMPARE(rules("lance.auto_cleanup.older_than=1h 30min;lance.compaction.newer_key=1"), "");
        QCOMPARE(rules("lance.auto_cleanup.older_than=14"), "property-invalid");
        QCOMPARE(rules("lance.auto_cleanup.intervall=3"), "property-unknown");
        QCOMPARE(rules("lance.auto_cleanup.interval=3;lance.auto_cleanup.policy=x"), "property-conflict");
    }

    void sqlKeepsTextAsText()
    {
        Inputs inputs = inputsOf(storedDeltaTable({{"old", "1"}}), "s3://lake/a`b");
        inputs.propertyEdits = {{"old", std::nullopt}, {"it's", "${x}\\\n'); DROP"}};
        QCOMPARE(renderPropertyEdits(inputs, "sql", false),
                 "ALTER TABLE delta.`s3://lake/a``b` UNSET TBLPROPERTIES IF EXISTS (\n  'old'\n);\n"
                 "ALTER TABLE delta.`s3://lake/a``b` SET TBLPROPERTIES (\n"
                 "  'it\\'s' = '$\\{x}\\\\\\n\\'); DROP'\n);\n");
        const std::string reverse = renderPropertyEdits(inputs, "sql", true);
        TW_CONTAINS(reverse, "IF EXISTS (\n  'it\\'s'\n)");
        TW_CONTAINS(reverse, "'old' = '1'");

        inputs.propertyEdits = {{"owner", "me"}};
        TW_CONTAINS(errorOf([&] { renderPropertyEdits(inputs, "sql", false); }), "Spark reserves");
        TW_CONTAINS(errorOf([&] { renderPropertyEdits(inputs, "pylance", false); }), "sql or delta-rs");
    }

    void sqlSetsTheRetentionsTogether()
    {
        Inputs inputs = inputsOf(storedDeltaTable({{"delta.deletedFileRetentionDuration", "interval 1 day"}}));
        inputs.propertyEdits = {{"delta.logRetentionDuration", "interval 2 days"}};
        TW_CONTAINS(renderPropertyEdits(inputs, "sql", false),
                    "'delta.deletedFileRetentionDuration' = 'interval 1 day'");
    }

    void pylanceRemovesWithNone()
    {
        Inputs inputs = inputsOf({.properties = {{"a", "1"}}});
        inputs.propertyEdits = {{"a", "2"}, {"b", "\""}};
        TW_CONTAINS(renderPropertyEdits(inputs, "pylance", false), doubleQuoted("b") + ": " + doubleQuoted("\""));
        TW_CONTAINS(renderPropertyEdits(inputs, "pylance", true), "\"a\": \"1\",\n        \"b\": None,");
    }
};

TW_TEST(PropertiesTest)
#include "tst_properties.moc"
