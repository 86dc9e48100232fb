// SPDX-License-Identifier: MIT
#include "Records.h"
#include "clients/Matrix.h"
#include "rules/Check.h"

using namespace tablewright;
using namespace tablewright::test;

namespace {

ClientRow rowOn(const std::string& table, std::string_view client)
{
    return clientRows({Client::parse(client)},
                      outcomeOf({.table = recordedTable(table), .engine = usualEngine(Format::Delta)}))
        .at(0);
}

/// "error client-locked-out, warning protocol-change".
std::string findingsAbout(Inputs inputs, const std::vector<std::string_view>& clients = {})
{
    for (const std::string_view client : clients) {
        addClient(inputs.clients, Client::parse(client));
    }
    std::vector<std::string> found;
    for (const Finding& finding : check(Resolution(inputs), 0)) {
        if (finding.aboutProperty && finding.severity > Severity::Note) {
            found.push_back(std::string(severityName(finding.severity)) + ' ' + finding.rule);
        }
    }
    return join(found, ", ");
}

} // namespace

class MatrixTest : public QObject {
    Q_OBJECT

private slots:
    void namesTheBlockerTheOtherCallAndTheFirstVersionThatWorks()
    {
        const ClientRow row = rowOn("legacy-1-4", "deltalake@0.18.2");
        QCOMPARE(row.read.after.ability, Ability::Yes);
        QCOMPARE(join(row.blockedBy(), ", "), "checkConstraints, changeDataFeed, generatedColumns, writer version 4");
        TW_CONTAINS(row.note(), "engine=\"rust\"");
        QCOMPARE(row.upgradeHint(), "Version 0.19.0 appends.");
        QCOMPARE(join(rowOn("legacy-1-4", "kernel").blockedBy(), ", "),
                 "checkConstraints, generatedColumns, writer version 4");
    }

    void saysWhatItDoesNotKnow()
    {
        QCOMPARE(rowOn("deletionVectors-on", "delta-rs@1.3.9").write.after.ability, Ability::Unknown);
        QCOMPARE(rowOn("deletionVectors-on", "delta-rs@1.3.9").read.after.ability, Ability::No);
        QCOMPARE(rowOn("deletionVectors-on", "delta-rs@9.0").read.after.ability, Ability::Unknown);
        QCOMPARE(rowOn("deletionVectors-on", "delta-rs@9.0").write.after.ability, Ability::Yes);
        QCOMPARE(rowOn("deletionVectors-on", "delta-rs@0.9").read.after.ability, Ability::No);
        QCOMPARE(rowOn("legacy-1-2", "delta-rs@0.9").read.after.ability, Ability::Unknown);
        const ClientRow silent = rowOn("v2Checkpoint-on", "athena");
        QCOMPARE(silent.read.after.ability, Ability::Unknown);
        TW_CONTAINS(silent.note(), "silent on v2Checkpoint");
    }

    void documentedAnswersCiteTheirSource()
    {
        for (const Client& client : knownClients(Format::Delta)) {
            const ClientRow row = rowOn("futureReaderFeature-listed", client.name);
            QCOMPARE(contains(row.read.after.source, "https://") && contains(row.read.after.source, "as of 20"),
                     row.basis() == Basis::Documented);
            QVERIFY(row.basis() == Basis::Ran || row.read.after.ability == Ability::No);
        }
        QCOMPARE(rowOn("v2Checkpoint-on", "trino@476").read.after.ability, Ability::Yes);
        QCOMPARE(rowOn("v2Checkpoint-on", "trino").write.after.ability, Ability::No);
        QCOMPARE(rowOn("legacy-1-2", "athena").write.after.ability, Ability::No);
        QCOMPARE(rowOn("legacy-columnMapping-name", "fabric").read.after.ability, Ability::Yes);
        QCOMPARE(rowOn("legacy-columnMapping-id", "fabric").read.after.ability, Ability::No);
        QCOMPARE(rowOn("typeWidening-on", "databricks@14.3").upgradeHint(), "Version 15.4 reads it and appends.");
    }

