// SPDX-License-Identifier: MIT
#include "support/Test.h"

#include "common/Text.h"
#include "mock/MockStorage.h"
#include "options/Quoting.h"

#include <QImage>

using namespace tablewright;
using namespace tablewright::test;

class TestScenarios : public QObject {
    Q_OBJECT

    static Finished playIn(const Scratch& scratch, const std::string& steps, std::vector<std::string> flags = {},
                           const std::string& settings = R"("open": ["--demo", "clean"])")
    {
        scratch.write("s.json", "{\"format\": 1, " + settings + ",\n\"steps\": [\n" + steps + "]}");
        flags.insert(flags.begin(), {"screenshot", "s.json", "--out", "out"});
        return runTablewright(flags, {.folder = scratch.path()});
    }

private slots:
    void aBadStepIsNamedWithItsPlace_data()
    {
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("complaint");
        QTest::newRow("verb") << R"({"jump": 1})"
                              << "s.json:4: step 2: unknown step \"jump\"";
        QTest::newRow("field") << R"({"select": {"stor": "1"}})"
                               << "s.json:4: step 2: select takes no \"stor\"";
        QTest::newRow("syntax") << R"({"paste": "fake-secret" oops})"
                                << "s.json:4: not valid JSON";
        QTest::newRow("path") << R"({"shot": "../x"})"
                              << "s.json:4: step 2: a shot's name must be a plain file name";
        QTest::newRow("view") << R"({"view": "nope"})"
                              << "s.json:4: step 2 (view): there is no view \"nope\"";
        QTest::newRow("widget") << R"({"click": "nope"})"
                                << "s.json:4: step 2 (click): nothing named \"nope\"";
        QTest::newRow("idle") << R"({"expect": {"store": "1"}})"
                              << "s.json:4: step 2 (expect): expect needs";
        QTest::newRow("environment") << R"({"open": ["--demo", "clean", "--use-env"]})"
                                     << "a scenario cannot use --use-env";
    }
    void aBadStepIsNamedWithItsPlace()
    {
        QFETCH(QString, step);
        QFETCH(QString, complaint);
        const Finished run = playIn(Scratch(), "{\"view\": \"options\"},\n" + step.toStdString());
        QCOMPARE(run.status, 2);
        QCOMPARE(run.out, "");
        TW_CONTAINS(run.err, complaint.toStdString());
        QVERIFY(!contains(run.err, "fake-secret"));
    }

    void aScenarioNeverConnectsRevealsOrSaves()
    {
        const Scratch scratch;
        const LoopbackPort closed;
        const std::string options = toJson(s3Options(closed));
        scratch.write("o.json", options);
        const std::string table = doubleQuoted("s3://b/t");
        const Finished run =
            playIn(scratch,
                   R"({"click": "reveal"}, {"expect": "never reveals a secret"},)"
                   R"({"expect": {"store": "shared", "key": "aws_secret_access_key", "value": "secret A"}},)"
                   R"({"click": "probe"}, {"click": "accept"}, {"expect": "never connects"},)"
                   R"({"select": {"store": "shared", "key": "aws_region"}}, {"edit": "é"},)"
                   R"({"key": "Ctrl+S, Return"}, {"expect": "never saves"}, {"undo": 1}, {"click": "dismiss"},)"
                   R"({"open": [)" +
                       table + R"(, "-f", "o.json"]}, {"expect": "never connects"})",
                   {}, R"("open": ["--new", "lance", "--location", )" + table + R"(, "-f", "o.json"])");
        QVERIFY2(run.status == 0, (run.out + run.err).c_str());
        QCOMPARE(contentOf(scratch.path("o.json")), options);
    }

    void aFailedExpectationUpdatesNoBaseline()
    {
        const Scratch scratch;
        const Finished run =
            playIn(scratch, R"({"expect": {"errors": 3}}, {"shot": "a"})", {"--baseline", "base", "--update"});
        QCOMPARE(run.status, 1);
        TW_CONTAINS(run.out, R"(s.json:3: expected errors "3", but found "0")");
        QVERIFY(!QFile::exists(QString::fromStdString(scratch.path("base/a.png"))));
    }

    void masksAndToleranceForgiveOnlyWhatTheyCover()
    {
        const Scratch scratch;
        QCOMPARE(playIn(scratch, R"({"shot": "a"})", {"--baseline", "base"}).status, 1);
        QCOMPARE(playIn(scratch, R"({"shot": "a"})", {"--baseline", "base", "--update"}).status, 0);
        const auto later = [&](const std::string& more) {
            return playIn(scratch, R"({"clock": 1767225660000}, {"shot": {"name": "a")" + more + "}}",
                          {"--baseline", "base"})
                .status;
        };
        QCOMPARE(later(R"(, "mask": ["statusBar"])"), 0);
        QCOMPARE(later(R"(, "tolerance": {"pixels": 5000})"), 1); // The clock's text has changed.
        QCOMPARE(later(R"(, "mask": [[0, 0, 1280, 700]], "tolerance": {"channel": 8, "pixels": 2})"), 1);
        const std::string report = contentOf(scratch.path("out/report.html"));
        TW_CONTAINS(report, "<ins>+ Checked at 2026-01-01 00:01 UTC, without the job");
        QVERIFY(!contains(report, "src=\"http") && contains(report, "src=\"data:image/png"));
    }

    void aPaneIsShotAloneAtAnyScale()
    {
        const Scratch scratch;
        QCOMPARE(playIn(scratch, R"({"shot": "all"}, {"shot": {"name": "<bar>", "pane": "header"}})",
                        {"--baseline", "base", "--update"},
                        R"("open": ["--demo", "clean"], "size": [1100, 700], "scale": 2)")
                     .status,
                 0);
        QCOMPARE(QImage(QString::fromStdString(scratch.path("out/all.png"))).size(), QSize(2200, 1400));
        QVERIFY(QImage(QString::fromStdString(scratch.path("out/<bar>.png"))).height() < 200);
        QVERIFY(!contains(contentOf(scratch.path("out/<bar>.json")), "aws_region"));
        QVERIFY(!contains(contentOf(scratch.path("out/report.html")), "<bar>"));
    }
};

TW_TEST(TestScenarios)
#include "tst_scenarios.moc"
