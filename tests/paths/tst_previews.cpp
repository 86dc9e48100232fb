// SPDX-License-Identifier: MIT
#include "Fixtures.h"
#include "common/Encoding.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "engines/writing/SeededRandom.h"
#include "paths/DeltaPreview.h"
#include "paths/FolderDistribution.h"
#include "paths/LancePreview.h"

#include <QRegularExpression>
#include <nlohmann/json.hpp>

#include <set>

using namespace tablewright;
using namespace tablewright::test;

namespace {

const Properties randomized{{"delta.randomizeFilePrefixes", "true"}};
const Properties mapped{{"delta.columnMapping.mode", "name"}};
const std::vector<Column> byDay{{"day", "date", "col-1"}};

bool matchesWhole(const std::string& text, const std::string& pattern)
{
    const std::string whole = replaceAll(pattern, "UUID", "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
    return QRegularExpression(QRegularExpression::anchoredPattern(QString::fromStdString(whole)))
        .match(QString::fromStdString(text))
        .hasMatch();
}

#define VERIFY_MATCH(text, pattern) QVERIFY2(matchesWhole(text, pattern), (text).c_str())

WritePreview firstPreview(Table table, std::string_view writer, const WriteRequest& request = {})
{
    const Format format = table.format;
    return previewWrite(inputsOf(std::move(table)), Engine::parseWriter(writer, format), request).front();
}

WritePreview previewOfValue(std::string_view writer, const std::string& type, const std::string& value,
                            const std::string& zone = "UTC")
{
    return firstPreview(newDeltaTable({}, {{"p", type}}), writer, {.values = {{"p", value}}, .timeZone = zone});
}

void addCaseRows(std::string_view file)
{
    QTest::addColumn<QByteArray>("text");
    for (const nlohmann::json& each : nlohmann::json::parse(contentOf(dataPath(file)))) {
        QTest::newRow(each["id"].get<std::string>().c_str()) << QByteArray::fromStdString(each.dump());
    }
}

Inputs threeBases()
{
    return inputsOf({.version = 7,
                     .bases = {{1, "media", "s3://blobs/media"},
                               {2, "video", "s3://blobs/media/video/"},
                               {3, "clone", "s3://blobs/clone", true}}});
}

} // namespace

class PreviewsTest : public QObject {
    Q_OBJECT

private slots:
    void lanceCases_data() { addCaseRows("paths/lance-cases.json"); }
    void lanceCases()
    {
        QFETCH(QByteArray, text);
        const auto spec = nlohmann::json::parse(text.toStdString());
        Table table;
        for (const auto& base : spec["bases"]) {
            table.bases.push_back(
                {base["id"], base["name"].is_null() ? std::nullopt : std::optional(base["name"].get<std::string>()),
                 base["path"], base["dataset_root"]});
        }
        std::vector<WritePreview> previews;
        const std::string error = errorOf([&] {
            previews = previewWrite(
                inputsOf(table, spec["dataset"]), Engine::parseWriter(spec["writer"].get<std::string>(), Format::Lance),
                {.count = spec["count"], .targets = spec["targets"].get<std::vector<std::string>>()});
        });
        QCOMPARE(!error.empty(), spec.contains("fails"));
        QCOMPARE(previews.size(), spec.value("uris", nlohmann::json::array()).size());
        for (std::size_t i = 0; i < previews.size(); ++i) {
            VERIFY_MATCH(previews[i].uri, spec["uris"][i]);
        }
    }

