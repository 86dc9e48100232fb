// SPDX-License-Identifier: MIT
#include "support/Test.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUrl>
#include <QXmlStreamReader>

using namespace tablewright::test;

class CheckCommandTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    Finished run(const std::string& command, std::vector<std::string> more = {})
    {
        more.insert(more.begin(), {command, "--new", "lance", "--location", "s3://lake/t", "--base", "1=s3://hot/t",
                                   "-f", "a b.json"});
        return runTablewright(more, {.folder = m_scratch.path()});
    }

    static QJsonDocument parsed(const Finished& finished)
    {
        return QJsonDocument::fromJson(QByteArray::fromStdString(finished.out));
    }

private slots:
    void failsOnWarningsOnlyWhenStrictAndNotWaived()
    {
        m_scratch.write("a b.json", R"({"colour": "blue"})");
        QCOMPARE(run("check").status, 0);
        QVERIFY(run("check").out.ends_with("Access was not tested; `tablewright probe` tests each store.\n"));
        QCOMPARE(run("check", {"--strict"}).status, 1);
        QCOMPARE(run("check", {"--strict", "--waive", "unknown-key:other"}).status, 1);
        const Finished waived = run("check", {"--strict", "--waive", "unknown-key:colour", "--json"});
        QCOMPARE(waived.status, 0);
        QVERIFY(parsed(waived)["findings"].toArray().isEmpty());
        QCOMPARE(parsed(waived)["waived"][0]["rule"].toString(), "unknown-key");
        TW_CONTAINS(run("check", {"--waive", "unknown-kye"}).err, "did you mean unknown-key?");
    }

    void reportsKeepNamesAsTextAndGiveFileAndLine()
    {
        m_scratch.write("a b.json", "{\n\"<b>[x](y)\\u001b\": \"1\"}");
        const QJsonValue result = parsed(run("check", {"--report", "sarif"}))["runs"][0]["results"][0];
        QVERIFY(result["message"]["text"].toString().contains("\\[x\\](y)"));
        QCOMPARE(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].toString(), "a%20b.json");
        QCOMPARE(result["locations"][0]["physicalLocation"]["region"]["startLine"].toInt(), 2);

        QXmlStreamReader xml(QByteArray::fromStdString(run("check", {"--report", "junit", "--strict"}).out));
        int failures = 0;
        while (!xml.atEnd()) {
            failures += xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"failure" ? 1 : 0;
        }
        QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
        QCOMPARE(failures, 1);
    }

    void junitSkipsWhatIsWaivedInTheWordsThatScriptsMatch()
    {
        TW_CONTAINS(runTablewright({"check", dataPath("delta/empty"), "--set", "shade=dark", "--waive", "unknown-key",
                                    "--report", "junit"})
                        .out,
                    "<skipped message=\"waived: ");
    }

    void sarifPlacesEveryResultInAFileAndLeavesOutWhatIsWaived()
    {
        const std::string table = dataPath("delta/features-and-constraint");
        const QJsonValue results =
            parsed(runTablewright({"check", table, "--set", "colour=red", "--set", "shade=dark", "--waive",
                                   "unknown-key:shade", "--report", "sarif"}))["runs"][0]["results"];
        int unknownKeys = 0;
        for (const QJsonValue result : results.toArray()) {
            unknownKeys += result["ruleId"].toString() == "unknown-key" ? 1 : 0;
            const QUrl file(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].toString());
            QVERIFY(file.path().contains("/_delta_log/") && QFile::exists(file.toLocalFile()));
        }
        QCOMPARE(unknownKeys, 1);
    }

    void fixWritesOnlyWhenAskedAndShowsNoSecret()
    {
        const std::string before = "{\"session_token\": \"hunter1\", // kept\n \"base_1.token\": \"hunter2\",\n"
                                   " \"access_key_id\": \"a\", \"secret_access_key\": \"b\"}";
        const std::string path = m_scratch.write("a b.json", before);
        const Finished shown = run("fix");
        TW_CONTAINS(shown.out, "+    2  base_1.session_token = secret A");
        QCOMPARE(contentOf(path), before);
        for (const char* command : {"fix", "check", "resolve", "secrets"}) {
            QVERIFY((run(command).out + run(command, {"--json"}).out).find("hunter") == std::string::npos);
        }
        QCOMPARE(run("fix", {"--write"}).status, 0);
        TW_CONTAINS(contentOf(path), "// kept\n \"base_1.session_token\": \"hunter2\",\n");
    }

    void fixSaysWhatItCannotWrite()
    {
        const std::string path = m_scratch.write("a b.json", R"({"aws_region": "a"})");
        TW_CONTAINS(run("fix", {"--set", "base_1.region=b", "--write"}).out, "Cannot be written: Rename base_1.region");
        QCOMPARE(contentOf(path), std::string(R"({"aws_region": "a"})"));
    }
};

TW_TEST(CheckCommandTest)
#include "tst_check.moc"
