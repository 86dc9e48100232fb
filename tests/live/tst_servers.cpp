// SPDX-License-Identifier: MIT
#include "Servers.h"
#include "common/Encoding.h"
#include "common/Text.h"
#include "mock/Commands.h"
#include "tables/delta/LogIndex.h"

using namespace tablewright;
using namespace tablewright::test;

namespace {

MockStorage bucket(const std::string& name)
{
    return MockStorage().put(name, dataPath("buckets/" + name));
}

MockStorage deltaTables()
{
    return MockStorage()
        .put("delta/cleaned", dataPath("delta/checkpoint-only-properties"))
        .put("delta/v2", dataPath("checkpoints/v2-parquet"));
}

/// More commits than a page of a listing holds. Each after the first adds one file.
MockStorage longLog()
{
    MockStorage log = MockStorage().put("delta/long", dataPath("delta/empty"));
    for (int version = 1; version <= 1010; ++version) {
        log.objects["delta/long/" + delta::logPath(version, "json")] =
            R"({"add":{"path":"f)" + std::to_string(version) + "\"}}";
    }
    return log;
}

/// Tables of both formats in nested folders, beside more files that are no table than a page of a listing holds.
MockStorage estateOf(int tables)
{
    MockStorage estate;
    for (int number = 0; number < tables; ++number) {
        const std::string name = "estate/w/team-" + std::to_string(number % 7) + "/t" + std::to_string(number);
        estate.put(name, dataPath(number % 2 == 0 ? "delta/empty" : "lance/empty"));
    }
    for (int number = 0; number < 1001; ++number) {
        estate.objects["estate/w/export-" + std::to_string(number)] = "no table";
    }
    return estate;
}

std::string liveFiles(const std::string& uri, const Options& options, const Launch& launch = {})
{
    return fieldOf(runWith(options, {"inspect", uri, "--files"}, launch), "live_files");
}

} // namespace

/// MinIO and Azurite. tests/data/buckets holds a dataset that pylance wrote, with a row in each of five stores.
class ServersTest : public QObject {
    Q_OBJECT

    static constexpr const char* dataset = "s3://primary/db/events.lance";
    std::optional<Minio> m_minio;
    std::optional<Minio> m_archive;
    std::optional<Azurite> m_azurite;
    Options m_good;

    std::string probed(const Options& options) { return outcomes(runWith(options, {"probe", dataset})); }

    static int lanceReads(const std::string& file)
    {
        return runProgram(toolPath("servers/bin/node"), {sourcePath("tests/live/read_dataset.js"), file},
                          {.environment = {{"NODE_PATH", toolPath("node/node_modules")}}})
            .status;
    }

private slots:
    void initTestCase()
    {
        TW_NEEDS(hasLiveTools(), "MinIO, Azurite, lancedb or the worker");
        m_minio.emplace("key-a");
        m_archive.emplace("key-b");
        m_azurite.emplace();
        for (const MockStorage& storage : {bucket("primary"), bucket("hot"), deltaTables()}) {
            m_minio->put(storage);
        }
        m_archive->put(bucket("archive"));
        m_azurite->put("one", bucket("cold"));
        m_azurite->put("one", deltaTables());
        m_azurite->put("two", bucket("vault"));
        m_good = with(with(m_minio->options(), m_azurite->options("one")),
                      with(m_archive->options("base_1."), m_azurite->options("two", "base_4.")));
        m_good["allow_http"] = "true";
    }

    void opensTablesInBothStores()
    {
        QCOMPARE(fieldOf(runWith(m_good, {"inspect", dataset, "--files"}), "primary_data_files"), "1");
        QCOMPARE(liveFiles("s3a://delta/v2", m_good), "4");
        QCOMPARE(liveFiles("az://delta/v2", m_good), "4");
        TW_CONTAINS(
            fieldOf(runWith(m_good, {"inspect", "abfss://delta@one.dfs.core.windows.net/cleaned"}), "properties"),
            "billing");
        TW_CONTAINS(liveFiles("az://delta/none", m_good), "holds no table");
    }

