// SPDX-License-Identifier: MIT
#include "support/Test.h"

#include "catalog/Secrecy.h"
#include "common/Encoding.h"
#include "common/Text.h"
#include "options/Document.h"

using namespace tablewright;
using namespace tablewright::test;
using namespace std::string_literals;

namespace {

/// All that can be shown of a document without revealing its secrets.
std::string shownText(const std::string& name, const std::string& text)
{
    const DocumentPtr document = Document::parse(name, text);
    Masker masker;
    std::string shown;
    for (const Entry& entry : document->entries()) {
        shown += entry.key + '=' + masker.show(entry.value) + '|';
    }
    for (const Problem& problem : document->problems()) {
        shown += std::to_string(problem.line) + ": " + problem.key + problem.message + '|';
    }
    return shown;
}

} // namespace

class SecrecyTest : public QObject {
    Q_OBJECT

private slots:
    void aNameSaysSecretWhateverFollowsIt()
    {
        for (const char* key : {"AWS_SECRET_ACCESS_KEY_DMS", "AZURE_STORAGE_KEY_PROD", "SECRET_KEY_PROFILE", "dbPwd",
                                "AZURE_STORAGE_ACCESS_KEY_2", "VAULT_SECRET_ID", "fs.s3a.secret.key", "GITHUB_PAT"}) {
            QVERIFY2(classifyValue(key, "x").isSecret(), key);
        }
        for (const char* key : {"AWS_ACCESS_KEY_ID_PROD", "fs.s3a.access.key", "token_file", "secretFile", "tokenfile",
                                "token_timeout_ms", "KMS_KEY_ID", "fs.azure.account.auth.type.acme", "tokenizer"}) {
            QVERIFY2(!classifyValue(key, "x").isSecret(), key);
        }
    }

    void aSecretInsideAValueMasksTheValue()
    {
        for (const std::string& text : {
                 R"({"aws_secret_access_key": "x"})"s,
                 R"({\"secret\":\"x\"})"s,
                 "{'account_key': 'x'}"s,
                 "[default]\naws_secret_access_key = x\n"s,
                 "region: eu\nsecret: x\n"s,
                 "--conf spark.hadoop.fs.s3a.secret.key=x pyspark-shell"s,
                 "-Dfs.azure.account.key.acme.dfs.core.windows.net=x"s,
                 "spark.hadoop.fs.s3a.secret.key x"s,
                 "<name>fs.s3a.secret.key</name><value>x</value>"s,
                 "run --password x"s,
                 "Server=db;Uid=etl;Pwd=x;"s,
                 "http://etl@corp.example.test:x@proxy.example.test:3128"s,
                 "sv%3D2022%26sig%3Dx"s,
                 base64Encode(R"({"type": "service_account", "private_key": "x"})"),
             }) {
            QVERIFY2(classifyValue("extra", text).isSecret(), text.c_str());
        }
        for (const char* text :
             {R"({"team": "search", "primary_key": "id"})", "s3://lake/sort_key=1/t", "/var/run/secrets/token",
              "https://token.example.test:443/a", "nightly token job", "arn:aws:secretsmanager:eu-west-1:1:secret:a",
              "--conf fs.s3a.secret.key=${SECRET}", "{{ lake_secret }}", "--conf spark.hadoop.fs.s3a.access.key=id"}) {
            QVERIFY2(!classifyValue("extra", text).isSecret(), text);
        }
    }

    void redactingKeepsTheRestOfAMessage()
    {
        QCOMPARE(redact(R"({"aws_secret_access_key": "a b"}: cannot be read)"),
                 R"({"aws_secret_access_key": "***"}: cannot be read)"s);
        QCOMPARE(redact("https://h/c?sv=1&sig=abc&sp=r"), "https://h/c?sv=1&sig=***&sp=r"s);
        for (const char* message : {"secret.yaml:3: invalid YAML", "--set-env aws_session_token: there is none",
                                    "my_secrets:12: expected KEY=VALUE"}) {
            QCOMPARE(redact(message), std::string(message));
        }
    }

    void aKubernetesSecretShowsOnlyWhatIsKnownToBeHarmless()
    {
        QCOMPARE(shownText("a.yaml", "apiVersion: v1\nkind: Secret\nstringData:\n  AWS_REGION: eu\n  blob: x\n"),
                 "AWS_REGION=eu|blob=secret A|"s);
    }

    void noPieceOfASecretBecomesAKey()
    {
        const std::pair<const char*, const char*> cases[] = {
            {"credentials", "[default]\naws_session_token = first\n  HIDDEN0half==\n"},
            {"credentials", "[default]\naws_session_token = first\nHIDDEN0half==\n"},
            {"a.env", "AWS_SESSION_TOKEN=first\nHIDDEN0ha/lf=\n"},
            {"a.env", "A=1\nHIDDEN0half0of0a0long0token0that0was0wrapped=\n"},
            {"a.properties", "key=-----BEGIN PRIVATE KEY-----\nHIDDEN0line0of0a0key0that0was0pasted0here\nHIDDEN1\n"
                             "-----END PRIVATE KEY-----\n"},
            {"a.yaml", "storage_options: {a: b, aws_secret_access_key:HIDDEN}\n"},
        };
        for (const auto& [name, text] : cases) {
            const std::string shown = shownText(name, text);
            QVERIFY2(!contains(shown, "HIDDEN") && contains(shown, ": "), shown.c_str());
        }
        QCOMPARE(shownText("a.env", "AWS_SECRET_ACCESS_KEY=x\nS3_ENDPOINT=\nAWS_SESSION_TOKEN=\n"),
                 "AWS_SECRET_ACCESS_KEY=secret A|S3_ENDPOINT=|AWS_SESSION_TOKEN=|"s);
    }
};

TW_TEST(SecrecyTest)
#include "tst_secrecy.moc"
