// SPDX-License-Identifier: MIT
#include "common/Text.h"
#include "mock/Commands.h"
#include "storage/Worker.h"

using namespace tablewright;
using namespace tablewright::test;

namespace {

MockServer::Handler always(const MockReply& reply)
{
    return [reply](const MockRequest& /*request*/) { return reply; };
}

/// Probes a new dataset at `location`.
Finished probeNew(const std::string& location, const Options& options, const std::vector<std::string>& more = {})
{
    std::vector<std::string> words{"probe", "--new", "lance", "--location", location};
    words.insert(words.end(), more.begin(), more.end());
    return runWith(options, words);
}

Options azureOptions(const LoopbackPort& server, const Options& credential)
{
    return with({{"azure_storage_endpoint", server.url() + "/account"},
                 {"azure_storage_account_name", "account"},
                 {"allow_http", "true"}},
                credential);
}

const MockReply emptyContainer{200,
                               R"(<?xml version="1.0"?><EnumerationResults><Blobs/><NextMarker/></EnumerationResults>)",
                               {{"Content-Type", "application/xml"}}};

} // namespace

class ProbeTest : public QObject {
    Q_OBJECT

    const MockStorage m_buckets = MockStorage().put("", dataPath("buckets"));

private slots:
    void initTestCase() { TW_NEEDS(!findWorker().empty(), "the worker"); }

    void tellsTheCausesApart()
    {
        MockServer server(m_buckets.s3());
        const MockServer elsewhere(m_buckets.s3());
        const std::vector<std::pair<MockReply, std::string>> cases{
            {s3Error(403, "SignatureDoesNotMatch"), "denied wrong-secret"},
            {s3Error(403, "InvalidAccessKeyId"), "denied unknown-key"},
            {s3Error(400, "ExpiredToken"), "denied expired-token"},
            {s3Error(400, "InvalidToken"), "denied invalid-token"},
            {s3Error(403, "AccessDenied"), "denied no-permission"},
            {s3Error(400, "AuthorizationHeaderMalformed", "the region 'us-east-1' is wrong"), "denied wrong-region"},
            {{301, "", {{"x-amz-bucket-region", "eu-west-1"}}}, "denied wrong-region"},
            {s3Error(404, "NoSuchBucket"), "not-found no-bucket"},
            {s3Error(503, "SlowDown"), "unreachable server-error"},
            {{200, "<html>Welcome</html>"}, "unreachable server-error"},
            {{307, "", {{"Location", elsewhere.url() + "/hot"}}}, "unreachable redirected"},
            {{200, "<ListBucketResult/>", {}, MockReply::Delivery::CutMidway}, "unreachable no-connection"}};
        for (const auto& [reply, outcome] : cases) {
            server.setHandler(always(reply));
            const Finished run = probeNew("s3://hot/events", s3Options(server));
            QCOMPARE(outcomes(run), outcome);
            QCOMPARE(run.status, 1);
        }
        QVERIFY(elsewhere.requests().empty());
        server.setHandler(always(s3Error(403, "AccessDenied")));
        QCOMPARE(outcomes(probeNew("s3://hot", with(s3Options(server), {{"expires_at_millis", "5"}}), {"--now", "9"})),
                 "denied expired-token");
    }

    void everyProviderTimesOutOrFindsNoConnection()
    {
        const auto probeAll = [](const LoopbackPort& server) {
            const Options others{{"azure_storage_account_key", "a2V5"},
                                 {"google_base_url", server.url()},
                                 {"google_skip_signature", "true"}};
            return outcomes(probeNew("s3://a", with(s3Options(server), azureOptions(server, others)),
                                     {"--base", "1=az://b", "--base", "2=gs://c", "--timeout", "1"}));
        };
        QCOMPARE(probeAll(MockServer(always({.delivery = MockReply::Delivery::Never}))),
                 "unreachable timeout, unreachable timeout, unreachable timeout");
        QCOMPARE(probeAll(LoopbackPort()),
                 "unreachable no-connection, unreachable no-connection, unreachable no-connection");
    }

    void readsOneByteOfARealFileInEachStore()
    {
        const MockServer server(m_buckets.s3());
        MockServer archive(m_buckets.s3());
        const Options options = with(s3Options(server), s3Options(archive, "base_1."));
        const std::vector<std::string> words{"probe", "s3://primary/db/events.lance", "--store", "1"};
        const Finished run = runWith(options, words);
        QCOMPARE(outcomes(run), "ok");
        QCOMPARE(run.status, 0);
        const MockRequest only = archive.requests().at(0);
        QVERIFY(archive.requests().size() == 1 && only.path.starts_with("archive/events/") &&
                only.path.ends_with(".lance"));
        QCOMPARE(only.method + ' ' + only.header("range"), "GET bytes=0-0");
        TW_CONTAINS(only.header("authorization"), "Credential=base_1.key/");

        archive.setHandler(MockStorage{{{"archive/other", "x"}}}.s3());
        QCOMPARE(outcomes(runWith(options, words)), "not-found no-file");
        QCOMPARE(outcomes(runWith(options, {"probe", dataPath("delta/plain"), "--location", "s3://hot/orders"})),
                 "not-found no-file");
    }