    void followsAListingOfSeveralPages()
    {
        m_minio->put(longLog());
        m_azurite->put("one", longLog());
        QCOMPARE(liveFiles("s3://delta/long", m_good), "1010");
        QCOMPARE(liveFiles("az://delta/long", m_good), "1010");
    }

    void findsTwoHundredTablesInBothStores()
    {
        m_minio->put(estateOf(200));
        m_azurite->put("one", estateOf(200));
        for (const char* root : {"s3://estate", "az://estate/w"}) {
            const Finished run = runWith(m_good, {"inspect", "--all", root});
            QVERIFY2(run.status == 0, (run.err + run.out).c_str());
            const nlohmann::json tables = nlohmann::json::parse(run.out).at("tables");
            QCOMPARE(tables.size(), 200U);
            QCOMPARE(
                std::count_if(tables.begin(), tables.end(), [](auto& table) { return table["format"] == "lance"; }),
                100);
        }
    }

    void probesEveryStore()
    {
        QCOMPARE(probed(m_good), "ok, ok, ok, ok, ok");
        QCOMPARE(probed(with(m_good, {{"base_1.aws_secret_access_key", "wrong"},
                                      {"base_2.aws_access_key_id", "stranger"},
                                      {"base_2.aws_secret_access_key", "other"},
                                      {"base_4.azure_storage_account_key", "d3Jvbmc="}})),
                 "ok, denied wrong-secret, denied unknown-key, ok, denied wrong-secret");
        QCOMPARE(probed(with(with(m_good, m_minio->options("base_1.")), m_azurite->options("one", "base_4."))),
                 "ok, not-found no-bucket, ok, ok, not-found no-bucket");
        QCOMPARE(probed(with(m_good, {{"aws_secret_access_key", "wrong"}})), "denied wrong-secret");
    }

    void probesWithASas()
    {
        const auto withSas = [&](const std::string& sas) {
            const Options options =
                with(m_azurite->address("one"), {{"allow_http", "true"}, {"azure_storage_sas_key", sas}});
            const Finished run = runWith(options, {"probe", "--new", "lance", "--location", "az://cold/events"});
            return contains(run.out, sas.substr(sas.find("sig=") + 4)) ? "leaked" : outcomes(run);
        };
        QCOMPARE(withSas(Azurite::sas("one", "rl")), "ok");
        QCOMPARE(withSas(Azurite::sas("one", "w")), "denied no-permission");
        QCOMPARE(withSas(Azurite::sas("one", "rl", "2020-01-01")), "denied expired-token");
        QCOMPARE(withSas(Azurite::sas("two", "rl")), "denied wrong-secret");
    }

    void realLanceReadsEveryBaseWithTheFixedAndExportedMap()
    {
        const Scratch scratch;
        const std::string file = scratch.write("options.json", replaceAll(toJson(m_good), "base_1.aws_", "base_1."));
        QCOMPARE(lanceReads(file), 1);
        QCOMPARE(outcomes(runTablewright({"probe", dataset, "-f", file, "--store", "1", "--json"})),
                 "undetermined undetermined");
        QCOMPARE(runTablewright({"fix", dataset, "-f", file, "--write"}).status, 0);
        QCOMPARE(runTablewright({"export", dataset, "-f", file, "--out", scratch.path("exported.json")}).status, 0);
        QCOMPARE(lanceReads(scratch.path("exported.json")), 0);
    }