    void versionsDiffer_data()
    {
        QTest::addColumn<QString>("whenRandomized");
        QTest::addColumn<QString>("whenMapped");
        const QString hive = "day=2026-01-31/";
        const QString physical = "col-1=2026-01-31/";
        QTest::newRow("spark@3.3.2") << hive << physical;
        QTest::newRow("spark@3.3.3") << "\\w{5}/"
                                     << "\\w{5}/";
        QTest::newRow("spark@4.0") << hive << physical;
        QTest::newRow("spark@4.1.0") << "\\w{5}/"
                                     << "\\w{5}/";
        QTest::newRow("kernel@0.21.0") << ""
                                       << "";
        QTest::newRow("kernel@0.22.1") << hive << "\\w{2}/";
        QTest::newRow("kernel@0.23") << "\\w{5}/"
                                     << "\\w{5}/";
        QTest::newRow("delta-rs@1.6.1") << hive << "[0-9a-f]{2}/";
    }
    void versionsDiffer()
    {
        QFETCH(QString, whenRandomized);
        QFETCH(QString, whenMapped);
        for (auto [properties, pattern] : {std::pair{randomized, whenRandomized}, {mapped, whenMapped}}) {
            properties["delta.randomPrefixLength"] = "5";
            const WritePreview preview = firstPreview(newDeltaTable(properties, byDay), QTest::currentDataTag());
            QVERIFY(preview.hasPath());
            VERIFY_MATCH(preview.directory, pattern.toStdString());
        }
    }

    void timestampsFollowSparksZone()
    {
        const auto folder = [](const char* zone) {
            return previewOfValue("spark", "timestamp", "2024-01-01T00:30:00.5Z", zone).directory;
        };
        QCOMPARE(folder("America/Los_Angeles"), "p=2023-12-31 16%3A30%3A00.5/");
        QCOMPARE(folder("+05:30"), "p=2024-01-01 06%3A00%3A00.5/");
        TW_CONTAINS(errorOf([&] { folder("Mars/Olympus"); }), "no known time zone");

        const WritePreview old = previewOfValue("spark@3.2.1", "timestamp", "2024-06-15 14:00+02:00", "UTC-1");
        QCOMPARE(*old.partitionValues[0].second, "2024-06-15 11:00:00");
        TW_CONTAINS(old.warnings[0], "local time");
    }

    void numbersAreSpelledAsEachWriterDoes()
    {
        QCOMPARE(previewOfValue("kernel", "double", "0.001").directory, "p=0.001/");
        QCOMPARE(previewOfValue("kernel", "double", "9999999").directory, "p=9999999.0/");
        QCOMPARE(previewOfValue("kernel", "double", "-0").directory, "p=-0.0/");
        QCOMPARE(previewOfValue("kernel", "float", "16777217").directory, "p=1.6777216E7/");
        QCOMPARE(previewOfValue("delta-rs", "double", "1.25e-7").directory, "p=0.000000125/");
        QCOMPARE(previewOfValue("spark", "decimal(38,18)", "0E-18").directory, "p=0.000000000000000000/");
        QCOMPARE(previewOfValue("spark", "decimal(5,2)", "-.5").directory, "p=-0.50/");
        QCOMPARE(previewOfValue("delta-rs@1.6.6", "decimal(10,5)", "-0.00005").directory, "p=0.000-5/");
    }

    void valuesThatDoNotFitAreRefused()
    {
        for (const auto& [type, value] :
             std::vector<std::pair<std::string, std::string>>{{"byte", "128"},
                                                              {"integer", "1.5"},
                                                              {"boolean", "yes"},
                                                              {"date", "2026-02-30"},
                                                              {"double", "1,5"},
                                                              {"decimal(4,2)", "100"},
                                                              {"decimal(4,2)", "0.001"},
                                                              {"decimal(4,2)", "1e30000"},
                                                              {"timestamp", "2026-01-31 25:00"},
                                                              {"string", "\xff"}}) {
            TW_CONTAINS(errorOf([&, type = type, value = value] { previewOfValue("spark", type, value); }),
                        "is no " + type + " value");
        }
        TW_CONTAINS(errorOf([] {
                        firstPreview(newDeltaTable({}, byDay), "spark", {.values = {{"dya", "1"}}});
                    }),
                    "the table has day");
        TW_CONTAINS(errorOf([] { Engine::parseWriter("lance", Format::Delta); }), "spark, kernel or delta-rs");
        TW_CONTAINS(errorOf([] { Engine::parseWriter("spark@new", Format::Delta); }), "no version");
    }

