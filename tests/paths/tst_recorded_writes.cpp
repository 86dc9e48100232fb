// SPDX-License-Identifier: MIT
// Holds the previews to where real writers put their files. scripts/conformance makes the records.
#include "Fixtures.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "paths/LancePreview.h"

#include <QRegularExpression>
#include <nlohmann/json.hpp>

using namespace tablewright;
using namespace tablewright::test;

namespace {

/// A row for each case and writer.
void addRecordedWrites(std::string_view file)
{
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("writer");
    for (nlohmann::json item : nlohmann::json::parse(contentOf(dataPath(file)))) {
        const nlohmann::json outcomes = item["outcomes"];
        item.erase("outcomes");
        for (const nlohmann::json& outcome : outcomes) {
            item["outcome"] = outcome;
            for (const std::string writer : outcome["writers"]) {
                QTest::newRow((item["id"].get<std::string>() + ' ' + writer).c_str())
                    << QByteArray::fromStdString(item.dump()) << QString::fromStdString(writer);
            }
        }
    }
}

/// As the record has it: UUID for the random name, and a question mark for each character of a prefix.
std::string generalisedPath(const std::string& path)
{
    static const QRegularExpression uuid("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}(?![^/]*/)");
    static const QRegularExpression prefix("^(?:_change_data/)?([0-9A-Za-z]+)/");
    QString text = QString::fromStdString(path).replace(uuid, "UUID");
    const QRegularExpressionMatch match = prefix.match(text);
    if (match.hasMatch()) {
        text.replace(match.capturedStart(1), match.capturedLength(1), QString(match.capturedLength(1), '?'));
    }
    return text.toStdString();
}

/// The recorder lists just the features that a case needs, unless the case names a protocol.
Table recordedDeltaTable(const nlohmann::json& item)
{
    std::vector<Column> columns;
    for (const auto& column : item["columns"]) {
        columns.push_back({column["name"], column["type"], column.value("physical_name", "")});
    }
    Table table = storedDeltaTable(item.value("properties", Properties()), columns);
    Protocol& protocol = table.protocol;
    if (item.contains("protocol")) {
        protocol = {item["protocol"][0], item["protocol"][1]};
        return table;
    }
    const auto list = [&protocol](bool isNeeded, const std::string& feature) {
        if (isNeeded) {
            protocol.minWriterVersion = 7;
            protocol.writerFeatures.push_back(feature);
        }
        if (isNeeded && feature != "changeDataFeed") {
            protocol.minReaderVersion = 3;
            protocol.readerFeatures.push_back(feature);
        }
    };
    const auto mode = table.properties.find("delta.columnMapping.mode");
    list(table.properties.contains("delta.enableChangeDataFeed"), "changeDataFeed");
    list(mode != table.properties.end() && mode->second != "none", "columnMapping");
    list(table.properties.contains("delta.enableDeletionVectors"), "deletionVectors");
    list(std::ranges::count(columns, "timestamp_ntz", &Column::type) > 0, "timestampNtz");
    return table;
}

WriteRequest recordedLanceRequest(const nlohmann::json& item)
{
    WriteRequest request{.count = item.value("files", std::size_t{1})};
    for (const std::string target : item.value("targets", nlohmann::json::array())) {
        request.targets.push_back(target.starts_with('/') ? "/lake" + target : target);
    }
    if (item.contains("all_bases")) {
        request.allBases =
            item["all_bases"] ? WriteRequest::AllBases::WithPrimary : WriteRequest::AllBases::WithoutPrimary;
    }
    return request;
}

} // namespace

class RecordedWritesTest : public QObject {
    Q_OBJECT

private slots:
    void delta_data() { addRecordedWrites("paths/delta-writes.json"); }
    void delta()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, writer);
        const auto item = nlohmann::json::parse(text.toStdString());
        const nlohmann::json& outcome = item["outcome"];
        WriteRequest request{.kind = parseFileKind(item.value("kind", "data")), .timeZone = item.value("zone", "UTC")};
        for (const auto& column : item["columns"]) {
            request.values[column["name"]] =
                column["value"].is_null() ? std::nullopt : std::optional(column["value"].get<std::string>());
        }

        const WritePreview preview = previewWrite(inputsOf(recordedDeltaTable(item), "/lake/t"),
                                                  Engine::parseWriter(writer.toStdString(), Format::Delta), request)
                                         .front();
        QVERIFY2(preview.error.has_value() == outcome.contains("fails"), preview.error.value_or("no error").c_str());
        QVERIFY(preview.reason.ends_with('.'));
        QCOMPARE(generalisedPath(preview.directory + preview.file), outcome.value("stored", ""));
        QVERIFY(!outcome.contains("unreadable") || !preview.warnings.empty());
        if (outcome.contains("logged")) {
            QCOMPARE(generalisedPath(preview.addPath), outcome["logged"].get<std::string>());
            nlohmann::json values = nlohmann::json::object();
            for (const auto& [column, value] : preview.partitionValues) {
                values[column] = value ? nlohmann::json(*value) : nlohmann::json();
            }
            QCOMPARE(values.dump(), outcome["values"].dump());
        }
    }

    void lance_data() { addRecordedWrites("paths/lance-writes.json"); }
    void lance()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, writer);
        const auto item = nlohmann::json::parse(text.toStdString());
        Table table;
        if (item.contains("clone")) {
            table.bases.push_back({0, std::nullopt, "/lake/source", true});
        }
        for (const auto& base : item["bases"]) {
            table.bases.push_back({BaseId(table.bases.size() + 1), base["name"].get<std::string>(),
                                   "/lake/" + base["path"].get<std::string>(), base["dataset_root"]});
        }
        const Inputs inputs = inputsOf(table, "/lake/t");
        const Engine engine = Engine::parseWriter(writer.toStdString(), Format::Lance);
        const WriteRequest request = recordedLanceRequest(item);
        std::vector<WritePreview> previews;
        const bool isRefused =
            !errorOf([&] { previews = previewWrite(inputs, engine, request); }).empty() || previews.front().error;

        const std::string operation = item["operation"];
        const bool isMerge = operation.starts_with("merge");
        if (item["outcome"].contains("fails")) {
            // A release whose merge-insert has no method for targets is shown writing to the primary store.
            QVERIFY(isRefused || (isMerge && !engine.has("targets-all-bases")));
            return;
        }
        QVERIFY(!isRefused);
        std::vector<std::string> uris;
        if (item.contains("files")) {
            std::ranges::transform(previews, std::back_inserter(uris), &WritePreview::uri);
        } else {
            const std::vector<CompanionFile> others = companionFiles(inputs, previews.front(), 0);
            const CompanionFile& file =
                *std::ranges::find(others, isMerge ? "merge-insert" : "compaction", &CompanionFile::kind);
            uris.assign(item["outcome"]["folders"].size(), joinPath(storeRoot(inputs, file.store), file.path));
        }
        QCOMPARE(uris.size(), item["outcome"]["folders"].size());
        for (std::size_t i = 0; i < uris.size(); ++i) {
            QCOMPARE(uris[i].substr(0, uris[i].rfind('/')),
                     "/lake/" + item["outcome"]["folders"][i].get<std::string>());
        }
    }
};

TW_TEST(RecordedWritesTest)
#include "tst_recorded_writes.moc"
