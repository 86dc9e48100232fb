// SPDX-License-Identifier: MIT
#include "common/Text.h"
#include "mock/Commands.h"
#include "storage/Worker.h"
#include "workspace/Workspace.h"

using namespace tablewright;
using namespace tablewright::test;

class NamespaceTest : public QObject {
    Q_OBJECT

    static constexpr const char* location = "s3://primary/db/events.lance";
    const MockStorage m_buckets = MockStorage().put("", dataPath("buckets"));
    Progress m_progress;

    Workspace open(const std::vector<std::string>& words)
    {
        return openWorkspace(planOpen(parseArguments(inputFlags(), words)), m_progress);
    }

    Refresh refreshed(const Workspace& workspace)
    {
        return applyRefresh(workspace.inputs, describeTable(*workspace.address.inNamespace, {}, m_progress).layer);
    }

    static void vend(MockServer& catalog, const Options& options)
    {
        catalog.setHandler([options](const MockRequest& /*request*/) { return describeReply(location, options); });
    }

private slots:
    void initTestCase() { TW_NEEDS(!findWorker().empty(), "the worker"); }

    void warnsWhereTheNamespaceRecordsCommits()
    {
        const MockServer storage(m_buckets.s3());
        const MockServer catalog([&](const MockRequest& /*request*/) {
            MockReply reply = describeReply(location, s3Options(storage));
            reply.body.insert(1, R"("managed_versioning": true, )");
            return reply;
        });
        const Finished run = runTablewright({"inspect", "--namespace", catalog.url(), "--table-id", "events"});
        QCOMPARE(run.status, 0);
        TW_CONTAINS(run.err, "may not be the newest version");
    }

    void opensATableWithWhatIsVended()
    {
        const MockServer storage(m_buckets.s3());
        MockServer catalog({});
        vend(catalog, s3Options(storage));
        const Scratch scratch;
        const std::string headers = scratch.write("headers.json", R"({"header.Authorization": "Bearer made-up"})");
        const Workspace workspace =
            open({"--namespace", catalog.url() + "/api/", "--table-id", "db$my events", "--header-file", headers});
        QCOMPARE(workspace.inputs.location, location);
        QCOMPARE(workspace.inputs.table->bases.size(), 4U);

        const MockRequest request = catalog.requests().at(0);
        QCOMPARE(request.method + ' ' + request.target, "POST /api/v1/table/db%24my%20events/describe?delimiter=%24");
        QCOMPARE(request.body, R"({"id":["db","my events"],"vend_credentials":true})");
        QCOMPARE(request.header("authorization"), "Bearer made-up");
        QVERIFY(!contains(storage.requests().back().header("authorization"), "Bearer"));
        const Contact contact = namespaceContact(*workspace.address.inNamespace);
        QVERIFY(contact.host == catalog.host() && contact.secrets.size() == 1);
    }

