// SPDX-License-Identifier: MIT
#include "ui/Desk.h"

#include "common/Text.h"
#include "mock/MockStorage.h"
#include "storage/Worker.h"
#include "widgets/Strings.h"

using namespace tablewright;
using namespace tablewright::test;

class TestRemoteWindow : public QObject {
    Q_OBJECT

    static constexpr const char* uri = "s3://primary/db/events.lance";

    static MockServer::Handler buckets() { return MockStorage().put("", dataPath("buckets")).s3(); }

    /// The dataset's two Azure bases get an account, but no credential, and so are never contacted.
    static Options optionsFor(const MockServer& server)
    {
        Options options = s3Options(server);
        options["azure_storage_account_name"] = "acct";
        options["azure_storage_endpoint"] = server.url() + "/acct";
        return options;
    }

private slots:
    void initTestCase() { TW_NEEDS(!findWorker().empty(), "the worker"); }

    void aWorkspaceConnectsOnlyAfterAYes()
    {
        const MockServer server(buckets());
        const MockServer other(buckets());
        Desk desk;
        const std::string workspace = desk.path("w.tablewright.json");
        desk.open({uri, "-f", desk.write("o.json", toJson(optionsFor(server)))});
        desk.driver.click("saveWorkspaceAs");
        desk.pick(workspace);
        const std::size_t sent = server.settledCount();
        QVERIFY(sent > 0);

        desk.open({workspace});
        TW_CONTAINS(desk.text("contacts"), server.host() + " | the primary store | key pair | secret A");
        QCOMPARE(server.requests().size(), sent);
        desk.driver.click("accept");
        QVERIFY(server.requests().size() > sent);

        desk.open({workspace});
        QVERIFY(!desk.driver.tryFind("contacts"));
        desk.write("o.json", toJson(optionsFor(other)));
        desk.open({workspace});
        TW_CONTAINS(desk.text("contacts"), other.host());
        QVERIFY(other.requests().empty());
    }

    void probeResultsStandInTheColumnHeadsUntilTheOptionsChange()
    {
        const MockServer server(buckets());
        const MockServer refusing([](const MockRequest&) { return s3Error(403, "SignatureDoesNotMatch"); });
        Options options = optionsFor(server);
        options.merge(s3Options(refusing, "base_1."));
        Desk desk;
        desk.open({uri, "-f", desk.write("o.json", toJson(options))});
        TW_CONTAINS(desk.text("accessStatus"), "Access not tested");

        desk.driver.click("probeButton");
        TW_CONTAINS(desk.text("contacts"), refusing.host() + " | \"archive\"");
        TW_CONTAINS(desk.text("contacts"), "own identity is used only if you allow it.");
        QVERIFY(refusing.requests().empty());
        desk.driver.click("accept");
        TW_CONTAINS(desk.text("grid"), "Primary (reached) | archive (denied) | hot (reached)");
        TW_CONTAINS(desk.text("accessStatus"), "2 of 5 stores reached");
        TW_CONTAINS(desk.text("verdict"), "error");
        TW_CONTAINS(desk.text("findings"), "Base 1 · archive denied access");
        desk.driver.press({"Ctrl+E"});
        TW_CONTAINS(desk.text("exportVerdict"), " the export");

        desk.typeInCell("1", "aws_secret_access_key", "another");
        TW_CONTAINS(desk.text("grid"), "Primary (reached) | archive (test again) | hot (reached)");
        desk.driver.press({"Ctrl+Z"});
        desk.driver.click("show-access");
        TW_CONTAINS(desk.text("accessList"), "denied: wrong secret");
    }

