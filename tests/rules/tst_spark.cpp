// SPDX-License-Identifier: MIT
#include "../resolve/Cases.h"
#include "common/Text.h"
#include "rules/Check.h"
#include "rules/Rule.h"

#include <set>

using namespace tablewright;
using namespace tablewright::test;

namespace {

/// A line that starts with "fs." in a case stands for one that starts with "spark.hadoop.fs.".
Inputs inputsOfSparkCase(const nlohmann::json& item)
{
    Inputs inputs = tableAt(item.value("uri", "s3a://lake/orders"), {}, item.value("engine", "spark"));
    std::string text = "spark.master local\n";
    for (const std::string line : item.value("lines", nlohmann::json::array())) {
        text += (line.starts_with("fs.") ? "spark.hadoop." : "") + line + '\n';
    }
    inputs.layers = {item.contains("map") ? layerOfText("conf.json", item["map"].dump(1))
                                          : layerOfText("spark-defaults.conf", text)};
    if (item.contains("env")) {
        inputs.environment = layerOfText("env.json", item["env"].dump(1));
    }
    return inputs;
}

} // namespace

class SparkRulesTest : public QObject {
    Q_OBJECT

private slots:
    void givesExactlyTheExpectedFindings_data()
    {
        QTest::addColumn<QByteArray>("text");
        for (const auto& item : casesIn("spark.json")) {
            QTest::newRow(item["id"].get<std::string>().c_str()) << QByteArray::fromStdString(item.dump());
        }
    }

    void givesExactlyTheExpectedFindings()
    {
        QFETCH(QByteArray, text);
        const auto item = nlohmann::json::parse(text.toStdString());
        const Resolution resolution(inputsOfSparkCase(item));
        std::vector<std::string> briefs;
        std::string said;
        for (const Finding& finding : check(resolution, caseClock)) {
            if (finding.rule != "no-options") {
                briefs.push_back(std::string(severityName(finding.severity)) + ' ' + finding.rule);
            }
            TW_CONTAINS(findRule(finding.rule)->severities, severityName(finding.severity));
            said +=
                finding.title + '\n' + finding.message + '\n' + (finding.fix ? finding.fix->description : "") + '\n';
        }
        QCOMPARE(join(briefs, ", "), item.value("findings", ""));
        TW_CONTAINS(said, item.value("says", ""));
        QVERIFY2(!contains(said, "fake-secret"), said.c_str());
        if (item.contains("signs")) {
            QCOMPARE(describeSigner(resolution.stores().front().connection), item["signs"].get<std::string>());
        }
    }

    void everyRuleFiresAndStaysQuiet()
    {
        std::string fired;
        std::set<std::string, std::less<>> quiet;
        for (const auto& item : casesIn("spark.json")) {
            fired += item.value("findings", "");
            if (item.contains("quiet")) {
                QVERIFY(!contains(item.value("findings", ""), item["quiet"].get<std::string>()));
                quiet.insert(item["quiet"].get<std::string>());
            }
        }
        for (const Rule& rule : allRules()) {
            QVERIFY2(rule.trait != "hadoop" || (contains(fired, rule.id) && quiet.contains(rule.id)),
                     std::string(rule.id).c_str());
        }
    }

    void aClustersWholeFileIsClean()
    {
        for (const char* uri :
             {"s3a://lake/orders", "s3a://logs.example/t", "abfss://lake@acmelake.dfs.core.windows.net/t",
              "gs://lake/t", "hdfs://namenode/t", "/data/t"}) {
            Inputs inputs = tableAt(uri, {}, "spark");
            inputs.layers = {layerOfText("spark-defaults.conf", contentOf(dataPath("cases/spark-defaults.conf")))};
            for (const Finding& finding : check(Resolution(inputs), caseClock)) {
                QVERIFY2(finding.severity == Severity::Note, (uri + (": " + finding.message)).c_str());
            }
        }
    }

    void aLanceCatalogHandsOnItsBareStorageKeys()
    {
        const std::string catalog = "spark.sql.catalog.hot";
        const DocumentPtr document = Document::parse(
            "spark-defaults.conf", catalog + " org.lance.spark.LanceNamespaceSparkCatalog\n" + catalog + ".impl dir\n" +
                                       catalog + ".single_level_ns true\n" + catalog + ".aws_region eu-west-1\n");
        QCOMPARE(document->entries().size(), 1U);
        TW_CONTAINS(document->edited({KeyEdit::set("aws_region", "eu-west-2")})->bytes(),
                    catalog + ".aws_region eu-west-2\n");
        TW_CONTAINS(document->edited({KeyEdit::rename("aws_region", "region")})->bytes(),
                    catalog + ".storage.region eu-west-1\n");
        TW_CONTAINS(document->edited({KeyEdit::set("spark.delta.logStore.class", "a.B")})->bytes(),
                    "\nspark.delta.logStore.class a.B\n");
    }
};

TW_TEST(SparkRulesTest)
#include "tst_spark.moc"
