// SPDX-License-Identifier: MIT
#include "Scanning.h"

#include <QDir>
#include <QDirIterator>

#include <nlohmann/json.hpp>

using namespace tablewright;
using namespace tablewright::test;

class SamplesTest : public QObject {
    Q_OBJECT

    static nlohmann::json fieldsOf(nlohmann::json job)
    {
        for (auto& option : job["options"]) {
            option = nlohmann::json(option["value"]);
        }
        return job;
    }

private slots:
    void findsEachJobAndJudgesItFairly_data()
    {
        QTest::addColumn<QString>("sample");
        for (const QString& name :
             QDir(QString::fromStdString(dataPath("jobs"))).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            QTest::newRow(qPrintable(name)) << QString::fromStdString(dataPath("jobs")) + '/' + name;
        }
    }

    void findsEachJobAndJudgesItFairly()
    {
        QFETCH(QString, sample);
        const Scratch folder;
        for (QDirIterator files(sample + "/files", QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString name = QDir(sample + "/files").relativeFilePath(files.next());
            folder.write((name.section('/', -1).count('.') > 1 ? name.chopped(4) : name).toStdString(),
                         contentOf(files.filePath().toStdString()));
        }
        const auto expected = nlohmann::json::parse(contentOf(sample.toStdString() + "/expected.json"));
        const std::string output = runTablewright({"scan", folder.path(), "--json", "--reveal"}).out;
        const nlohmann::json found = nlohmann::json::parse(output).at("jobs");

        QCOMPARE(found.empty(), expected["jobs"].empty());
        for (const nlohmann::json& wanted : expected["jobs"]) {
            const auto matches = [&wanted](const nlohmann::json& job) {
                nlohmann::json patched = fieldsOf(job);
                patched.update(wanted);
                return patched == fieldsOf(job);
            };
            QVERIFY2(std::any_of(found.begin(), found.end(), matches),
                     (wanted.dump() + " is not in " + output).c_str());
        }
        std::string alarms;
        for (const nlohmann::json& job : found) {
            for (const nlohmann::json& finding : job["findings"]) {
                const bool minor = finding["severity"] == "note" ||
                                   (finding["severity"] == "warning" && contains(expected.value("worst", ""), "error"));
                alarms += minor ? "" : finding["keys"].dump();
            }
        }
        QCOMPARE(alarms.empty(), !expected.contains("names"));
        for (const std::string& name : expected.value("names", std::vector<std::string>())) {
            TW_CONTAINS(alarms, name);
        }
    }
};

TW_TEST(SamplesTest)
#include "tst_samples.moc"
