// SPDX-License-Identifier: MIT
#include "ui/Desk.h"

#include "common/Text.h"

using namespace tablewright;
using namespace tablewright::test;

class TestClientsPanel : public QObject {
    Q_OBJECT

private slots:
    void theDemoShowsALockOutInTwoClicks()
    {
        Desk desk;
        desk.driver.click("demo-delta");
        desk.driver.click("tryDeletionVectors");
        TW_CONTAINS(desk.text("clients"), "2 of your 4 clients lose read access.");
        TW_CONTAINS(desk.text(), "2 clients lose access");
        desk.driver.click("tryDeletionVectors");
        QVERIFY(desk.window.session().inputs().propertyEdits.empty());
        QVERIFY(!contains(desk.text("clients"), "lose read access"));
    }

    void followsThePropertyBeingEdited()
    {
        Desk desk({"--demo", "delta", "--client", "deltalake@0.18.2"});
        desk.showTall("properties");
        QVERIFY(!desk.driver.tryFind("clientMatrix"));
        desk.driver.type("propertyFilter", "enableChangeDataFeed");
        desk.driver.choose("propertyChoice", "true");
        TW_CONTAINS(desk.text("propertyClients"), "1 of your 5 clients loses write access. This cannot be undone.");
    }

    void namesAndRemovesClients()
    {
        Desk desk({dataPath("lance/single-base")});
        desk.showTall("overview");
        const auto clients = [&] { return desk.window.session().inputs().clients; };
        desk.driver.click("addClient");
        desk.driver.choose("version", "0.23.1");
        desk.driver.click("accept");
        QCOMPARE(clients().at(0).text(), "lance@0.23.1");
        QCOMPARE(desk.count(Severity::Error), 1U);
        desk.driver.choose("clientMatrix", "Lance 0.23.1");
        TW_CONTAINS(desk.text("clients"), "Version 0.34.0 reads it and appends.");
        desk.driver.click("removeClient");
        QVERIFY(clients().empty());

        desk.write("jobs/requirements.txt", "pylance==0.38.3\ndeltalake==1.5.0\n");
        desk.driver.click("addPinnedClients");
        desk.pick(desk.path("jobs"));
        QCOMPARE(clients().size(), 1U);
        QCOMPARE(clients().at(0).text(), "lance@0.38.3");
    }
};

TW_TEST(TestClientsPanel)
#include "tst_clients_panel.moc"
