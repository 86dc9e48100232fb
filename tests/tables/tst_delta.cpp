// SPDX-License-Identifier: MIT
#include "Reading.h"
#include "storage/Worker.h"
#include "tables/delta/LogIndex.h"

#include <nlohmann/json.hpp>
#include <rapidcheck.h>

#include <set>

using namespace tablewright;
using namespace tablewright::test;
using delta::logPath;

namespace {

const std::string protocolLine = std::string(R"({"protocol":{"minReaderVersion":1,"minWriterVersion":2}})") + '\n';

std::string metadataLine(const Properties& configuration, const std::string& schema = R"({"fields":[]})")
{
    return nlohmann::json{{"metaData", {{"schemaString", schema}, {"configuration", configuration}}}}.dump() + '\n';
}

std::string fileLine(const std::string& kind, const std::string& path)
{
    return nlohmann::json{{kind, {{"path", path}}}}.dump() + '\n';
}

struct MadeLog : Scratch {
    explicit MadeLog(const std::vector<std::string>& commits)
    {
        for (std::size_t version = 0; version < commits.size(); ++version) {
            write(logPath(version, "json"), commits[version]);
        }
    }
};

std::multiset<std::string> livePaths(const TableSource& source)
{
    std::multiset<std::string> paths;
    Progress progress;
    source.forEachLiveFile([&](std::string_view path) { paths.emplace(path); }, progress);
    return paths;
}

PartitionValues sampleOf(const std::string& path, const Revision& revision = {})
{
    Progress progress;
    return opened(path, revision)->samplePartition(progress);
}

} // namespace

class DeltaTest : public QObject {
    Q_OBJECT

