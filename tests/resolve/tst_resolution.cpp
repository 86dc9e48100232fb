// SPDX-License-Identifier: MIT
#include "catalog/Secrecy.h"
#include "catalog/Values.h"
#include "common/Text.h"
#include "resolve/Cases.h"
#include "resolve/Editing.h"

using namespace tablewright;
using namespace tablewright::test;

namespace {

/// "credential identity endpoint region undetermined", with "-" for what is absent.
std::string summaryOf(const Connection& connection)
{
    return join({connection.credential ? std::string(credentialName(*connection.credential)) : "-",
                 connection.identity.value_or("-"), connection.endpoint ? connection.endpoint->reveal() : "-",
                 connection.region.value_or("-"),
                 connection.undetermined.empty() ? "-" : join(connection.undetermined, ",")},
                " ");
}

std::string flatText(const Inputs& inputs)
{
    const Resolution resolution(inputs);
    std::vector<std::string> entries;
    for (const Assignment* key : resolution.flatMap()) {
        entries.push_back(key->key + '=' + key->value.reveal() + '@' + key->file);
    }
    std::ranges::sort(entries);
    return join(entries, " ");
}

} // namespace

class ResolutionTest : public QObject {
    Q_OBJECT

private slots:
    void overlaysAsLanceDoes()
    {
        for (const auto& item : casesIn("lance-options.json")) {
            const Resolution resolution(inputsOfCase(item));
            for (const ResolvedStore& store : resolution.stores()) {
                const auto& expected = item["expect"][store.id.text()];
                const auto values = overlayOf(resolution, store);
                QCOMPARE(values.size(), expected.size());
                for (const auto& [key, value] : values) {
                    const auto allowed =
                        expected[key].is_object() ? expected[key]["one_of"] : nlohmann::json::array({expected[key]});
                    QVERIFY2(std::count(allowed.begin(), allowed.end(), value) > 0, (item["id"].dump() + key).c_str());
                }
            }
        }
    }

    void saysExactlyWhatARaceLeavesOpen()
    {
        const auto summary = [](const std::string& uri, const Pairs& pairs) {
            Inputs inputs = tableAt(uri);
            inputs.layers = {layerOfMap("options.json", pairs)};
            const Connection connection = Resolution(inputs).stores().front().connection;
            return describeSigner(connection) + (connection.endpointRaces ? " at a random host" : "");
        };
        QCOMPARE(
            summary("s3://b/t", {{"access_key_id", "a"}, {"secret_access_key", "s"}, {"aws_secret_access_key", "t"}}),
            "picked at random");
        QCOMPARE(summary("s3://b/t", {{"access_key_id", "a"},
                                      {"secret_access_key", "s"},
                                      {"proxy_url", "u:p@a"},
                                      {"aws_proxy_url", "u:p@b"}}),
                 "key pair of a");
        QCOMPARE(summary("s3://b/t", {{"skip_signature", "true"}, {"aws_skip_signature", "false"}}),
                 "picked at random");
        QCOMPARE(
            summary("s3://b/t", {{"metadata_endpoint", "http://a.test"}, {"aws_metadata_endpoint", "http://b.test"}}),
            "the host's identity");
        QCOMPARE(summary("gs://b/t", {{"base_url", "https://a.test"}, {"google_base_url", "https://b.test"}}),
                 "the host's identity at a random host");
        QCOMPARE(summary("gs://b/t", {{"service_account", "/k"},
                                      {"service_account_key", "{}"},
                                      {"timeout", "1s"},
                                      {"google_timeout", "2s"}}),
                 "none that works");
        QCOMPARE(
            summary("az://c/t", {{"account_name", "a"}, {"azure_storage_account_name", "b"}, {"sas_token", "sig=x"}}),
            "SAS at a random host");
        QCOMPARE(summary("az://c/t", {{"use_emulator", "true"}, {"azure_storage_use_emulator", "false"}}),
                 "picked at random at a random host");
    }

    void predictsWhatLancePutOnTheWire()
    {
        for (const auto& item : casesIn("lance-options.json")) {
            const Resolution resolution(inputsOfCase(item));
            for (const auto& [name, sent] : item["sent"].items()) {
                const Connection& connection = resolution.store(*StoreId::parse(name))->connection;
                const std::string what = item["id"].dump() + " store " + name + ": " + summaryOf(connection);
                QVERIFY2(connection.undetermined.empty() != (sent == "random"), what.c_str());
                if (sent != "random") {
                    const std::string endpoint = sent["endpoint"];
                    QVERIFY2(connection.endpoint->reveal() == endpoint ||
                                 connection.endpoint->reveal() == endpoint + '/',
                             what.c_str());
                    QVERIFY2(credentialName(*connection.credential) == sent["credential"].get<std::string>(),
                             what.c_str());
                    QVERIFY2(!sent.contains("identity") || connection.identity == sent["identity"].get<std::string>(),
                             what.c_str());
                    QVERIFY2(!sent.contains("region") || connection.region == sent["region"].get<std::string>(),
                             what.c_str());
                }
            }
        }
    }