    void theEarliestExpiryDrivesARefreshThatReplacesTheMap()
    {
        const MockServer storage(m_buckets.s3());
        MockServer catalog({});
        const Options first = with(s3Options(storage), s3Options(storage, "base_1."));
        vend(catalog,
             with(first,
                  {{"expires_at_millis", "900000"}, {"base_1.expires_at_millis", "500000"}, {"base_2.timeout", "5s"}}));
        const Workspace workspace = open({"--namespace", catalog.url(), "--table-id", "events"});
        QVERIFY(!isRefreshDue(Resolution(workspace.inputs), 439'999));
        QVERIFY(isRefreshDue(Resolution(workspace.inputs), 440'000));

        vend(catalog, with(first, {{"expires_at_millis", "900000"},
                                   {"base_1.aws_access_key_id", "next"},
                                   {"base_1.aws_region", "eu-west-1"}}));
        const Refresh refresh = refreshed(workspace);
        TW_CONTAINS(catalog.requests().back().body, R"("vend_credentials":true)");
        QCOMPARE(join(refresh.changed, " "),
                 "base_1.aws_access_key_id base_1.aws_region base_1.expires_at_millis base_2.timeout");
        QCOMPARE(join(refresh.needsReopen, " "), "base_1.aws_region base_2.timeout");
        const Resolution after(refresh.inputs);
        QCOMPARE(after.store({1})->connection.identity.value_or(""), "next");
        QVERIFY(!isRefreshDue(after, 839'999) && isRefreshDue(after, 840'000));

        const Refresh again = applyRefresh(refresh.inputs, refresh.inputs.layers.back());
        QVERIFY(again.changed.empty() && again.inputs == refresh.inputs);
        vend(catalog, {});
        QVERIFY(refreshed(workspace).inputs == workspace.inputs);
    }

    void aRefreshReachesTheBasesWhenNothingWasVendedAtFirst()
    {
        const MockServer storage(m_buckets.s3());
        MockServer catalog({});
        vend(catalog, {});
        const Scratch scratch;
        const std::string file =
            scratch.write("own.json", toJson(with(s3Options(storage), {{"expires_at_millis", "1"}})));
        const Workspace workspace = open({"--namespace", catalog.url(), "--table-id", "events", "-f", file});
        QVERIFY(!isRefreshDue(Resolution(workspace.inputs), 900'000));
        vend(catalog, s3Options(storage, "base_2."));
        QCOMPARE(Resolution(refreshed(workspace).inputs).store({2})->connection.identity.value_or(""), "base_2.key");
    }

    void listsAllPagesOrWalksTheNamespaces()
    {
        MockServer catalog([](const MockRequest& request) {
            return MockReply{200, request.parameter("page_token") == "a/b" ? R"({"tables":["db$a"],"page_token":null})"
                                                                           : R"({"tables":["z"],"page_token":"a/b"})"};
        });
        QCOMPARE(runTablewright({"tables", catalog.url()}).out, "db$a\nz\n");
        catalog.setHandler([](const MockRequest& request) {
            const Options replies{{"v1/namespace/$/table/list", R"({"tables":["top"]})"},
                                  {"v1/namespace/$/list", R"({"namespaces":["db"]})"},
                                  {"v1/namespace/db/table/list", R"({"tables":["events"]})"}};
            return replies.contains(request.path) ? MockReply{200, replies.at(request.path)} : MockReply{406};
        });
        QCOMPARE(fieldOf(runTablewright({"tables", catalog.url(), "--json"}), "tables"), R"(["db$events","top"])");
        catalog.setHandler([](const MockRequest& /*request*/) { return MockReply{200, R"({"page_token":"same"})"}; });
        TW_CONTAINS(runTablewright({"tables", catalog.url()}).err, "does not end");
    }

    void listsAServerThatKeepsTablesAtOneLevel()
    {
        for (const std::string name : {"events", "lake$sales$events"}) {
            const MockServer catalog([&name](const MockRequest& request) {
                const Options replies{{"v1/namespace/$/list", R"({"namespaces":["lake"]})"},
                                      {"v1/namespace/lake/list", R"({"namespaces":["sales"]})"},
                                      {"v1/namespace/lake$sales/list", R"({"namespaces":[]})"},
                                      {"v1/namespace/lake$sales/table/list", R"({"tables":[")" + name + R"("]})"}};
                return replies.contains(request.path) ? MockReply{200, replies.at(request.path)}
                                                      : MockReply{request.path == "v1/table" ? 404 : 400};
            });
            QCOMPARE(runTablewright({"tables", catalog.url()}).out, "lake$sales$events\n");
        }
        for (const int status : {400, 403, 500}) {
            const MockServer catalog([status](const MockRequest& request) {
                return MockReply{request.path.ends_with("/table/list") ? status : 404};
            });
            TW_CONTAINS(runTablewright({"tables", catalog.url()}).err, std::to_string(status));
        }
    }

    void saysWhatWentWrongAndFollowsNoRedirect()
    {
        MockServer catalog({});
        const MockServer elsewhere(m_buckets.s3());
        const Scratch scratch;
        const NamespaceAddress address{catalog.url(), "events",
                                       scratch.write("h.json", R"({"Authorization": "Bearer made-up"})")};
        const std::vector<std::pair<MockReply, std::string>> cases{
            {{404, R"({"error":"no such table"})"},
             "cannot describe the table events: it is not there: 404: no such table"},
            {{401, R"({"detail":"who is made-up?"})"}, "401: who is …?"},
            {{307, "", {{"Location", elsewhere.url()}}}, "never followed"},
            {{200, "<html>"}, "not a JSON object"},
            {{200, R"({"a":)" + std::string(100'000, '[') + std::string(100'000, ']') + '}'}, "not a JSON object"},
            {{200, "{}"}, "names no location"}};
        for (const auto& entry : cases) {
            catalog.setHandler([&](const MockRequest& /*request*/) { return entry.first; });
            TW_CONTAINS(errorOf([&] { describeTable(address, {}, m_progress); }), entry.second);
        }
        QVERIFY(elsewhere.requests().empty());
        TW_CONTAINS(errorOf([&] { describeTable({"catalog", "events"}, {}, m_progress); }), "starts with http");
    }
};

TW_TEST(NamespaceTest)
#include "tst_namespace.moc"
