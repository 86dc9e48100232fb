// SPDX-License-Identifier: MIT
#include "common/Text.h"
#include "resolve/Cases.h"
#include "rules/Check.h"

using namespace tablewright;
using namespace tablewright::test;
using namespace std::string_literals;

namespace {

Inputs inputsWithFile(const std::string& name, const std::string& text, const std::string& engine = "lance")
{
    Inputs inputs = tableAt("s3://lake/t", {}, engine);
    inputs.layers = {layerOfText(name, text)};
    return inputs;
}

std::string textAfterSafeFixes(const Inputs& inputs)
{
    return repair(inputs, caseClock, Spelling::Keep).inputs.layers.front().document->bytes();
}

std::string cautionsAbout(const Inputs& inputs)
{
    std::string cautions;
    for (const Finding& finding : check(Resolution(inputs), caseClock)) {
        cautions += finding.fix ? finding.fix->caution : "";
    }
    return cautions;
}

std::size_t errorsOf(const Inputs& inputs, StoreId store)
{
    return std::ranges::count_if(check(Resolution(inputs), caseClock), [store](const Finding& finding) {
        return finding.severity == Severity::Error && std::ranges::count(finding.stores, store) > 0;
    });
}

} // namespace

class FixesTest : public QObject {
    Q_OBJECT

private slots:
    void whatCouldDoHarmIsOfferedAndNotApplied()
    {
        Inputs hostToken = inputsWithFile("a.yaml", "aws_access_key_id: a\naws_secret_access_key: b\n", "delta-rs");
        hostToken.environment = layerOfMap("env.json", {{"AWS_SESSION_TOKEN", "c"}});
        const std::pair<Inputs, const char*> cases[] = {
            {inputsWithFile("a.yaml", "aws_endpoint: http://minio:9000\n"), "unencrypted"},
            {inputsWithFile("a.yaml", "aws_endpoint: http://127.example.test\n"), "unencrypted"},
            {inputsWithFile("a.yaml", "aws_endpoint: http://minio:9000\nuse_ssl: 'false'\n"), "unencrypted"},
            {inputsWithFile("a.yaml", "verify: 'false'\n"), "pose as it"},
            {inputsWithFile("a.env", "AWS_ACCESS_KEY_ID=a\nSECRET_KEY=b\n"), "application's own"},
            {inputsWithFile("a.env", "ENDPOINTS=orders,users\n"), "application's own"},
            {inputsWithFile("a.yaml", "secret_key: b\n"), "application's own"},
            {inputsWithFile("a.yaml", "username: a\npassword: b\n"), "application's own"},
            {inputsWithFile("a.conf", "spark.hadoop.fs.s3a.endpoint.region eu\n", "delta-rs"), "Spark reads a.conf"},
            {hostToken, "An empty token"},
        };
        for (const auto& [inputs, caution] : cases) {
            QCOMPARE(textAfterSafeFixes(inputs), inputs.layers.front().document->bytes());
            TW_CONTAINS(cautionsAbout(inputs), caution);
        }
    }

    void anotherLibrarysStorageNamesAreStillTranslated()
    {
        const std::string fixed = textAfterSafeFixes(inputsWithFile(
            "a.yaml", "key: a\nsecret: b\nuse_ssl: 'false'\nclient_kwargs:\n  endpoint_url: http://localhost:9000\n"));
        for (const char* part : {"aws_access_key_id: a", "aws_secret_access_key: b", "allow_http: \"true\""}) {
            TW_CONTAINS(fixed, part);
        }
        QVERIFY2(!contains(fixed, "client_kwargs"), fixed.c_str());
        QCOMPARE(textAfterSafeFixes(inputsWithFile("a.env", "AWS_REGOIN=eu\n")), "aws_region=eu\n"s);
    }

    void aFixThatLeadsToAnErrorIsLeftOutAndTheRestAreMade()
    {
        const Inputs inputs = inputsWithFile("a.yaml", "region_name: eu\nendpoint_override: http://minio:9000\n");
        const Repair repaired = repair(inputs, caseClock, Spelling::Keep);
        QCOMPARE(repaired.inputs.layers.front().document->bytes(),
                 "aws_region: eu\nendpoint_override: http://minio:9000\n"s);
        QCOMPARE(repaired.withheld.size(), 1U);
        TW_CONTAINS(repaired.withheld.begin()->second, "HTTP");
    }

    void aStoreWithoutErrorsGainsNone()
    {
        QVERIFY(rc::check([] {
            const Inputs inputs = drawInputs();
            const Inputs repaired = repair(inputs, caseClock, Spelling::Keep).inputs;
            const Resolution before(inputs);
            for (const ResolvedStore& store : before.stores()) {
                RC_ASSERT(errorsOf(inputs, store.id) > 0 || errorsOf(repaired, store.id) == 0);
            }
        }));
    }

    void whatPastingLeavesInACredentialIsRemoved()
    {
        for (const char* pasted : {"“ab”", "a\\u200bb", "a\\nb", "ab\\u00a0", "'ab'"}) {
            const Inputs inputs =
                inputsWithFile("a.yaml", "aws_secret_access_key: c\naws_access_key_id: \""s + pasted + "\"\n");
            TW_CONTAINS(textAfterSafeFixes(inputs), "aws_access_key_id: \"ab\"\n");
        }
    }
};

TW_TEST(FixesTest)
#include "tst_fixes.moc"