    void sendsNothingWhereTheEngineWouldFailOrGuess()
    {
        const MockServer server(m_buckets.s3());
        const std::vector<std::pair<Options, std::string>> cases{
            {{{"access_key_id", "other"}}, "undetermined undetermined"},
            {{{"allow_http", "false"}}, "unreachable http-not-allowed"},
            {{{"timeout", "30"}}, "unreachable invalid-options"},
            {{{"headers.x", "a\r\nInjected: b"}}, "unreachable invalid-options"},
            {{{"aws_session_token", "a\r\nInjected: b"}}, "denied invalid-credential"},
            {{{"aws_secret_access_key", "${SECRET}"}}, "withheld placeholder"},
            {{{"use_opendal", "true"}}, "skipped unsupported-provider"}};
        for (const auto& [changes, outcome] : cases) {
            QCOMPARE(outcomes(probeNew("s3://hot", with(s3Options(server), changes))), outcome);
        }
        QVERIFY(server.requests().empty());
    }

    void withholdsASecretMeantForAnotherHostUnlessTheStoreIsNamed()
    {
        const MockServer server(m_buckets.s3());
        const MockServer other(m_buckets.s3());
        const Options options = with(s3Options(server), {{"base_1.aws_endpoint", other.url()}});
        QCOMPARE(outcomes(probeNew("s3://hot", options, {"--base", "1=s3://archive"})), "ok, withheld stray-secret");
        QVERIFY(other.requests().empty());
        TW_CONTAINS(probeNew("s3://hot", options, {"--base", "1=s3://archive", "--store", "1", "--dry-run"}).out,
                    R"("unintended": true)");
        QCOMPARE(outcomes(probeNew("s3://hot", options, {"--base", "1=s3://archive", "--store", "1"})), "ok");
    }

    void theHostThatIsNamedIsTheOneThatIsContacted()
    {
        for (const char* joint : {"#@", "\\@"}) {
            const MockServer named(m_buckets.s3());
            const MockServer other(m_buckets.s3());
            const Options options = with(s3Options(named), {{"aws_endpoint", named.url() + joint + other.host()}});
            const std::string plan = probeNew("s3://b/t", options, {"--dry-run"}).out;
            QVERIFY2(contains(plan, named.host()) && !contains(plan, other.host()), plan.c_str());
            probeNew("s3://b/t", options);
            QVERIFY(!named.requests().empty() && other.requests().empty());
        }
    }

    void aDryRunListsHostsAndMaskedSecrets()
    {
        const MockServer server(always({}));
        const LoopbackPort signIn;
        const LoopbackPort proxy;
        const Options options = azureOptions(server, {{"azure_storage_client_id", "app"},
                                                      {"azure_storage_tenant_id", "tenant"},
                                                      {"azure_storage_client_secret", "made-up-secret"},
                                                      {"azure_storage_authority_host", "https://" + signIn.host()},
                                                      {"proxy_url", "http://me:made-up-password@" + proxy.host()}});
        const Finished run = probeNew("az://cold", options, {"--dry-run"});
        std::string listed;
        for (const auto& contact : nlohmann::json::parse(fieldOf(run, "contacts"))) {
            listed += contact["role"].get<std::string>() + ' ' + contact["host"].get<std::string>() +
                      contact["secrets"].dump();
        }
        QCOMPARE(listed, "storage " + server.host() + "[]sign-in " + signIn.host() + R"(["secret A"]proxy )" +
                             proxy.host() + R"(["secret B"])");
        QVERIFY(run.status == 0 && !contains(run.out, "made-up") && server.requests().empty());
    }

    void sendsAnAzureSasInEitherEncoding()
    {
        const MockServer server(always(emptyContainer));
        for (const char* sas : {"?sv=1&sig=a%2Bb%2Fc%3D", "sv=1&sig=a+b/c="}) {
            QCOMPARE(outcomes(probeNew("az://cold", azureOptions(server, {{"azure_storage_sas_key", sas}}))), "ok");
            TW_CONTAINS(server.requests().back().target, "sig=a%2Bb%2Fc%3D");
            QCOMPARE(server.requests().back().header("authorization"), "");
        }
    }

    void checksLocalStoresOnDisk()
    {
        const Finished run = runTablewright({"probe", dataPath("delta/plain"), "--json"});
        QCOMPARE(outcomes(run), "ok");
        QCOMPARE(run.status, 0);
        QCOMPARE(outcomes(runTablewright({"probe", dataPath("lance/no-bases"), "--json"})), "not-found no-file");
        TW_CONTAINS(runTablewright({"probe", dataPath("lance/no-bases"), "--store", "4"}).err, "has no base 4");
        TW_CONTAINS(runTablewright({"probe", dataPath("lance/no-bases"), "--timeout", "nan"}).err, "--timeout takes");
    }
};

TW_TEST(ProbeTest)
#include "tst_probe.moc"
