// SPDX-License-Identifier: MIT
#include "support/Test.h"

#include "common/Text.h"

#include <QDir>
#include <QImage>
#include <QProcess>
#include <QStandardPaths>
#include <QSysInfo>

using namespace tablewright;
using namespace tablewright::test;

class TestGallery : public QObject {
    Q_OBJECT

    /// Where the stored pictures were taken. Another Qt or FreeType draws other pixels.
    static bool isPinnedPlatform()
    {
        return QSysInfo::productType() == "debian" && QSysInfo::productVersion() == "12" &&
               QSysInfo::currentCpuArchitecture() == "x86_64" && QLatin1String(qVersion()) == QLatin1String("6.4.2");
    }

    static std::string galleryPath(std::string_view name = {})
    {
        return sourcePath("tests/screenshots/gallery/" + std::string(name));
    }

    /// The stored pictures, or on another platform those of a first run.
    std::string m_baseline = sourcePath("docs/pictures");
    Scratch m_scratch;

private slots:
    void initTestCase()
    {
        if (!isPinnedPlatform()) {
            m_baseline = m_scratch.path("baseline");
            QCOMPARE(runTablewright({"screenshot", galleryPath(), "--out", m_baseline}).status, 0);
        }
    }

    void everyPictureMatches()
    {
        const std::string out = binaryPath("gallery");
        const Finished run = runTablewright(
            {"screenshot", galleryPath(), "--out", out, "--baseline", m_baseline},
            {.environment = {
                 {"TZ", "Asia/Tokyo"}, {"LANG", "de_DE.UTF-8"}, {"QT_SCALE_FACTOR", "2"}, {"QT_FONT_DPI", "144"}}});
        QVERIFY2(run.status == 0, (run.out + run.err + "See " + out + "/report.html").c_str());
        const QStringList pictures = QDir(QString::fromStdString(m_baseline)).entryList({"*.png"});
        QCOMPARE(QByteArray::fromStdString(run.out).count("  same\n"), pictures.size());
        for (const QString& picture : pictures) {
            const std::string state = contentOf(out + '/' + picture.chopped(4).toStdString() + ".json");
            for (const std::string& hidden :
                 std::vector<std::string>{"fake-secret", "fake-token", "fake-signature", sourcePath({})}) {
                QVERIFY2(!contains(state, hidden), qPrintable(picture));
            }
        }
    }

    void aChangeOfOneCellFailsIt()
    {
        const std::string scenario =
            replaceAll(contentOf(galleryPath("bases-40.scenario.json")), "\"../inputs/options-40.json\"",
                       R"("../inputs/options-40.json", "-f", "options-40.json")");
        m_scratch.write("changed/options-40.json", R"({"timeout": "60s", "base_40.region": "sa-east-2"})");
        const std::string file = m_scratch.write(
            "changed/s.json", replaceAll(scenario, "../inputs", sourcePath("tests/screenshots/inputs")));
        QCOMPARE(runTablewright({"screenshot", file, "--out", m_scratch.path("out"), "--baseline", m_baseline}).status,
                 1);
        TW_CONTAINS(contentOf(m_scratch.path("out/report.html")), "sa-east-2");
        QVERIFY(!QImage(QString::fromStdString(m_scratch.path("out/bases-40-dark.diff.png"))).isNull());
    }

    void theScenariosFollowTheirSchema()
    {
        TW_NEEDS(runProgram("/usr/bin/python3", {"-c", "import jsonschema"}).status == 0, "python3-jsonschema");
        const auto validate = [](const std::string& file) {
            return runProgram("/usr/bin/python3", {"-W", "ignore", "-m", "jsonschema", "-i", file,
                                                   sourcePath("docs/scenario.schema.json")});
        };
        for (const QString& name : QDir(QString::fromStdString(galleryPath())).entryList({"*.json"})) {
            QCOMPARE(validate(galleryPath(name.toStdString())).err, "");
        }
        QCOMPARE(validate(m_scratch.write("bad.json", R"({"format": 1, "steps": [{"jump": 1}]})")).status, 1);
    }

    void theWindowOpensOnARealDisplay()
    {
        TW_NEEDS(!QStandardPaths::findExecutable("Xvfb").isEmpty() &&
                     !QStandardPaths::findExecutable("xwininfo").isEmpty(),
                 "Xvfb with xwininfo");
        QProcess server;
        server.start("Xvfb", {"-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1440x900x24"});
        const auto stopServer = qScopeGuard([&] {
            server.terminate();
            server.waitForFinished();
        });
        QVERIFY(server.waitForReadyRead(60'000));
        const std::string display = ':' + server.readLine().trimmed().toStdString();

        QProcess window;
        window.setEnvironment(
            {QString::fromStdString("DISPLAY=" + display), QString::fromStdString("HOME=" + m_scratch.path())});
        window.start(QString::fromStdString(binaryPath("bin/tablewright")), {"--demo", "conflicts"});
        const auto stopWindow = qScopeGuard([&] {
            window.kill();
            window.waitForFinished();
        });
        QTRY_VERIFY_WITH_TIMEOUT(
            contains(runProgram("xwininfo", {"-display", display, "-root", "-tree"}).out, "product_events.lance"),
            60'000);
    }
};

TW_TEST(TestGallery)
#include "tst_gallery.moc"