    void hazardsAreNamed()
    {
        QVERIFY(previewOfValue("spark", "string", "plain").warnings.empty());
        TW_CONTAINS(previewOfValue("spark", "string", "a b").warnings.at(0), "delta-rs spells this folder differently");
        TW_CONTAINS(previewOfValue("kernel", "string", std::string(254, 'x')).warnings.at(0), "256 bytes");
        QVERIFY(previewOfValue("kernel", "string", std::string(253, 'x')).warnings.empty());
        QVERIFY(previewOfValue("spark", "string", std::string("a\0b", 3)).error);
        QCOMPARE(previewOfValue("kernel", "string", std::string("a\0b", 3)).directory, "p=a%00b/");
        QVERIFY(previewOfValue("kernel", "binary", "\xff").error);
    }

    void anAbsurdPrefixIsNeverBuilt()
    {
        Properties properties = randomized;
        properties["delta.randomPrefixLength"] = "99999999999";
        TW_CONTAINS(firstPreview(newDeltaTable(properties), "kernel").error.value_or(""), "99,999,999,999 characters");
        TW_CONTAINS(firstPreview(newDeltaTable(properties), "spark").error.value_or(""), "2147483647");
        properties["delta.randomPrefixLength"] = "1000";
        QCOMPARE(firstPreview(newDeltaTable(properties), "spark").directory.size(), 1001U);
    }

    void featuresCanShutAWriterOut()
    {
        Table table = storedDeltaTable({});
        table.protocol = {3, 7, {"v2Checkpoint"}, {"v2Checkpoint"}};
        TW_CONTAINS(firstPreview(table, "delta-rs@1.5.0").error.value_or(""), "v2Checkpoint");
        table.protocol = {1, 7, {}, {"domainMetadata", "rowTracking"}};
        TW_CONTAINS(firstPreview(table, "delta-rs").error.value_or(""), "rowTracking");
        QVERIFY(firstPreview(table, "kernel").hasPath());
        table.protocol = {1, 3};
        TW_CONTAINS(firstPreview(table, "kernel").error.value_or(""), "checkConstraints");
    }

    void otherKindsOfFile()
    {
        const WriteRequest vector{.kind = FileKind::DeletionVector};
        const WritePreview prefixed = firstPreview(newDeltaTable(randomized, byDay), "spark@4.0.1", vector);
        VERIFY_MATCH(prefixed.addPath, "\\w{2}/deletion_vector_UUID\\.bin");
        QCOMPARE(prefixed.descriptor.substr(0, prefixed.descriptor.size() - 20) + '/', prefixed.directory);
        TW_CONTAINS(prefixed.warnings.at(0), "delta.enableDeletionVectors is not set");
        QCOMPARE(firstPreview(newDeltaTable(mapped, byDay), "spark", vector).directory, "");
        QCOMPARE(firstPreview(newDeltaTable(randomized, byDay), "kernel", vector).directory, "");
        const WritePreview none = firstPreview(newDeltaTable({}), "delta-rs", vector);
        QVERIFY(!none.hasPath() && !none.error);

        const WriteRequest changes{.kind = FileKind::ChangeData};
        VERIFY_MATCH(firstPreview(newDeltaTable({}), "spark", changes).addPath, "_change_data/cdc-00000-UUID\\.c000.*");
        VERIFY_MATCH(firstPreview(newDeltaTable(mapped), "delta-rs", changes).directory, "_change_data/[0-9a-f]{2}/");

        // The example of the Z85 specification, twice.
        const Uuid uuid{
            {0x86, 0x4f, 0xd2, 0x6f, 0xb5, 0x59, 0xf7, 0x5b, 0x86, 0x4f, 0xd2, 0x6f, 0xb5, 0x59, 0xf7, 0x5b}};
        QCOMPARE(uuid.z85(), "HelloWorldHelloWorld");
    }

