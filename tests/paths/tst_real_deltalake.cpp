// SPDX-License-Identifier: MIT
#include "Fixtures.h"
#include "export/PropertyExport.h"
#include "paths/Preview.h"

#include <QDir>
#include <nlohmann/json.hpp>

using namespace tablewright;
using namespace tablewright::test;

namespace {

/// Appends one row, partitioned by every column but the first; or with "create", only makes the table.
constexpr const char* deltalakeScript = R"(
import datetime, decimal, sys
import pyarrow as pa
from deltalake import DeltaTable, write_deltalake

row = pa.table({
    "id": [1],
    "city": ["São Paulo/a+b %"],
    "at": pa.array([datetime.datetime(2024, 6, 15, 12, 30, 45, 120000)], pa.timestamp("us", "UTC")),
    "ratio": [0.0001],
    "price": pa.array([decimal.Decimal(42)], pa.decimal128(10, 2)),
    "raw": [b"HI"],
    "day": pa.array([None], pa.date32()),
})
if sys.argv[2] == "create":
    DeltaTable.create(sys.argv[1], row.schema, partition_by=row.column_names[1:], configuration={"delta.appendOnly": "false"})
else:
    write_deltalake(sys.argv[1], row, mode="append")
)";

nlohmann::json addActionIn(const std::string& commit)
{
    for (const QByteArray& line : QByteArray::fromStdString(contentOf(commit)).split('\n')) {
        if (line.startsWith("{\"add\"")) {
            return nlohmann::json::parse(line.toStdString())["add"];
        }
    }
    return nlohmann::json::object();
}

} // namespace

class RealDeltalakeTest : public QObject {
    Q_OBJECT

private slots:
    void appliesAnExportedEditAndWritesWhereThePreviewSaid()
    {
        const std::string python = sourcePath(".test-tools/delta/bin/python");
        TW_NEEDS(QFile::exists(QString::fromStdString(python)), "deltalake");
        const Scratch scratch;
        const std::string location = scratch.path("it's a table");
        const auto failureOf = [&](const std::string& script, const std::string& mode = {}) {
            const Finished run = runProgram(python, {scratch.write("script.py", script), location, mode});
            return run.status == 0 ? "" : "failed: " + run.err;
        };
        QCOMPARE(failureOf(deltalakeScript, "create"), "");

        Inputs inputs = inputsOf(*openFixture(location)->table(), location);
        inputs.propertyEdits = {
            {"delta.randomizeFilePrefixes", "true"}, {"delta.appendOnly", "true"}, {"team \"x\"", "a'b\\c\n${d} é 🎵"}};
        const WritePreview preview = previewWrite(inputs, Engine::parseWriter("delta-rs@1.5.0", Format::Delta),
                                                  {.values = {{"city", "São Paulo/a+b %"},
                                                              {"at", "2024-06-15 12:30:45.12"},
                                                              {"ratio", "1e-4"},
                                                              {"price", "42"},
                                                              {"raw", "HI"},
                                                              {"day", std::nullopt}}})
                                         .front();
        QCOMPARE(failureOf(renderPropertyEdits(inputs, "delta-rs", false) + deltalakeScript), "");
        QCOMPARE(openFixture(location)->table()->properties, inputs.properties());

        const QStringList files =
            QDir(QString::fromStdString(location + '/' + preview.directory)).entryList(QDir::Files);
        QCOMPARE(files.size(), 1);
        const nlohmann::json add = addActionIn(location + "/_delta_log/00000000000000000002.json");
        QCOMPARE(add.value("path", ""),
                 preview.addPath.substr(0, preview.addPath.size() - preview.file.size()) + files[0].toStdString());
        QCOMPARE(preview.partitionValues.size(), 6U);
        for (const auto& [column, value] : preview.partitionValues) {
            QCOMPARE(add["partitionValues"][column].dump(), (value ? nlohmann::json(*value) : nlohmann::json()).dump());
        }

        QCOMPARE(failureOf(renderPropertyEdits(inputs, "delta-rs", true)), "");
        const Properties restored = openFixture(location)->table()->properties;
        QCOMPARE(restored.at("delta.appendOnly"), "false");
        QCOMPARE(restored.at("delta.randomizeFilePrefixes"), "false");
    }
};

TW_TEST(RealDeltalakeTest)
#include "tst_real_deltalake.moc"