    void aWrongKeyOpensTheWindowWhereItIsCorrected()
    {
        const MockServer server([good = buckets()](const MockRequest& request) {
            return contains(request.header("authorization"), "fake-id-right") ? good(request)
                                                                              : s3Error(403, "InvalidAccessKeyId");
        });
        Desk desk;
        desk.open({uri, "-f", desk.write("o.json", toJson(optionsFor(server)))});
        TW_CONTAINS(desk.text("header"), "not read");
        TW_CONTAINS(desk.text("findings"), "The table could not be read");

        desk.driver.press({"Ctrl+K"});
        desk.driver.type("aws_access_key_id", "fake-id-wrong");
        desk.driver.click("testCredential");
        TW_CONTAINS(desk.text("users"), "denied");
        desk.driver.type("aws_access_key_id", "fake-id-right");
        desk.driver.click("testCredential");
        TW_CONTAINS(desk.text("outcome"), "The new credential works");
        desk.driver.click("accept");
        desk.driver.press(Qt::Key_F5);
        TW_CONTAINS(desk.text("header"), "Lance · version 5");
        QVERIFY(!desk.driver.tryFind("banner") && !contains(desk.text("findingsPanel"), "could not be read"));
    }

    void aSilentServerCanBeCancelled()
    {
        const MockServer silent([](const MockRequest&) { return MockReply{.delivery = MockReply::Delivery::Never}; });
        Desk desk;
        desk.window.open({uri, "-f", desk.write("o.json", toJson(optionsFor(silent)))});
        QTRY_VERIFY_WITH_TIMEOUT(!silent.requests().empty(), 60'000);
        QVERIFY(desk.driver.tryFind("progress"));
        desk.driver.click("cancelJobButton");
        QVERIFY(desk.driver.tryFind("start") && !desk.driver.tryFind("banner"));
    }

    void aNamespaceIsBrowsedAndFollowed()
    {
        const MockServer storage(buckets());
        const auto vending = [&](const Options& changes) -> MockServer::Handler {
            Options vended = changes;
            vended.merge(optionsFor(storage));
            return [vended](const MockRequest& request) {
                return contains(request.path, "describe")
                           ? describeReply(uri, vended)
                           : MockReply{.body = contains(request.path, "table") ? R"({"tables": ["events"]})"
                                                                               : R"({"namespaces": []})"};
            };
        };
        MockServer catalogue(vending({{"base_1.expires_at_millis", std::to_string(deskTime + 600'000)}}));
        Desk desk;
        desk.driver.click("openNamespaceTile");
        desk.driver.type("url", qt(catalogue.url()));
        desk.driver.click("listTables");
        desk.driver.choose("tables", "events");
        desk.driver.click("accept");
        desk.driver.click("show-access");
        TW_CONTAINS(desk.text("timeline"), "Next refresh: 2026-01-01 00:09 UTC");

        const auto passTo = [&](Millis later) {
            desk.window.session().setNow(deskTime + later);
            desk.driver.settle();
        };
        catalogue.setHandler(vending(
            {{"base_1.expires_at_millis", std::to_string(deskTime + 7'200'000)}, {"base_1.aws_region", "eu-west-1"}}));
        desk.typeInCell("shared", "aws_region", "ap-south-1");
        passTo(539'000);
        desk.driver.click("show-access");
        QVERIFY(!desk.driver.tryFind("lastRefresh"));
        passTo(540'000);
        TW_CONTAINS(desk.text("lastRefresh"), "will not pick up base_1.aws_region until it reopens");
        TW_CONTAINS(desk.text("timeline"), "Next refresh: 2026-01-01 01:59 UTC");
        QCOMPARE(desk.cell("shared", "aws_region"), "ap-south-1 [shared]");
        desk.driver.press({"Ctrl+Z"});
        QVERIFY(!desk.window.isWindowModified());

        catalogue.setHandler([](const MockRequest&) { return MockReply{.status = 403}; });
        desk.driver.click("refreshCredentialsButton");
        TW_CONTAINS(desk.text("lastRefresh"), "failed, so the last options are kept");
        QCOMPARE(desk.cell("1", "aws_region"), "eu-west-1 [own value]");
    }
};

TW_TEST(TestRemoteWindow)
#include "tst_remote.moc"
