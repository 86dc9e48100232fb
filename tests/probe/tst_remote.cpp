// SPDX-License-Identifier: MIT
#include "common/Text.h"
#include "mock/Commands.h"
#include "storage/Worker.h"
#include "tables/delta/LogIndex.h"

using namespace tablewright;
using namespace tablewright::test;

namespace {

std::ptrdiff_t countRequests(const MockServer& server, std::string_view part)
{
    return std::ranges::count_if(server.requests(),
                                 [&](const MockRequest& request) { return contains(request.target, part); });
}

} // namespace

/// Opening tables in a bucket.
class RemoteTest : public QObject {
    Q_OBJECT

    MockStorage m_lake;

private slots:
    void initTestCase()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        m_lake.pageSize = 4;
        m_lake.put("lake/v1", dataPath("lance/v1-naming")).put("lake/v2", dataPath("lance/v2-naming"));
        m_lake.put("lake/my orders", sourcePath("resources/demo/orders"))
            .put("lake/sidecars", dataPath("checkpoints/v2-json"));
    }

    void stopsListingOnceTheNewestVersionIsKnown()
    {
        const MockServer server(m_lake.s3());
        QCOMPARE(fieldOf(runWith(s3Options(server), {"inspect", "s3://lake/v2", "--files"}), "version"), "12");
        QCOMPARE(countRequests(server, "prefix=v2%2F_versions"), 1);
        QCOMPARE(countRequests(server, ".manifest"), 1);
        QCOMPARE(fieldOf(runWith(s3Options(server), {"inspect", "s3a://lake/v1/"}), "version"), "12");
        QCOMPARE(countRequests(server, "prefix=v1%2F_versions"), 3);
    }

    void opensATableAsItsOwnFormatsEngineWould()
    {
        const MockServer server(m_lake.s3());
        const Scratch scratch;
        const auto inspect = [&](const Options& options, const char* variables, const char* table) {
            return runWith(options, {"inspect", table, "--env-file", scratch.write("job.env", variables)});
        };
        // Only in Lance does a variable race with a key in upper case.
        Options options = with(s3Options(server), {{"AWS_REGION", "eu-west-1"}});
        options.erase("aws_region");
        QCOMPARE(fieldOf(inspect(options, "AWS_REGION=us-east-2", "s3://lake/my orders"), "format"), R"("delta")");
        TW_CONTAINS(server.requests().back().header("authorization"), "/eu-west-1/");
        TW_CONTAINS(inspect(options, "AWS_REGION=us-east-2", "s3://lake/v2").err, "aws_region at random");

        // Lance would send the token of the environment, and delta-rs would sign with the key.
        const MockServer untouched({});
        const Options azure{{"account_name", "acme"},
                            {"account_key", "ZmFrZQ=="},
                            {"azure_storage_endpoint", untouched.url()},
                            {"allow_http", "true"}};
        TW_CONTAINS(inspect(azure, "AZURE_STORAGE_TOKEN=made-up", "az://lake/t").err, "name the engine");
        QVERIFY(untouched.requests().empty());
    }

    void readsNoCommitThatTheCheckpointCoversAndKeepsTheNewest()
    {
        const MockServer server(m_lake.s3());
        QCOMPARE(fieldOf(runWith(s3Options(server), {"inspect", "s3://lake/my%20orders", "--files"}), "live_files"),
                 "366");
        for (int version = 0; version <= 9; ++version) {
            QCOMPARE(countRequests(server, delta::logPath(version, "json")), 0);
        }
        QCOMPARE(countRequests(server, delta::logPath(14, "json")), 1);
        QCOMPARE(fieldOf(runWith(s3Options(server), {"inspect", "s3://lake/my orders", "--at", "3"}), "version"), "3");
    }

    void listsALongLogFromItsCheckpoint()
    {
        MockStorage lake;
        const std::string log = "lake/my orders/";
        lake.objects["lake/t/" + delta::logPath(900, "checkpoint.parquet")] =
            m_lake.objects.at(log + delta::logPath(9, "checkpoint.parquet"));
        lake.objects["lake/t/_delta_log/_last_checkpoint"] = R"({"version": 900})";
        const MockServer server(lake.s3());
        QCOMPARE(fieldOf(runWith(s3Options(server), {"inspect", "s3://lake/t"}), "version"), "900");
        QCOMPARE(countRequests(server, "start-after=t%2F_delta_log%2F00000000000000000900"), 1);
    }

    void fetchesOnlyTheWantedColumnsOfALargeCheckpoint()
    {
        // Bytes that belong to no column may lie before a Parquet file's footer.
        MockStorage lake = MockStorage().put("lake/t", dataPath("checkpoints/large"));
        std::string& file = lake.objects.at("lake/t/" + delta::logPath(5, "checkpoint.parquet"));
        std::uint32_t footer = 0;
        file.copy(reinterpret_cast<char*>(&footer), sizeof footer, file.size() - 8);
        file.insert(file.size() - 8 - footer, 5'000'000, '\0');
        std::atomic<std::size_t> served = 0;
        const MockServer server([&, serve = lake.s3()](const MockRequest& request) {
            MockReply reply = serve(request);
            served += reply.body.size();
            return reply;
        });
        QCOMPARE(fieldOf(runWith(s3Options(server), {"inspect", "s3://lake/t", "--files"}), "live_files"), "20000");
        QVERIFY(served < 1'000'000);
    }

    void opensFromGcs()
    {
        const MockServer server(m_lake.gcs());
        const Options options{{"google_base_url", server.url()}, {"google_storage_token", "made-up-token"}};
        QCOMPARE(fieldOf(runWith(options, {"inspect", "gs://lake/v1"}), "version"), "12");
        QCOMPARE(fieldOf(runWith(options, {"inspect", "gs://lake/my orders", "--files"}), "live_files"), "366");
        QCOMPARE(fieldOf(runWith(options, {"inspect", "gs://lake/sidecars", "--files"}), "live_files"), "4");
        QCOMPARE(server.requests().back().header("authorization"), "Bearer made-up-token");
        QCOMPARE(outcomes(runWith(options, {"probe", "gs://pond/v1"})), "not-found no-bucket");
        const MockServer denying([](const MockRequest& /*request*/) { return MockReply{403}; });
        QCOMPARE(outcomes(runWith(with(options, {{"google_base_url", denying.url()}}),
                                  {"probe", dataPath("lance/no-bases"), "--location", "gs://lake/t"})),
                 "denied no-permission");
    }

    void signsWithTheMapsCredentialAndSendsItsHeaders()
    {
        const MockServer server(m_lake.s3());
        const Options more{
            {"aws_session_token", "made-up-token"}, {"headers.x-team", "data"}, {"aws_region", "eu-north-1"}};
        const Launch host{.environment = {{"AWS_ACCESS_KEY_ID", "host-key"}, {"AWS_SECRET_ACCESS_KEY", "host-secret"}}};
        QCOMPARE(runWith(with(s3Options(server), more), {"inspect", "s3://lake/v2"}, host).status, 0);
        const MockRequest last = server.requests().back();
        TW_CONTAINS(last.header("authorization"), "Credential=key/");
        TW_CONTAINS(last.header("authorization"), "/eu-north-1/s3/");
        QCOMPARE(last.header("x-amz-security-token") + ' ' + last.header("x-team"), "made-up-token data");

        QCOMPARE(runWith(with(s3Options(server), {{"aws_skip_signature", "true"}}), {"inspect", "s3://lake/v2"}, host)
                     .status,
                 0);
        QCOMPARE(server.requests().back().header("authorization"), "");
    }

    void usesTheHostsIdentityOnlyOnRequest()
    {
        const MockServer server(m_lake.s3());
        const Scratch home;
        const Options options{{"aws_endpoint", server.url()}, {"allow_http", "true"}, {"aws_region", "us-east-1"}};
        const Launch host{.environment = {{"HOME", home.path()},
                                          {"AWS_ACCESS_KEY_ID", "host-key"},
                                          {"AWS_SECRET_ACCESS_KEY", "host-secret"}}};
        TW_CONTAINS(runWith(options, {"inspect", "s3://lake/v2"}, host).err, "only if you allow it (--ambient)");
        QVERIFY(server.requests().empty());
        QCOMPARE(runWith(options, {"inspect", "s3://lake/v2", "--ambient"}, host).status, 0);
        TW_CONTAINS(server.requests().back().header("authorization"), "Credential=host-key/");
    }

    void goesThroughTheProxyUnlessTheHostIsExcluded()
    {
        const MockServer server(m_lake.s3());
        const MockServer proxy(m_lake.s3());
        const Options options = with(s3Options(server), {{"proxy_url", "http://me:pass%20word@" + proxy.host()}});
        QCOMPARE(runWith(options, {"inspect", "s3://lake/v2"}).status, 0);
        QVERIFY(server.requests().empty());
        QVERIFY(proxy.requests().back().target.starts_with(server.url() + "/lake"));
        QCOMPARE(proxy.requests().back().header("proxy-authorization"), "Basic bWU6cGFzcyB3b3Jk");

        // A proxy of its own, since what the first run asked for ahead of need may still be arriving.
        const MockServer unused(m_lake.s3());
        const Options excluded =
            with(options, {{"proxy_url", unused.url()}, {"proxy_excludes", "other.test, 127.0.0.0/8"}});
        QCOMPARE(runWith(excluded, {"inspect", "s3://lake/v2"}).status, 0);
        QVERIFY(unused.requests().empty());
    }

    void anErrorNamesStoreCredentialAndAnswerButNoSecret()
    {
        const MockServer server([](const MockRequest& request) {
            return s3Error(403, "AccessDenied", "not with " + request.header("x-amz-security-token"));
        });
        const Finished run = runWith(with(s3Options(server), {{"aws_session_token", "made-up-token"}}),
                                     {"inspect", "s3://lake/v2", "-vv"});
        QCOMPARE(run.status, 2);
        TW_CONTAINS(run.err, "(the primary store at " + server.host() +
                                 ", with the key pair key): 403 AccessDenied: not with …");
        QVERIFY(!contains(run.err, "made-up"));
    }

    void aWorkspaceConnectsOnlyWhenAllowed()
    {
        const MockServer server(m_lake.s3());
        const Scratch scratch;
        scratch.write("options.json", toJson(s3Options(server)));
        QCOMPARE(runTablewright({"init", "s3://lake/v2", "-f", "options.json", "--out", "w.tablewright.json"},
                                {scratch.path()})
                     .status,
                 0);
        const std::size_t before = server.settledCount();
        TW_CONTAINS(runTablewright({"probe", "w.tablewright.json"}, {scratch.path()}).err, "--connect");
        TW_CONTAINS(runTablewright({"probe", "w.tablewright.json", "--dry-run"}, {scratch.path()}).out, server.host());
        QCOMPARE(server.requests().size(), before);
    }
};

TW_TEST(RemoteTest)
#include "tst_remote.moc"
