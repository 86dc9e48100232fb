// SPDX-License-Identifier: MIT
#include "support/Test.h"

#include "common/Text.h"

#include <QDir>
#include <QImage>

#include <nlohmann/json.hpp>

using namespace tablewright;
using namespace tablewright::test;
using namespace std::string_literals;

class TestSuites : public QObject {
    Q_OBJECT

    /// The empty window at its smallest, since many are played.
    static std::string scenarioOf(const std::string& steps, const std::string& settings = R"("size": [320, 240])")
    {
        return "{\"format\": 1, " + settings + ",\n\"steps\": [" + steps + "]}";
    }

    static Finished playSuite(const Scratch& scratch, std::vector<std::string> flags = {})
    {
        flags.insert(flags.begin(), {"screenshot", "suite", "--out", "out", "--baseline", "base"});
        return runTablewright(flags, {.folder = scratch.path()});
    }

    static bool has(const Scratch& scratch, const char* name) { return QFile::exists(scratch.path(name).c_str()); }

private slots:
    void reportsExactlyTheBrokenTheRenamedAndTheChanged()
    {
        const Scratch scratch;
        for (int number = 10; number < 40; ++number) {
            const std::string name = (number < 30 ? "suite/s" : "suite/deep/s") + std::to_string(number);
            scratch.write(name + ".scenario.json", scenarioOf(R"({"shot": "start"})"));
        }
        QCOMPARE(playSuite(scratch, {"--update", "--layout", "folders"}).status, 0);
        TW_CONTAINS(playSuite(scratch).out, "30 scenarios passed.");

        scratch.write("suite/s11.scenario.json", scenarioOf(R"({"click": "Abuot tablewright"}, {"shot": "start"})"));
        QVERIFY(QFile::rename(scratch.path("suite/s12.scenario.json").c_str(),
                              scratch.path("suite/new.scenario.json").c_str()));
        scratch.write("suite/deep/s33.scenario.json",
                      scenarioOf(R"({"shot": "start"})", R"("size": [320, 240], "theme": "dark")"));
        const Finished run = playSuite(scratch, {"--junit", "out/junit.xml"});
        QCOMPARE(run.status, 2);
        std::vector<std::string> reported;
        for (const std::string_view line : split(trimmed(run.err), '\n')) {
            if (!line.ends_with("  same")) {
                reported.emplace_back(line.substr(0, line.find("  ")));
            }
        }
        QCOMPARE(reported.size(), 5U);
        QCOMPARE(join({reported.begin(), reported.begin() + 3}, " "), "new/start deep/s33/start s12/start"s);
        TW_CONTAINS(reported[3], R"(s11.scenario.json:2: step 1 (click): nothing named "Abuot tablewright")");
        TW_CONTAINS(reported[3], R"(did you mean "About tablewright"?)");
        QCOMPARE(reported[4],
                 "3 of 30 scenarios failed: 1 scenario stopped early, 1 shot differs and 1 shot has no baseline."s);
        QVERIFY(has(scratch, "out/s11.failure.png") && has(scratch, "out/deep/s33/start.diff.png"));
        const std::string report = contentOf(scratch.path("out/report.html"));
        QVERIFY(contains(report, reported[4]) && contains(report, "type=\"range\"") && contains(report, "<rect x="));
        TW_CONTAINS(contentOf(scratch.path("out/junit.xml")), R"(tests="30" failures="2" errors="1")");
    }

    void aNewScenarioWithATakenShotNameCostsNoBaseline()
    {
        const Scratch scratch;
        scratch.write("suite/b.json", scenarioOf(R"({"shot": "start"}, {"shot": "other"})"));
        QCOMPARE(playSuite(scratch, {"--update"}).status, 0);
        scratch.write("suite/a.json", scenarioOf(R"({"click": "about"}, {"shot": "start"})"));
        const auto report = nlohmann::json::parse(playSuite(scratch, {"--json"}).out);
        std::string statuses;
        for (const auto& shot : report["shots"]) {
            statuses += shot["name"].get<std::string>() + ' ' + shot["status"].get<std::string>() + '|';
        }
        QCOMPARE(statuses, "a.start no-baseline|b.start same|b.other same|"s);
        QCOMPARE(playSuite(scratch, {"--update"}).status, 0);
        QCOMPARE(QDir(scratch.path("base").c_str()).entryList({"*.png"}),
                 QStringList({"a.start.png", "other.png", "start.png"}));
        QCOMPARE(playSuite(scratch, {"--update", "--layout", "folders"}).status, 0);
        QVERIFY(has(scratch, "base/b/start.png") && !has(scratch, "base/start.png"));
    }

