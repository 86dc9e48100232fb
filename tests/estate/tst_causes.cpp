// SPDX-License-Identifier: MIT
#include "Lake.h"

using namespace tablewright;
using namespace tablewright::test;

class CausesTest : public QObject {
    Q_OBJECT

    static constexpr const char* prefixes = "delta.randomizeFilePrefixes";
    Lake m_lake;

private slots:
    void initTestCase()
    {
        m_lake.create("lake/on", {{prefixes, "true"}, {"delta.logRetentionDuration", "interval 5 weeks"}});
        m_lake.create("lake/off", {{prefixes, "false"}, {"delta.checkpointInterval", "often"}});
        m_lake.create("lake/=unset<b>", {{"delta.checkpointInterval", "seldom"}, {"team", "a"}});
        m_lake.copy("lance/no-bases", "lake/v.lance");
        Lake::Json options{{"aws_endpoint", "http://minio.example:9000"},
                           {"aws_region", "us-east-1"},
                           {"aws_access_key_id", "id"},
                           {"aws_secret_access_key", "made-up-secret"}};
        m_lake.write("plain.json", options.dump());
        options["allow_http"] = "true";
        m_lake.write("allowed.json", options.dump());
    }

    void oneCauseIsOneFindingAcrossFormatsAndValues()
    {
        const Lake::Json report =
            m_lake.json({"check", "--all", "lake", "--location", "s3://lake", "-f", "plain.json"});
        QCOMPARE(report.at("status").get<int>(), 1);
        QCOMPARE(report.at("findings").at(0).at("tables").size(), 4U);
        TW_CONTAINS(report.at("findings").at(0).dump(), "allow_http");
        QCOMPARE(reachOf(report, "property-invalid"), R"(warning ["=unset<b>","off"])");
        QCOMPARE(membersOf(report.at("tables"), {"errors", "warnings"}), "1 1, 1 1, 1 0, 1 0");
        TW_CONTAINS(m_lake.run({"check", "--all", "lake", "--report", "junit"}).out, "invalid value: 2 tables");
        QCOMPARE(m_lake.run({"check", "--all", "lake"}).status, 0);
        QCOMPARE(m_lake.run({"check", "--all", "lake", "--strict"}).status, 1);
        QCOMPARE(m_lake.run({"check", "--all", "lake", "--strict", "--waive", "property-invalid"}).status, 0);
    }

    void holdsTablesToAPolicy_data()
    {
        QTest::addColumn<QString>("requirement");
        QTest::addColumn<QString>("reach");
        QTest::newRow("not the default") << "delta.randomizeFilePrefixes=true"
                                         << R"(error ["=unset<b>","off"])";
        QTest::newRow("the default") << "delta.randomizeFilePrefixes=false"
                                     << R"(error ["on"])";
        QTest::newRow("another spelling") << "delta.logRetentionDuration=interval 35 days"
                                          << R"(error ["=unset<b>","off"])";
        QTest::newRow("invalid is not unset") << "delta.checkpointInterval=10"
                                              << R"(error ["=unset<b>","off"])";
        QTest::newRow("Lance's") << "lance.auto_cleanup.interval=7"
                                 << R"(error ["v.lance"])";
        QTest::newRow("anyone's") << "team=a"
                                  << R"(error ["off","on","v.lance"])";
        QTest::newRow("met") << "delta.appendOnly=false"
                             << "";
    }

    void holdsTablesToAPolicy()
    {
        QFETCH(QString, requirement);
        QFETCH(QString, reach);
        const Lake::Json report = m_lake.json({"check", "--all", "lake", "--require", requirement.toStdString()});
        QCOMPARE(reachOf(report, "required-property"), reach.toStdString());
        QCOMPARE(report.at("status").get<int>(), reach.isEmpty() ? 0 : 1);
    }

    void holdsOneTableToItWithItsPendingEdits()
    {
        QCOMPARE(m_lake.run({"check", "lake/on", "--require", "team=a"}).status, 1);
        QCOMPARE(m_lake.run({"check", "lake/on", "--require", "team=a", "--property", "team=a"}).status, 0);
    }

    void saysWhichTablesAnEditMendsOrBreaks()
    {
        const auto effect = [this](const char* from, const char* to) {
            const Lake::Json report =
                m_lake.json({"diff", "--all", "lake", "--location", "s3://lake", "-f", from, "--to", to});
            return std::pair(report.at("mended").size(), report.at("broken").size());
        };
        QCOMPARE(effect("plain.json", "allowed.json"), std::pair(4UL, 0UL));
        QCOMPARE(effect("allowed.json", "plain.json"), std::pair(0UL, 4UL));
    }

    void writesAStatementForEachTableThatWouldChange()
    {
        for (const char* format : {"sql", "delta-rs"}) {
            const Finished run = m_lake.run({"export", "--all", "lake", "--location", "s3://lake", "--property",
                                             "delta.randomizeFilePrefixes=true", "--as", format});
            TW_CONTAINS(run.out, "s3://lake/off");
            TW_CONTAINS(run.out, "s3://lake/=unset<b>");
            QVERIFY(!contains(run.out, "lake/on") && !contains(run.out, "v.lance"));
        }
        TW_CONTAINS(m_lake.run({"export", "--all", "lake", "--property", "team=b", "--as", "sql"}).err, "pylance");
    }

    void anEditThatLocksOutANamedClientIsNotExported()
    {
        const Finished run = m_lake.run({"export", "--all", "lake", "--property", "delta.enableDeletionVectors=true",
                                         "--client", "deltalake@0.18.2", "--as", "sql"});
        QCOMPARE(run.status, 1);
        QCOMPARE(run.out, "");
        TW_CONTAINS(run.err, "3 tables");
    }

    void reportsKeepNamesAsTextAndHoldNoSecret()
    {
        const auto report = [this](const char* format) {
            return m_lake
                .run({"export", "--all", "lake", "--location", "s3://lake", "-f", "plain.json", "--as", format})
                .out;
        };
        const std::string csv = report("csv");
        const std::string html = report("html");
        TW_CONTAINS(csv, "\r\n\"'=unset<b>\",\"table\",\"Delta\",\"s3://lake/=unset<b>\",\"0\"");
        TW_CONTAINS(html, escapeMarkup("=unset<b>"));
        QVERIFY(!contains(html, "unset<b>") && !contains(html, "<script") && !contains(html, "src="));
        QVERIFY(!contains(csv + html, "made-up-secret"));
    }

    void savesAsAWorkspace()
    {
        const std::vector<std::string> inputs{"--all", "lake",       "--location", "s3://lake",
                                              "-f",    "plain.json", "--require",  "team=a"};
        const auto with = [&](std::vector<std::string> words) {
            words.insert(words.end(), inputs.begin(), inputs.end());
            return words;
        };
        QCOMPARE(m_lake.run(with({"init", "--out", "all.tablewright.json"})).status, 0);
        QCOMPARE(m_lake.json({"check", "all.tablewright.json"}).dump(), m_lake.json(with({"check"})).dump());
    }
};

TW_TEST(CausesTest)
#include "tst_causes.moc"