    void followsEachEnginesOrderAndEnvironment()
    {
        std::string wrong;
        for (const auto& item : casesIn("connections.json")) {
            const Resolution resolution(inputsOfCase(item));
            const std::string got = summaryOf(resolution.stores().back().connection);
            wrong += got == item["connection"].get<std::string>() ? "" : item["id"].dump() + " gave " + got + '\n';
        }
        QVERIFY2(wrong.empty(), wrong.c_str());
    }

    void explainsEachValueThatLost()
    {
        Inputs inputs = tableAt("s3://lake/t", {"s3://hot/t"});
        inputs.layers = {layerOfMap("a.json", {{"aws_region", "old"}, {"colour", "blue"}}),
                         layerOfMap("b.json", {{"aws_region", "shared"}, {"base_1.aws_region", "own"}})};
        inputs.environment = layerOfMap("env.json", {{"AWS_REGION", "variable"}});
        const Resolution resolution(inputs);
        std::vector<std::string> steps;
        for (const CascadeStep& step : resolution.cascade(resolution.stores()[1], "aws_region")) {
            steps.push_back(step.assignment->value.reveal() + ": " + step.reason);
        }
        QCOMPARE(join(steps, "|"),
                 std::string("own: |shared: base_1.aws_region overrides it.|old: b.json:2 replaces it.|"
                             "variable: base_1.aws_region overrides this variable."));
        QVERIFY(resolution.cascade(resolution.stores()[1], "colour").front().fate == CascadeStep::Fate::NotRead);
    }

    void takesTheEarliestExpiryOfTheWholeMap()
    {
        Inputs inputs = tableAt("s3://lake/t", {"abfss://c@a.dfs.core.windows.net/t"});
        inputs.layers = {layerOfMap("a.json", {{"expires_at_millis", "1900000000000"},
                                               {"base_9.expires_at_millis", "5000"},
                                               {"refresh_offset_millis", "1000"},
                                               {"base_1.sas_token", "se=2026-01-01&sig=x"}})};
        const Resolution resolution(inputs);
        QVERIFY(resolution.expiresAt() == 5000 && resolution.refreshAt() == 4000);
        QVERIFY(resolution.stores()[1].expiresAt == 1'900'000'000'000);
        QVERIFY(resolution.stores()[1].credentialExpiresAt == caseClock);
    }

    void keepsItsLaws()
    {
        QVERIFY(rc::check("a store gets the last layer's shared keys under its own scoped ones", [] {
            const Inputs inputs = drawInputs();
            const Resolution resolution(inputs);
            for (const ResolvedStore& store : resolution.stores()) {
                std::map<std::string, std::string> expected;
                for (const std::optional<BaseId> scope : {std::optional<BaseId>(), store.id.base}) {
                    for (const Layer& layer : inputs.layers) {
                        for (const Entry& entry : layer.document->entries()) {
                            if (const ScopedKey key = splitScope(entry.key); key.base == scope) {
                                expected[std::string(key.name)] = entry.value.reveal();
                            }
                        }
                    }
                }
                RC_ASSERT(overlayOf(resolution, store) == expected);
            }
        }));
        QVERIFY(rc::check("a store's effective map, given alone and in any order, means the same", [] {
            const Resolution resolution(drawInputs());
            for (const ResolvedStore& store : resolution.stores()) {
                const auto values = overlayOf(resolution, store);
                Inputs alone = tableAt(store.uri);
                alone.layers = {layerOfMap("alone.json", {values.rbegin(), values.rend()})};
                alone.environment = resolution.inputs().environment;
                Connection flat = Resolution(alone).stores().front().connection;
                Connection scoped = store.connection;
                std::ranges::sort(flat.undetermined);
                std::ranges::sort(scoped.undetermined);
                RC_ASSERT(summaryOf(flat) == summaryOf(scoped));
            }
        }));
    }