    void prunesOnlyOnRequestAndOnlyWhatNoScenarioTakes()
    {
        const Scratch scratch;
        scratch.write("suite/a.json", scenarioOf(R"({"shot": "kept"}, {"shot": "gone"})"));
        scratch.write("suite/b.json", scenarioOf(R"({"shot": "unplayed"})"));
        QCOMPARE(playSuite(scratch, {"--update"}).status, 0);
        scratch.write("base/logo.png", "not ours");
        scratch.write("suite/a.json", scenarioOf(R"({"shot": "kept"})"));
        TW_CONTAINS(playSuite(scratch).out, "no scenario takes this baseline");
        QVERIFY(has(scratch, "base/gone.png"));
        QVERIFY(!contains(playSuite(scratch, {"--prune", "--only", "a"}).out, "unplayed"));
        QCOMPARE(QDir(scratch.path("base").c_str()).entryList({"*.png"}),
                 QStringList({"kept.png", "logo.png", "unplayed.png"}));
    }

    void aRunThatCannotStartLeavesNoGreenReport()
    {
        const Scratch scratch;
        scratch.write("suite/a.json", scenarioOf(R"({"shot": "a"})"));
        QCOMPARE(playSuite(scratch, {"--update"}).status, 0);
        QCOMPARE(playSuite(scratch, {"--only", "nothing"}).status, 2);
        QVERIFY(!has(scratch, "out/report.html"));
        scratch.write("suite/a.json", scenarioOf(R"({"expect": "no such words"}, {"shot": "a"})"));
        QCOMPARE(playSuite(scratch).status, 1);
        TW_CONTAINS(contentOf(scratch.path("out/report.html")), "1 of 1 scenario failed: 1 expectation failed.");
    }

    void aBaselineOfTextAloneIgnoresThePixels()
    {
        const Scratch scratch;
        const std::string open = R"("open": ["--demo", "clean"], )";
        scratch.write("suite/a.json", scenarioOf(R"({"shot": "a"})", open + R"("size": [1280, 800])"));
        QCOMPARE(playSuite(scratch, {"--update", "--text"}).status, 0);
        QVERIFY(has(scratch, "base/a.json") && !has(scratch, "base/a.png"));
        scratch.write("suite/a.json", scenarioOf(R"({"shot": "a"})", open + R"("size": [1280, 600], "theme": "dark")"));
        QCOMPARE(playSuite(scratch, {"--text"}).status, 0);
        scratch.write("suite/a.json",
                      scenarioOf(R"({"filter": "region"}, {"shot": "a"})", open + R"("compare": "text")"));
        TW_CONTAINS(playSuite(scratch).out, "the text differs");
    }

    void stepsGoByLabelsPropertiesAndTheClipboard()
    {
        const Scratch scratch;
        scratch.write("suite/a.json",
                      scenarioOf(R"({"select": {"property": "delta.appendOnly"}}, {"expect": "delta.appendOnly"},)"
                                 R"({"clipboard": "before"}, {"expect": {"clipboard": "before"}},)"
                                 R"({"click": "copyReport"}, {"expect": {"clipboard": "Checked against"}},)"
                                 R"({"click": "about tablewright"}, {"expect": {"clipboard": "before"}})",
                                 R"("open": ["--demo", "delta"])"));
        const Finished run = playSuite(scratch);
        QCOMPARE(run.out + run.err, "suite/a.json:2: expected clipboard \"before\", but found \"no such text\"\n"s);
    }

    void drawsChineseText()
    {
        TW_NEEDS(QDir("/usr/share/fonts/truetype/wqy").exists(), "fonts-wqy-microhei");
        const Scratch scratch;
        scratch.write("suite/a.json", scenarioOf(R"({"filter": "日本"}, {"shot": {"name": "a", "pane": "filter"}},)"
                                                 R"({"filter": "中国"}, {"shot": {"name": "b", "pane": "filter"}})",
                                                 R"("open": ["--demo", "clean"])"));
        QCOMPARE(playSuite(scratch, {"--update"}).status, 0);
        // Boxes would look alike.
        QVERIFY(QImage(scratch.path("out/a.png").c_str()) != QImage(scratch.path("out/b.png").c_str()));
    }
};

TW_TEST(TestSuites)
#include "tst_suites.moc"
