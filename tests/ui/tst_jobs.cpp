// SPDX-License-Identifier: MIT
#include "Desk.h"

#include "common/Text.h"
#include "jobs/Sources.h"

#include <QSignalSpy>

using namespace tablewright;
using namespace tablewright::test;

class JobListTest : public QObject {
    Q_OBJECT

private slots:
    void aDroppedRepositoryListsItsJobsAndAnEditPatchesTheModule()
    {
        Desk desk;
        const std::string settings = "OPTIONS = {'aws_region': 'eu-west-1', 'aws_secret_access_key': 'hunter2'}\n";
        desk.write("repo/settings.py", settings);
        desk.write("repo/job.py", "import lance\nfrom settings import OPTIONS\n"
                                  "lance.dataset('s3://a/t', storage_options=OPTIONS)\n"
                                  "lance.dataset('s3://a/u', storage_options=OPTIONS | {'colour': 'x'})\n");
        desk.drop({desk.path("repo")});
        Session& session = desk.window.session();
        QTRY_VERIFY(session.isOpen());
        TW_CONTAINS(desk.text("jobList"), "job.py:3");
        QCOMPARE(session.inputs().location, "s3://a/u");

        desk.showTall("options");
        desk.clickCell("shared", "aws_region");
        TW_CONTAINS(desk.text("inspector"), "OPTIONS = {'aws_region': 'eu-west-1'");
        QVERIFY(!contains(desk.text(), "hunter2"));
        desk.typeInCell("shared", "aws_region", "us-east-2");
        QVERIFY(session.inputs().layers.front().isModified());
        desk.showTall("changes");
        TW_CONTAINS(desk.text(), "settings.py change.");
        TW_CONTAINS(desk.text(), "Not saved: settings.py");
        saveLayers(session.inputs().layers);
        QCOMPARE(contentOf(desk.path("repo/settings.py")), replaceAll(settings, "eu-west-1", "us-east-2"));
    }

    void aFolderThatIsNotWhatItSeemsLeadsOnToWhatItHolds()
    {
        Desk desk;
        desk.write("deep/etl/nightly/job.py",
                   "import lance\nlance.dataset('s3://a/t', storage_options={'aws_region': 'eu-west-1'})\n");
        desk.drop({desk.path("deep")});
        desk.driver.click("lookForJobs");
        TW_CONTAINS(desk.text("jobList"), "job.py:2");

        desk.write("ops/deploy.sh", "echo done\n");
        runTablewright({"init", "--new", "delta", "--location", "s3://a/orders", "--out",
                        desk.path("ops/orders.tablewright.json")});
        desk.drop({desk.path("ops")});
        desk.driver.click("lookForTables");
        TW_CONTAINS(desk.text("estateRows"), "orders");
    }

    void replacingACredentialNamesTheModuleThatHoldsIt()
    {
        Desk desk;
        desk.write("repo/settings.py", "OPTIONS = {'aws_region': 'eu-west-1', 'aws_access_key_id': 'old-id', "
                                       "'aws_secret_access_key': 'hunter2'}\n");
        desk.write("repo/job.py",
                   "import lance\nfrom settings import OPTIONS\nlance.dataset('s3://a/t', storage_options=OPTIONS)\n");
        desk.drop({desk.path("repo")});
        QTRY_VERIFY(desk.window.session().isOpen());
        desk.showTall("options");
        desk.clickCell("primary", "aws_access_key_id");
        desk.driver.click("replaceCredentialButton");
        desk.driver.type("aws_access_key_id", "new-id");
        desk.driver.type("aws_secret_access_key", "hunter3");
        TW_CONTAINS(desk.text("outcome"), "This changes settings.py, and");
    }

    void aJobIsReadAgainWhenAModuleThatItImportsChanges()
    {
        Desk desk;
        desk.write("repo/places.py", "AREA = 'eu'\n");
        desk.write("repo/settings.py",
                   "from places import AREA\nOPTIONS = {'aws_region': f'{AREA}-west-1', 'timeout': '5s'}\n");
        desk.write("repo/job.py",
                   "import lance\nfrom settings import OPTIONS\nlance.dataset('s3://a/t', storage_options=OPTIONS)\n");
        desk.drop({desk.path("repo")});
        Session& session = desk.window.session();
        QTRY_VERIFY(session.isOpen());
        const auto valueOf = [&session](const char* key) {
            return session.inputs().layers.front().document->find(key)->value.reveal();
        };
        desk.showTall("options");
        desk.typeInCell("shared", "timeout", "9s");

        QSignalSpy notices(&session, &Session::noticed);
        desk.write("repo/places.py", "AREA = 'us'\n");
        QTRY_COMPARE(valueOf("aws_region"), "us-west-1");
        QCOMPARE(valueOf("timeout"), "9s");
        QCOMPARE(notices.size(), 1);
        TW_CONTAINS(notices.front().front().toString().toStdString(), "places.py changed on disk");

        // What the window itself has saved is no news.
        const Layer saved = saveLayers(session.inputs().layers).front();
        QVERIFY(changedSources(*saved.saved, *loadLayer(saved.path).saved).empty());
    }

    void nothingIsClaimedOfAJobsTableUntilItIsRead()
    {
        Desk desk;
        desk.paste("from deltalake import DeltaTable\nDeltaTable('s3://a/t', storage_options={'aws_region': 'x'})\n");
        QTRY_VERIFY(desk.window.session().isOpen());
        desk.showTall("overview");
        QVERIFY(!contains(desk.text(), "Who can use it"));
        desk.showTall("paths");
        TW_CONTAINS(desk.text("standIn"), "The table has not been read");
        desk.open({"--demo", "delta"});
        desk.showTall("paths");
        QVERIFY(!desk.driver.tryFind("standIn"));
    }

    void pastedCodeOpensAsAJob()
    {
        Desk desk;
        desk.paste("import os\nfrom deltalake import DeltaTable\nDeltaTable(uri, storage_options={'aws_region': "
                   "os.environ['R']})\n");
        QTRY_VERIFY(desk.window.session().isOpen());
        desk.showTall("options");
        TW_CONTAINS(desk.cell("shared", "aws_region"), "os.environ['R']");
        QCOMPARE(desk.count(Severity::Warning) + desk.count(Severity::Error), 0U);
    }
};

TW_TEST(JobListTest)
#include "tst_jobs.moc"