    void editsTheLayersThatHoldAKey()
    {
        Inputs inputs = tableAt("s3://lake/t", {"s3://hot/t"});
        inputs.layers = {layerOfMap("a", {{"region", "1"}, {"base_1.timeout", "1s"}}),
                         layerOfMap("b", {{"region", "2"}})};
        const auto after = [&inputs](const KeyEdit& edit) { return flatText(applyChange(inputs, {{edit}})); };
        QCOMPARE(after(KeyEdit::set("region", "3")), std::string("base_1.timeout=1s@a region=3@b"));
        QCOMPARE(after(KeyEdit::unset("region")), std::string("base_1.timeout=1s@a"));
        QCOMPARE(after(KeyEdit::rename("base_1.timeout", "region")), std::string("region=1s@a"));
        QCOMPARE(after(KeyEdit::set("base_1.x", "4")), std::string("base_1.timeout=1s@a base_1.x=4@a region=2@b"));

        inputs.layers.back().base = 1;
        QCOMPARE(after(KeyEdit::rename("base_1.region", "x")), std::string("base_1.timeout=1s@a region=1@a x=2@a"));
        inputs.layers = {layerOfText("c", "AccountName=a;AccountKey=a2V5")};
        QCOMPARE(after(KeyEdit::set("azure_storage_account_name", "b")),
                 std::string("azure_storage_account_key=a2V5@c azure_storage_account_name=b@edits to c"));
        QCOMPARE(after(KeyEdit::unset("azure_storage_account_key")),
                 std::string("azure_storage_account_name=a@edits to c"));
        inputs.layers.clear();
        QCOMPARE(after(KeyEdit::set("x", "1")), std::string("x=1@edits"));
        QVERIFY(applyChange(inputs, {.properties = {{"absent", std::nullopt}}}).propertyEdits.empty());
    }

    void knowsEnginesAndTheirKeys()
    {
        QVERIFY(Engine::parse("lance").has("scoped-keys") && !Engine::parse("lance@0.38.3").has("scoped-keys"));
        TW_CONTAINS(errorOf([] { Engine::parse("duckdb"); }), "choose lance, spark");
        TW_CONTAINS(errorOf([] { Engine::parse("lance@new"); }), "needs a version");
        const Engine delta = Engine::parse("delta-rs");
        QCOMPARE(findKey({}, Provider::Azure, "AZURE_TIMEOUT")->name, std::string("timeout"));
        QVERIFY(!findKey({}, Provider::Azure, "aws_timeout") && !findKey({}, Provider::S3, "USE_OPENDAL"));
        QVERIFY(!findKey(delta, Provider::S3, "read_timeout") && !findKey(delta, Provider::S3, "aws_iam_role_arn"));
    }

    void readsDurationsAsHumantimeDoes()
    {
        QVERIFY(parseOptionDuration("1m 30s") == 90'000 && parseOptionDuration("45 seconds") == 45'000);
        QVERIFY(parseOptionDuration("1h5ms") == 3'600'005 && parseOptionDuration("0") == 0);
        for (const char* bad : {"", "30", "s", "1m 30", "30S", "-1s", "1..2s"}) {
            QVERIFY2(!parseOptionDuration(bad), bad);
        }
    }

    void tellsSecretsByKeyAndByContent()
    {
        for (const auto& [key, text] : Pairs{{"BASE_1.SECRET_ACCESS_KEY", "x"},
                                             {"aws_secert_access_key", "x"},
                                             {"acount_key", "x"},
                                             {"fs.s3a.secret.key", "x"},
                                             {"fs.azure.account.key.a.dfs.core.windows.net", "x"},
                                             {"headers.X-Custom", "x"},
                                             {"proxy_url", "user:pass@proxy:3128"},
                                             {"endpoint", "https://a/?sv=1&sig=x"},
                                             {"conn", "AccountName=a;AccountKey=x"},
                                             {"service_account", R"({"private_key":"x"})"},
                                             {"token", "${A:-hunter2}"},
                                             {"account_name", "aB3" + std::string(83, 'A') + "=="}}) {
            QVERIFY2(classifyValue(key, text).isSecret(), key.c_str());
        }
        for (const auto& [key, text] : Pairs{{"aws_access_key_id", "x"},
                                             {"fs.s3a.access.key", "x"},
                                             {"aws_sse_kms_key_id", "x"},
                                             {"federated_token_file", "/x"},
                                             {"token", "${TOKEN}"},
                                             {"token", ""},
                                             {"uri", "abfss://c@a.dfs.core.windows.net/t"},
                                             {"headers.content-type", "x"}}) {
            QVERIFY2(!classifyValue(key, text).isSecret(), key.c_str());
        }
        QCOMPARE(redact("GET https://u:p/w@h/c?sv=1&sig=a%2B&se=2 with a bearer token"),
                 std::string("GET https://u:***@h/c?sv=1&sig=***&se=2 with a bearer token"));
    }
};

TW_TEST(ResolutionTest)
#include "tst_resolution.moc"