    void trustsAPrivateAuthorityOnlyWhenToldAndSignsInOverIt()
    {
        const PrivateAuthority authority;
        Minio minio("key-c", &authority);
        Azurite azurite(&authority);
        minio.put(deltaTables());
        azurite.put("one", deltaTables());
        const Options options = with(minio.options(), azurite.options("one"));
        for (const char* uri : {"s3://delta/v2", "az://delta/v2"}) {
            QCOMPARE(outcomes(runWith(options, {"probe", uri})), "unreachable tls");
            QCOMPARE(liveFiles(uri, options, {.environment = {{"SSL_CERT_FILE", authority.root()}}}), "4");
            QCOMPARE(liveFiles(uri, with(options, {{"allow_invalid_certificates", "true"}})), "4");
            const Finished run = runWith(with(options, {{"certificate_path", authority.root()}}),
                                         {"probe", uri, "--engine", "delta-rs"});
            QCOMPARE(outcomes(run), "ok");
        }

        // Azurite checks a token's claims, and not its signature.
        const std::string claims =
            R"({"aud":"https://storage.azure.com","iss":"https://sts.windows.net/t/","iat":1,"nbf":1,"exp":4102444800})";
        const std::string token =
            replaceAll(base64Encode(R"({"alg":"none"})") + '.' + base64Encode(claims) + ".x", "=", "");
        const Options trusting = with(azurite.address("one"), {{"proxy_ca_certificate", contentOf(authority.root())}});
        QCOMPARE(liveFiles("az://delta/v2", with(trusting, {{"azure_storage_token", token}})), "4");

        MockServer signIn([&](const MockRequest& /*request*/) {
            return MockReply{200, nlohmann::json{{"access_token", token}, {"expires_in", 3600}}.dump()};
        });
        const TlsFront front(signIn, authority);
        const Options application = with(trusting, {{"azure_storage_client_id", "app"},
                                                    {"azure_storage_tenant_id", "tenant"},
                                                    {"azure_storage_authority_host", front.url()}});
        const Options withSecret = with(application, {{"azure_storage_client_secret", "made-up-secret"}});
        QCOMPARE(liveFiles("az://delta/v2", withSecret), "4");
        QCOMPARE(signIn.requests().size(), 1U);
        QCOMPARE(signIn.requests().back().path, "tenant/oauth2/v2.0/token");
        TW_CONTAINS(signIn.requests().back().body, "client_secret=made-up-secret");

        const Options federated =
            with(application, {{"azure_federated_token_file", authority.write("token", "from-a-file\n")}});
        QCOMPARE(outcomes(runWith(federated, {"probe", "az://delta/v2"})), "withheld needs-ambient");
        QCOMPARE(outcomes(runWith(federated, {"probe", "az://delta/v2", "--ambient"})), "ok");
        TW_CONTAINS(signIn.requests().back().body, "client_assertion=from-a-file");

        signIn.setHandler([](const MockRequest& /*request*/) {
            return MockReply{401, R"({"error_description":"AADSTS7000215: Invalid client secret provided."})"};
        });
        QCOMPARE(outcomes(runWith(withSecret, {"probe", "az://delta/v2"})), "denied wrong-secret");
    }

    void signsForGcsWithAServiceAccountsKey()
    {
        const PrivateAuthority authority;
        const MockServer server(deltaTables().gcs());
        const TlsFront front(server, authority);
        const Launch trusting{.environment = {{"SSL_CERT_FILE", authority.root()}}};
        const nlohmann::json key{{"type", "service_account"},
                                 {"private_key_id", "1"},
                                 {"private_key", contentOf(authority.key())},
                                 {"client_email", "reader@example.test"},
                                 {"token_uri", server.url() + "/token"}};
        for (const auto& [name, value] : Options{{"google_service_account_key", key.dump()},
                                                 {"google_service_account", authority.write("key.json", key.dump())}}) {
            const Options options{{"google_base_url", front.url()}, {name, value}};
            QCOMPARE(outcomes(runWith(options, {"probe", "gs://delta/v2"})), "unreachable tls");
            QCOMPARE(liveFiles("gs://delta/v2", options, trusting), "4");
            const std::string token = server.requests().back().header("authorization");
            TW_CONTAINS(
                QByteArray::fromBase64(QByteArray::fromStdString(token).split('.').at(1), QByteArray::Base64UrlEncoding)
                    .toStdString(),
                "reader@example.test");
        }
    }
};

TW_TEST(ServersTest)
#include "tst_servers.moc"