    const std::string m_first = protocolLine + metadataLine({{"a", "1"}, {"b", "1"}}) + fileLine("add", "f0");

private slots:
    void agreesWithDeltalake()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        const auto all = nlohmann::json::parse(contentOf(dataPath("delta/expected.json")));
        QVERIFY(all.size() >= 10);
        for (const auto& [name, expected] : all.items()) {
            const auto source =
                opened(name == "demo" ? sourcePath("resources/demo/orders") : dataPath("delta/" + name));
            const Table& table = *source->table();
            const nlohmann::json read{{"version", table.version},
                                      {"properties", table.properties},
                                      {"columns", columnNames(table)},
                                      {"partition_columns", table.partitionColumns},
                                      {"live_files", censusOf(*source).at({}).files},
                                      {"protocol",
                                       {{"min_reader_version", table.protocol.minReaderVersion},
                                        {"min_writer_version", table.protocol.minWriterVersion},
                                        {"reader_features", table.protocol.readerFeatures},
                                        {"writer_features", table.protocol.writerFeatures}}}};
            for (const auto& [field, value] : read.items()) {
                QCOMPARE(name + value.dump(), name + expected.value(field, value).dump());
            }
            QCOMPARE(table.warnings.empty(), name != "misconfigured");
        }
    }

    void readsEveryShapeOfCheckpoint()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        for (const std::string shape : {"multi-part", "v2-json", "v2-parquet", "v2-classic-name", "large"}) {
            const std::string path = dataPath("checkpoints/" + shape);
            const auto source = opened(path + "/_delta_log");
            QCOMPARE(source->table()->properties.at("team"), "données");
            QCOMPARE(join(source->table()->protocol.readerFeatures, " "), "deletionVectors v2Checkpoint");
            QCOMPARE(join(source->table()->partitionColumns, " "), "day region");
            const auto live = livePaths(*source);
            QCOMPARE(live.size(), shape == "large" ? 20000U : 4U);
            QVERIFY(live.count("f0") == 0 && live.count("f1") == 1 && live.count("f2") == 1 && live.count("f-1") == 1);
            QVERIFY(livePaths(*opened(path, {.version = 5})).contains("f0"));
            const PartitionValues values{{"day", "mon"}, {"region", std::nullopt}};
            QVERIFY(sampleOf(path) == values && sampleOf(path, {.version = 5}) == values);
        }
    }

    void worksWithoutTheWorkerWhileTheCommitsExist()
    {
        const QByteArray worker = qgetenv("TABLEWRIGHT_IO");
        const auto restore = qScopeGuard([&] { qputenv("TABLEWRIGHT_IO", worker); });
        qputenv("TABLEWRIGHT_IO", "/nonexistent");
        for (const std::string& path : {std::string(":/demo/orders"), sourcePath("resources/demo/orders")}) {
            QCOMPARE(livePaths(*opened(path)).size(), 366U);
            QCOMPARE(warningsOf(path), "");
        }
        TW_CONTAINS(refusalOf(dataPath("delta/checkpoint-only-properties")),
                    "checkpoint.parquet: reading this needs the worker");
    }

    void theConfigurationNeedsNoSidecar()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        const TableCopy copy("checkpoints/v2-parquet");
        copy.remove("_delta_log/_sidecars/b.parquet");
        QCOMPARE(opened(copy.path())->table()->version, 6U);
        TW_CONTAINS(refusalOf(copy.path()), "_sidecars/b.parquet: ");
    }

    void goesPastADamagedCheckpointOnlyIfItCan()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        const TableCopy copy("../../resources/demo/orders");
        copy.cutInHalf(logPath(9, "checkpoint.parquet"));
        QCOMPARE(livePaths(*opened(copy.path())).size(), 366U);
        TW_CONTAINS(warningsOf(copy.path()), "checkpoint of version 9 is damaged");
        copy.remove(logPath(0, "json"));
        TW_CONTAINS(refusalOf(copy.path()), "09.checkpoint.parquet: cannot be read as Parquet");

        const TableCopy parts("checkpoints/multi-part");
        parts.remove(logPath(5, "checkpoint.0000000002.0000000002.parquet"));
        TW_CONTAINS(refusalOf(parts.path()), "lacks _delta_log/00000000000000000005.checkpoint.0000000002.");
    }

    void aCompactionStandsInForMissingCommits()
    {
        const TableCopy copy("delta/log-compaction");
        const auto whole = opened(dataPath("delta/log-compaction"));
        copy.remove(logPath(2, "json"));
        QVERIFY(livePaths(*opened(copy.path())) == livePaths(*whole));
        QVERIFY(opened(copy.path())->table()->properties == whole->table()->properties);
        TW_CONTAINS(refusalOf(copy.path(), {.version = 3}), "02.json: is missing and no checkpoint covers it");
    }

    void theNewestMetadataReplacesTheRest()
    {
        const MadeLog log({m_first, metadataLine({{"a", "2"}}), R"({"future":{"metaData":{}},"add":null})"});
        QVERIFY(opened(log.path())->table()->properties == Properties({{"a", "2"}}));
        QCOMPARE(opened(log.path(), {.version = 0})->table()->properties.size(), 2U);
        TW_CONTAINS(refusalOf(log.path(), {.version = 3}), "has no version 3; the newest is 2");
        TW_CONTAINS(refusalOf(log.path(), {.tag = "x"}), "no tags or branches");
    }

    void onlyTheChecksumOfTheSameVersionIsAShortCut()
    {
        const MadeLog log({"not read\n", fileLine("add", "f1")});
        const std::string checksum = replaceAll(protocolLine, "}\n", ",") +
                                     replaceAll(metadataLine({{"a", "crc"}}), "metaData", "metadata").substr(1);
        log.write(logPath(1, "crc"), checksum);
        QCOMPARE(opened(log.path())->table()->properties.at("a"), "crc");
        log.write(logPath(0, "json"), m_first);
        log.write(logPath(2, "json"), fileLine("add", "f2"));
        QCOMPARE(opened(log.path())->table()->properties.at("a"), "1");
        log.write(logPath(2, "crc"), checksum.substr(0, 30));
        TW_CONTAINS(warningsOf(log.path()), "checksum is damaged");
    }

    void namesTheFileAndLineOfDamage()
    {
        const std::vector<std::pair<std::string, std::string>> cases{
            {metadataLine({}) + fileLine("add", "f1").substr(0, 12),
             "1.json:2: the file ends in a line that is not complete JSON"},
            {"\n[]\n", "1.json:2: the line is not a JSON object"},
            {R"({"add":{"size":1}})", "1.json:1: the add action has no path"},
            {R"({"protocol":{}})", "1.json:1: the protocol action has no minReaderVersion"},
            {R"({"metaData":{}})", "1.json:1: the metaData action has no schemaString"},
            {std::string(5000, '[') + std::string(5000, ']'), "1.json:1: the line is nested too deeply"}};
        for (const auto& [commit, cause] : cases) {
            TW_CONTAINS(refusalOf(MadeLog({m_first, commit}).path()), cause);
        }
        TW_CONTAINS(refusalOf(MadeLog({protocolLine}).path()), "the log has no metaData action");
    }

    void warnsOfWhatReadersWouldRefuse()
    {
        const auto needing = [](const std::string& feature) {
            return nlohmann::json{
                {"protocol", {{"minReaderVersion", 3}, {"minWriterVersion", 7}, {"readerFeatures", {feature}}}}}
                .dump();
        };
        const std::vector<std::pair<std::string, std::string>> cases{
            {"", "1.json is empty"},
            {"\xEF\xBB\xBF" + fileLine("add", "f1"), "byte order mark"},
            {needing("future"), "unknown reader feature future"},
            {needing("catalogManaged"), "the catalog may know a later one"},
            {metadataLine({}, "{"), "is not a schema"},
            {metadataLine({{"delta.randomPrefixLength", "-3"}}), "delta.randomPrefixLength"}};
        for (const auto& [commit, warning] : cases) {
            TW_CONTAINS(warningsOf(MadeLog({m_first, commit}).path()), warning);
        }
        const MadeLog log(
            {replaceAll(m_first, "\n", "\r\n"), R"({"commitInfo":{"n":123456789012345678901234567890}})"});
        QCOMPARE(warningsOf(log.path()), "");
        log.write("_delta_log/_last_checkpoint", R"({"version":1})");
        TW_CONTAINS(warningsOf(log.path()), "_last_checkpoint names version 1");
    }

    void replayingBackwardsEqualsApplyingForwards()
    {
        using Change = std::pair<bool, int>;
        const auto change = rc::gen::pair(rc::gen::arbitrary<bool>(), rc::gen::inRange(0, 8));
        QVERIFY(rc::check([&] {
            const auto commit = rc::gen::container<std::vector<Change>>(change);
            std::vector<std::string> commits{m_first};
            std::multiset<std::string> live{"f0"};
            for (const auto& changes :
                 *rc::gen::scale(0.08, rc::gen::container<std::vector<std::vector<Change>>>(commit))) {
                commits.emplace_back();
                for (const auto& [adds, number] : changes) {
                    const std::string path = 'f' + std::to_string(number);
                    commits.back() += fileLine(adds ? "add" : "remove", path);
                    live.erase(path);
                    if (adds) {
                        live.insert(path);
                    }
                }
            }
            RC_ASSERT(livePaths(*opened(MadeLog(commits).path())) == live);
        }));
    }
};

TW_TEST(DeltaTest)
#include "tst_delta.moc"