    void saysWhatAnEditAddsAndWhatUndoesIt()
    {
        const EditOutcome outcome =
            outcomeOf(recordedEdit("legacy-1-2 enableDeletionVectors=true,enableChangeDataFeed=true", "spark"));
        QCOMPARE(outcome.adds.size(), 2U);
        QCOMPARE(outcome.adds[0].because, "delta.enableChangeDataFeed");
        QCOMPARE(outcome.adds[0].undo, Undo::Never);
        QCOMPARE(outcome.adds[1].undo, Undo::DropFeature);
        TW_CONTAINS(outcome.adds[1].howToUndo, "TRUNCATE HISTORY");
        std::vector<Client> clients;
        for (const char* name : {"deltalake@0.18.2", "deltalake@1.5.0", "spark", "trino"}) {
            addClient(clients, Client::parse(name));
        }
        QCOMPARE(describeLosses(clientRows(clients, outcome), true) + ' ' + describeUndo(outcome),
                 "2 of your 4 clients lose read access. This cannot be undone.");

        // Column mapping can be dropped, but not from under a feature that builds on it.
        const auto pinned = recordedEdit("legacy-1-2 enableIcebergCompatV2=true,columnMapping.mode=name", "spark");
        QCOMPARE(outcomeOf(pinned).adds.at(0).undo, Undo::Never);
    }

    void pointsOutThatAnotherEngineDiffers()
    {
        const Inputs inputs = recordedEdit("legacy-1-2 checkpointPolicy=v2", "delta-rs");
        const EditOutcome outcome = outcomeOf(inputs);
        QCOMPARE(outcome.result, EditResult::StoredOnly);
        QCOMPARE(describeProblems(inputs, outcome, true).size(), 1U);
        TW_CONTAINS(describeProblems(inputs, outcome, false).back(), "would leave reader 3, writer 7");
    }

    void aNewTableListsWhatItNeeds()
    {
        Inputs inputs{.table = std::make_shared<const Table>(
                          Table{.format = Format::Delta, .isNew = true, .columns = {{"at", "timestamp_ntz"}}}),
                      .engine = Engine::parse("delta-rs@0.18.2"),
                      .propertyEdits = {{"delta.enableRowTracking", "true"}, {"delta.appendOnly", "false"}}};
        const EditOutcome outcome = outcomeOf(inputs);
        QVERIFY(!outcome.result);
        QCOMPARE(protocolInWords(*outcome.after), "reader 3, writer 7 (domainMetadata, rowTracking, timestampNtz)");
    }

    /// As deltalake 1.7.0 creates it.
    void aNewTableWithoutNewerFeaturesHasTheUsualProtocol()
    {
        for (const PropertyEdits& edits : {PropertyEdits{}, PropertyEdits{{"delta.appendOnly", "true"}}}) {
            const Inputs inputs{.table = std::make_shared<const Table>(Table{.format = Format::Delta, .isNew = true}),
                                .engine = Engine::parse("delta-rs"),
                                .propertyEdits = edits};
            QCOMPARE(protocolInWords(*outcomeOf(inputs).after), "reader 1, writer 2");
        }
    }

    void findings_data()
    {
        QTest::addColumn<QString>("edit");
        QTest::addColumn<QString>("engine");
        QTest::addColumn<QString>("client");
        QTest::addColumn<QString>("found");
        const auto add = [](const char* edit, const char* engine, const char* client, const char* found) {
            QTest::addRow("%s by %s for %s", edit, engine, client) << edit << engine << client << found;
        };
        const char* feed = "legacy-1-2 enableChangeDataFeed=true";
        add(feed, "spark", "deltalake@0.18.2", "error client-locked-out, warning protocol-change");
        add(feed, "spark", "deltalake@0.18.2:read", "warning protocol-change");
        add(feed, "spark", "duckdb", "warning protocol-change, warning client-locked-out");
        add("legacy-1-6 checkpointInterval=20", "spark", "deltalake@1.5.0", "");
        add("legacy-1-6 checkpointInterval=20", "spark", "deltalake@1.5.0:write", "error client-locked-out");
        add("legacy-1-6 checkpointInterval=20", "delta-rs", "spark", "error edit-fails, warning engine-locked-out");
        add("timestampNtz-used appendOnly=true", "delta-rs@1.5.0", "spark", "");
        add("timestampNtz-used enableRowTracking=true", "delta-rs@1.5.0", "trino:read",
            "error edit-fails, warning client-locked-out");
        add("change-type-column enableChangeDataFeed=true", "spark", "spark",
            "error edit-fails, warning property-conflict");
        add("legacy-1-2 enableRowTracking=true", "delta-rs@1.5.0", "spark",
            "error client-locked-out, warning property-feature-missing");
        add("legacy-generatedColumns-on enableDeletionVectors=true", "delta-rs@1.5.0", "trino:read",
            "warning protocol-change, warning protocol-change, warning engine-locked-out");
        add("invalid-empty-lists appendOnly=true", "delta-rs@0.18.2", "trino:read", "warning protocol-invalid");
    }
    void findings()
    {
        QFETCH(QString, edit);
        QFETCH(QString, engine);
        QFETCH(QString, client);
        QFETCH(QString, found);
        QCOMPARE(findingsAbout(recordedEdit(edit.toStdString(), engine.toStdString()), {client.toStdString()}),
                 found.toStdString());
    }

