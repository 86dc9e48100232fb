// SPDX-License-Identifier: MIT
#include "common/Text.h"
#include "ui/Desk.h"
#include "widgets/Strings.h"

#include <QSaveFile>

using namespace tablewright;
using namespace tablewright::test;

/// Life beside an editor, git and the table's writers.
class TestFilesOnDisk : public QObject {
    Q_OBJECT

    /// A commit that sets the properties, which are written with single quotes.
    static std::string commitOf(const std::string& properties)
    {
        return replaceAll("{'commitInfo':{'timestamp':1767225600000,'engineInfo':'delta-rs:py-1.5.0'}}\n"
                          "{'protocol':{'minReaderVersion':1,'minWriterVersion':2}}\n"
                          "{'metaData':{'id':'1','format':{'provider':'parquet'},'partitionColumns':[],"
                          "'schemaString':'{\\'type\\':\\'struct\\',\\'fields\\':[]}','configuration':{" +
                              properties + "}}}\n",
                          "'", "\"");
    }

private slots:
    void aReplacedFileIsNoticedEveryTime()
    {
        Desk desk;
        const std::string file = desk.openEvents("timeout: 1s\n", "o.yaml");
        for (const std::string value : {"2s", "3s"}) {
            QSaveFile replacement(qt(file));
            QVERIFY(replacement.open(QIODevice::WriteOnly));
            replacement.write(("timeout: " + value + '\n').c_str());
            QVERIFY(replacement.commit());
            QTRY_COMPARE_WITH_TIMEOUT(desk.cell("shared", "timeout"), value + " [shared]", 60'000);
        }
        QVERIFY(!desk.window.isWindowModified() && !desk.driver.tryFind("pendingBar"));
    }

    void editsAreReplayedAndOnlyAClashIsAskedAbout()
    {
        Desk desk;
        const std::string file = desk.openEvents("timeout: 1s\naws_region: a\nuser_agent: a\n", "o.yaml");
        desk.typeInCell("shared", "timeout", "2s");
        desk.typeInCell("shared", "aws_region", "mine");
        const std::string theirs = "# Reviewed\ntimeout: 1s\naws_region: theirs\nuser_agent: b\n";
        desk.write("o.yaml", theirs);
        desk.driver.press({"Ctrl+S, Return"});
        QCOMPARE(contentOf(file), theirs);
        TW_CONTAINS(desk.text("conflictForm"), "aws_region\nMine: mine");
        QVERIFY(!desk.driver.tryFind("conflict-2"));
        desk.driver.choose("conflict-1", "The file's: theirs");
        desk.driver.click("accept");
        QCOMPARE(desk.text("fileDiff"), "-    2  timeout = \"1s\"\n+    2  timeout = \"2s\"");
        desk.driver.click("accept");
        QCOMPARE(contentOf(file), replaceAll(theirs, "1s", "\"2s\""));

        // Undo takes back one's own edits, never the colleague's.
        desk.driver.press({"Ctrl+Z, Ctrl+Z, Ctrl+Z"});
        QCOMPARE(desk.cell("shared", "user_agent") + desk.cell("shared", "aws_region"), "b [shared]theirs [shared]");
    }

    void anAddedFileIsComparedWithItself()
    {
        Desk desk({sourcePath("resources/demo/events")});

        desk.drop({desk.write("o.yaml", "timeout: 1s\nuser_agent: a\n")});
        desk.driver.click("accept");
        desk.typeInCell("shared", "timeout", "2s");
        desk.driver.press({"Ctrl+S"});
        TW_CONTAINS(desk.text("changeList"), "| 1s | 2s");
        QVERIFY(!contains(desk.text("changeList"), "user_agent"));
    }

    void theErrorOfABrokenFileGoesWithItsCause()
    {
        Desk desk;
        desk.openEvents(R"({"timeout": "1s"})");
        desk.write("options.json", "{\"timeout\": ");
        desk.driver.press(Qt::Key_F5);
        TW_CONTAINS(desk.text("banner"), "options.json:1");
        QCOMPARE(desk.cell("shared", "timeout"), "1s [shared]");
        desk.write("options.json", R"({"timeout": "1s"})");
        QTRY_VERIFY_WITH_TIMEOUT(!desk.driver.tryFind("banner"), 60'000);
    }

    void reloadingShowsWhichEditsHaveLanded()
    {
        Desk desk;
        desk.write("t/_delta_log/00000000000000000000.json", commitOf(""));
        desk.open({desk.path("t"), "--property", "team=data", "--property", "tier=gold"});
        TW_CONTAINS(desk.text("verdict"), "No options loaded");
        TW_CONTAINS(desk.text("tableFacts"), "delta-rs:py-1.5.0");
        desk.write("t/_delta_log/00000000000000000001.json", commitOf("'team':'data'"));
        desk.driver.press({"Ctrl+S"});
        desk.driver.click("checkTable");
        TW_CONTAINS(desk.text("header"), "Delta · version 1");
        TW_CONTAINS(desk.text("notice"), "It has 1 of your 2 changes.");
        QVERIFY(contains(desk.text("script"), "tier") && !contains(desk.text("script"), "team"));
    }

    void aPlannedBaseFollowsTheIdThatItGets()
    {
        Desk desk;

        desk.write("t/_versions/1.manifest", contentOf(dataPath("lance/no-bases/_versions/1.manifest")));
        desk.open({desk.path("t"), "--base", "1=s3://mine/t", "-f", desk.write("o.yaml", "base_1.timeout: 1s\n")});
        desk.write("t/_versions/2.manifest", contentOf(dataPath("lance/single-base/_versions/2.manifest")));
        desk.driver.press(Qt::Key_F5);
        TW_CONTAINS(desk.text("notice"), "Planned base 1 is now base 2");
        QCOMPARE(desk.cell("2", "timeout") + desk.cell("1", "timeout"), "1s [own value][not set]");
        TW_CONTAINS(desk.text("pendingBar"), "Not saved: o.yaml");
    }

    void aWorkspaceOpensWithoutAMissingFileOrWithAnother()
    {
        Desk desk;
        const std::string workspace = desk.write(
            "w.tablewright.json",
            R"({"format": 1, "new": {"format": "delta"}, "layers": [{"file": "gone.yaml"}, {"file": "o.yaml"}]})");
        desk.write("o.yaml", "timeout: 1s\n");
        desk.open({workspace});
        TW_CONTAINS(desk.text("banner"), "gone.yaml does not exist");
        desk.driver.click("skipFile");
        TW_CONTAINS(desk.text("banner"), "Opened without");
        QVERIFY(desk.cell("shared", "timeout").starts_with("1s ["));

        desk.open({workspace});
        desk.driver.click("locateFile");
        desk.pick(desk.write("moved.yaml", "aws_region: eu-west-1\n"));
        desk.driver.press({"Ctrl+S, Return"});
        TW_CONTAINS(contentOf(workspace), "moved.yaml");
    }

    void theEditorGetsTheFileAndTheLine()
    {
        Desk desk;
        const std::string file = desk.openEvents("aws_region: a\ntimeout: 1s\n", "my $options.yaml");
        const std::string script =
            desk.write("editor.sh", "printf '%s\\n' \"$@\" >\"$0.new\" && mv \"$0.new\" \"$0.out\"\n");
        desk.clickCell("1", "timeout");
        desk.driver.press(Qt::Key_F4);
        desk.enter("command", "sh " + qt(script) + " +{line} {file}");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(qt(script + ".out")), 60'000);
        QCOMPARE(contentOf(script + ".out"), "+2\n" + file + '\n');
    }
};

TW_TEST(TestFilesOnDisk)
#include "tst_files.moc"