    void samplesComeFromTheTable()
    {
        QCOMPARE(sampleValue(byDay[0], {{"col-1", "2020-05-06"}}), "2020-05-06");
        QCOMPARE(sampleValue({"p", "decimal(10,2)"}, {{"p", "-1.-23"}}), "7");
        QCOMPARE(firstPreview(newDeltaTable({}, byDay), "spark", {.sample = {{"day", "2020-05-06"}}}).directory,
                 "day=2020-05-06/");
    }

    void theSpreadCountsTheSameFilesAsThePreview()
    {
        QCOMPARE(SeededRandom(0, "").next(), 0xe220a8397b1dcdafU); // SplitMix64's published first value.
        const Inputs inputs = inputsOf(newDeltaTable(randomized, byDay));
        const WriteRequest request{.count = 500, .seed = 9};
        std::set<std::string> folders;
        for (const WritePreview& preview : previewWrite(inputs, *Engine::named("kernel"), request)) {
            folders.insert(preview.directory);
        }
        const FolderDistribution spread = simulateDistribution(inputs, *Engine::named("kernel"), request);
        QCOMPARE(spread.foldersUsed, folders.size());
        QCOMPARE(spread.possible, "3,844");
        QCOMPARE(spread.buckets.size(), 62U);
        QCOMPARE(simulateDistribution(inputs, *Engine::named("delta-rs"), request).summary(),
                 "500 files in one folder");
        QCOMPARE(simulateDistribution(inputsOf(newDeltaTable(mapped)), *Engine::named("delta-rs"), request).possible,
                 "256");
    }

    void consequencesNameEachWriter()
    {
        Inputs inputs = inputsOf(storedDeltaTable({}, byDay));
        inputs.propertyEdits["team"] = "billing";
        QVERIFY(describeLayoutChange(inputs, Engine::all(Engine::Role::Writer, Format::Delta)).empty());
        inputs.propertyEdits["delta.randomizeFilePrefixes"] = "TRUE";
        const std::string text =
            join(describeLayoutChange(inputs, Engine::all(Engine::Role::Writer, Format::Delta)), " ");
        TW_CONTAINS(text, "Delta-Spark moves to random prefixes");
        TW_CONTAINS(text, "keyed on day=…");
        TW_CONTAINS(text, "Delta kernel and delta-rs keep");
    }

    void lanceCompanionsStayInThePrimaryStore()
    {
        const Inputs inputs = threeBases();
        const WritePreview data = previewWrite(inputs, *Engine::named("lance"), {.targets = {"3"}}).front();
        std::map<std::string_view, std::string> places;
        for (const CompanionFile& file : companionFiles(inputs, data, 0)) {
            places[file.kind] = joinPath(storeRoot(inputs, file.store), file.path);
        }
        QCOMPARE(places["manifest"], "s3://lake/t/_versions/18446744073709551607.manifest");
        VERIFY_MATCH(places["transaction"], "s3://lake/t/_transactions/7-UUID\\.txn");
        VERIFY_MATCH(places["compaction"], "s3://lake/t/data/[01]{24}[0-9a-f]{26}\\.lance");
        VERIFY_MATCH(places["blob"], "s3://blobs/clone/data/" + data.file.substr(0, 50) + "/[01]{32}\\.blob");

        QVERIFY(firstPreview({.branch = "team/exp"}, "lance").uri.starts_with("s3://lake/t/tree/team/exp/data/"));
        QVERIFY(firstPreview({}, "lance@0.38.3", {.targets = {"primary"}}).error);
    }

    void aBlobBelongsToTheLongestPlainBase()
    {
        const BlobHome home = locateBlob(threeBases(), "s3://blobs/media/video/a/b.mp4");
        QCOMPARE(home.store, StoreId{2});
        QCOMPARE(home.relativePath, "a/b.mp4");
        QCOMPARE(locateBlob(threeBases(), "s3://blobs/media/videos/b.mp4").store, StoreId{1});
        QVERIFY(!locateBlob(threeBases(), "gs://blobs/media/b.mp4").store);
        TW_CONTAINS(locateBlob(threeBases(), "s3://blobs/clone/b.mp4").reason, "a dataset root does not count");
    }
};

TW_TEST(PreviewsTest)
#include "tst_previews.moc"
