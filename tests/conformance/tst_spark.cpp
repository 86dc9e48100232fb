// SPDX-License-Identifier: MIT
// Holds the model of Spark and Hadoop to the first request that real ones sent for each generated file.
#include "../resolve/Cases.h"
#include "common/Text.h"
#include "engines/hadoop/S3aAddress.h"
#include "rules/Check.h"

#include <QDir>

using namespace tablewright;
using namespace tablewright::test;

namespace {

Inputs inputsOfSparkRecord(const std::string& engine, const nlohmann::json& item)
{
    Inputs inputs = tableAt(item["uri"], {}, engine);
    inputs.layers = {layerOfText("spark-defaults.conf", item["conf"])};
    nlohmann::json variables = item["env"];
    variables["HOME"] = "/home/spark"; // An environment that is given, even where it holds nothing of note.
    inputs.environment = layerOfText("env.json", variables.dump());
    return inputs;
}

/// The scheme and host of an S3 request; nothing where the SDK picks one of Amazon's own.
std::optional<std::string> predictedS3Address(const Resolution& resolution)
{
    const HadoopSettings settings(resolution.stores().front(), resolution.reader(), resolution.variables());
    const S3aAddress address = S3aAddress::of(settings);
    const Uri endpoint = Uri::parse(address.endpoint.value_or("https://s3.amazonaws.com"));
    if (endpoint.host == "s3.amazonaws.com") {
        return std::nullopt;
    }
    return endpoint.scheme + "://" + (address.bucketInHost ? settings.uri.host + '.' : "") + endpoint.host;
}

} // namespace

class SparkRecordsTest : public QObject {
    Q_OBJECT

private slots:
    void agrees_data()
    {
        QTest::addColumn<QString>("engine");
        QTest::addColumn<QByteArray>("text");
        const QDir folder(
            qEnvironmentVariable("TW_SPARK_RECORDS", QString::fromStdString(dataPath("conformance/spark"))));
        for (const QFileInfo& file : folder.entryInfoList({"*.json"})) {
            const auto record = nlohmann::json::parse(contentOf(file.filePath().toStdString()));
            const std::string engine = record["engine"];
            for (const auto& item : record["cases"]) {
                QTest::newRow((engine + " seed " + item["seed"].dump()).c_str())
                    << QString::fromStdString(engine) << QByteArray::fromStdString(item.dump());
            }
        }
    }

    void agrees()
    {
        QFETCH(QString, engine);
        QFETCH(QByteArray, text);
        const auto item = nlohmann::json::parse(text.toStdString());
        const Resolution resolution(inputsOfSparkRecord(engine.toStdString(), item));
        const std::vector<Finding> findings = check(resolution, caseClock);
        const Connection& connection = resolution.stores().front().connection;
        const auto has = [&findings](std::string_view rule) {
            return std::ranges::count(findings, rule, &Finding::rule) > 0;
        };
        const bool hasError = countFindings(findings, Severity::Error) > 0;
        const bool isLoud = hasError || countFindings(findings, Severity::Warning) > 0;
        // Text that was meant otherwise is reported as such, and what it then leads to is not worked out.
        const bool isGarbled = has("hadoop-look-up") || has("stray-text");

        if (item.contains("refused")) {
            QVERIFY2(hasError || isGarbled || has("hadoop-scheme") || has("hadoop-region") ||
                         has("hadoop-missing-credential"),
                     "a missed failure");
            return;
        }
        const nlohmann::json& sent = item["sent"];
        // The recorder names a role after the key that assumed it, and its token services accept any secret.
        const std::string conf = item["conf"];
        const bool assumesRole = sent.value("token", "") == "role" ||
                                 (sent["credential"] == "ambient" && connection.credential == Credential::AssumedRole);
        const bool asksWithEmptyValue = contains(conf, " OAuth\n") && contains(conf, " \n") && !connection.credential;
        const bool isWrongSigner = sent.contains("region") ? sent.value("signer", "") != sent.value("identity", "")
                                                           : sent.contains("identity") && !sent.contains("signer");
        const bool isDamaged = asksWithEmptyValue || (assumesRole ? has("hadoop-mixed-credential") : isWrongSigner);
        const bool mixesTokens = sent.contains("signer") && sent.contains("token") &&
                                 sent["token"].get<std::string>().back() != sent["signer"].get<std::string>().back();
        if (isDamaged) {
            QVERIFY2(isLoud, "a missed wrong secret");
        } else if (!mixesTokens) {
            QVERIFY2(!hasError, ("a false alarm: " + (hasError ? findings.front().message : "")).c_str());
        }
        if (contains(toLower(conf), "logstore." + Uri::parse(item["uri"].get<std::string>()).scheme + '.')) {
            QCOMPARE(has("spark-log-store"), item["log_store"] != "io.delta.storage.LocalLogStore");
        }
        if (isGarbled || asksWithEmptyValue) {
            return;
        }

        QVERIFY(connection.credential);
        const std::string credential = sent["credential"];
        QCOMPARE(std::string(credentialName(*connection.credential)), assumesRole ? "assumed-role" : credential);
        if (sent.contains("identity") && !assumesRole) {
            QCOMPARE(connection.identity.value_or(""), sent["identity"].get<std::string>());
        }
        if (resolution.stores().front().provider != Provider::S3) {
            return;
        }
        if (connection.region && sent.contains("region")) {
            QCOMPARE(*connection.region, sent["region"].get<std::string>());
        }
        const std::string address = sent["address"];
        const std::optional<std::string> predicted = predictedS3Address(resolution);
        QCOMPARE(predicted.value_or("amazonaws.com"), predicted ? address : address.substr(address.size() - 13));
        if (credential == "key-pair" && !assumesRole) {
            const Assignment* token = resolution.stores().front().inForce("fs.s3a.session.token");
            QCOMPARE(std::ranges::count(connection.credentialParts, token) > 0, sent.contains("token"));
        }
    }
};

TW_TEST(SparkRecordsTest)
#include "tst_spark.moc"