    void commitsNameTheWriters_data()
    {
        QTest::addColumn<QString>("client");
        QTest::newRow("delta-rs:py-1.5.0") << "delta-rs@1.5.0";
        QTest::newRow("delta-rs.0.18.1") << "delta-rs@0.18.1";
        QTest::newRow("delta-rs.0.4.1") << "";
        QTest::newRow("Apache-Spark/3.5.3 Delta-Lake/3.3.0-SNAPSHOT") << "spark@3.3.0";
        QTest::newRow("Databricks-Runtime/15.4.x-photon-scala2.12") << "databricks@15.4";
        QTest::newRow("Databricks-Runtime/<unknown>") << "";
    }
    void commitsNameTheWriters()
    {
        QFETCH(QString, client);
        const Scratch scratch;
        Progress progress;
        const std::string path = writeRecordedTable(scratch, "legacy-1-2", QTest::currentDataTag());
        const std::vector<Client> writers = recentWriters(*openLocalTable(path, {}, progress), progress);
        QCOMPARE(writers.empty() ? "" : writers[0].name, client.toStdString());
    }

    void writersCountUntilClientsAreNamed()
    {
        Inputs inputs = recordedEdit("legacy-1-2 enableRowTracking=true", "spark");
        inputs.writers = {Client::parse("delta-rs@1.5.0")};
        QCOMPARE(findingsAbout(inputs), "error client-locked-out, warning protocol-change");
        QCOMPARE(findingsAbout(inputs, {"spark"}), "warning protocol-change, warning client-locked-out");
    }

    void theCommandSavesClientsAndFailsForThem()
    {
        const Scratch scratch;
        const std::string table = writeRecordedTable(scratch, "legacy-1-2");
        const std::string workspace = scratch.path("t.tablewright.json");
        QCOMPARE(runTablewright({"init", table, "--client", "deltalake@0.18.2:write", "--out", workspace}).status, 0);
        QCOMPARE(runTablewright({"clients", workspace}).status, 0);
        std::vector<std::string> words{
            "clients", workspace, "--engine", "spark", "--property", "delta.enableDeletionVectors=true", "--json"};
        const Finished run = runTablewright(words);
        QCOMPARE(run.status, 1);
        const nlohmann::json report = nlohmann::json::parse(run.out);
        QCOMPARE(report["protocol"]["writer_features"].dump(), R"(["appendOnly","deletionVectors","invariants"])");
        QCOMPARE(report["clients"].size(), 1U);
        QCOMPARE(report["clients"][0]["before"].dump(), R"({"read":"yes","write":"yes"})");

        words[0] = "export";
        words.insert(words.end(), {"--as", "sql"});
        QCOMPARE(runTablewright(words).status, 1);
        words.insert(words.end(), {"--waive", "client-locked-out:deltalake@0.18.2"});
        QCOMPARE(runTablewright(words).status, 0);

        TW_CONTAINS(runTablewright({"clients", table, "--client", "pylance"}).err,
                    "no client \"pylance\" for this table");
        TW_CONTAINS(runTablewright({"clients", table, "--client", "trino:all"}).err, ":read or :write");
    }
};

TW_TEST(MatrixTest)
#include "tst_matrix.moc"
