// SPDX-License-Identifier: MIT
#include "Records.h"
#include "clients/Matrix.h"

#include <fmt/core.h>

#include <set>

using namespace tablewright;
using namespace tablewright::test;

namespace {

Protocol recordedProtocol(const nlohmann::json& action)
{
    using Names = std::vector<std::string>;
    const int reader = action["minReaderVersion"];
    const int writer = action["minWriterVersion"];
    return {reader, writer, action.value("readerFeatures", Names()), action.value("writerFeatures", Names()),
            action.contains("readerFeatures") != (reader == 3) || action.contains("writerFeatures") != (writer == 7)};
}

/// Empty where the permission is what the record says of that step.
std::string disagreement(const nlohmann::json& row, const std::string& step, const Permission& permission)
{
    const std::string recorded = row[step];
    const bool promisesOtherCall = contains(permission.note, " does ");
    if (permission.basis != Basis::Ran || permission.ability != (recorded == "yes" ? Ability::Yes : Ability::No)) {
        return fmt::format("{} is {}, but was {}", step, abilityName(permission.ability), recorded);
    }
    return promisesOtherCall && row.value(step + "_otherwise", "") != "yes" ? step + " fails with the other call too"
                                                                            : "";
}

std::size_t countLogged(const std::vector<std::string>& faults)
{
    for (const std::string& fault : faults) {
        qWarning("%s", fault.c_str());
    }
    return faults.size();
}

} // namespace

class RecordsTest : public QObject {
    Q_OBJECT

private slots:
    void everyAnswerThatSaysRanWasRun_data()
    {
        QTest::addColumn<bool>("lance");
        for (const Format format : {Format::Delta, Format::Lance}) {
            for (const Engine& client : Engine::all(Engine::Role::Client, format)) {
                const Table table{.format = format};
                if (!knownReleases(client, format).empty() &&
                    permissionOf(client, table, Right::Read).basis == Basis::Ran) {
                    QTest::newRow(client.id().c_str()) << (format == Format::Lance);
                }
            }
        }
    }
    void everyAnswerThatSaysRanWasRun()
    {
        QFETCH(bool, lance);
        const Format format = lance ? Format::Lance : Format::Delta;
        const std::string name = QTest::currentDataTag();
        std::vector<std::string> faults;
        std::map<std::string, std::size_t> casesByClient;
        for (const nlohmann::json& row : clientRecord(name)) {
            for (const std::string& version : versionsOfRow(row)) {
                const Engine client = Engine::parse(fmt::format("{}@{}", name, version), Engine::Role::Client);
                if (row.contains("file_version")) {
                    QCOMPARE(defaultFileVersion(client), row["file_version"].get<std::string>());
                    continue;
                }
                ++casesByClient[client.text()];
                for (const auto& [step, right] : {std::pair{"read", Right::Read}, {"append", Right::Append}}) {
                    const Permission permission = permissionOf(client, *recordedTable(row["case"], format), right);
                    if (const std::string fault = disagreement(row, step, permission); !fault.empty()) {
                        faults.push_back(fmt::format("{} {}: {}", version, row["case"].get<std::string>(), fault));
                    }
                }
            }
        }
        QCOMPARE(countLogged(faults), 0U);
        for (const Engine& release : knownReleases(Engine::named(name).value(), format)) {
            if (permissionOf(release, {.format = format}, Right::Read).basis == Basis::Ran) {
                QCOMPARE(casesByClient[release.text()], lance ? 10 : clientRecord("delta-tables").size());
            }
        }
    }

    void editsLeaveTheRecordedProtocol_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("delta-rs") << "delta-rs";
        QTest::newRow("spark") << "spark";
    }
    void editsLeaveTheRecordedProtocol()
    {
        const std::string name = QTest::currentDataTag();
        std::vector<std::string> faults;
        for (const nlohmann::json& row : clientRecord(name + "-edits")) {
            const std::string edit = row["case"];
            for (const std::string& version : versionsOfRow(row)) {
                const EditOutcome outcome = outcomeOf(recordedEdit(edit, fmt::format("{}@{}", name, version)));
                const auto mapping = valueAmong(outcome.after->properties, columnMappingKey);
                const bool failedLate = row["committed"] == true && row["edit"] == "no";
                if (outcome.after->protocol != recordedProtocol(row["protocol"]) ||
                    (outcome.result == EditResult::Refused) == (row["committed"] == true) ||
                    (mapping ? nlohmann::json(*mapping) : nlohmann::json()) != row["mapping"] ||
                    (failedLate && outcome.result != EditResult::Breaks)) {
                    faults.push_back(fmt::format("{} {}: {}, {}", version, edit, editResultName(*outcome.result),
                                                 protocolInWords(*outcome.after)));
                }
            }
        }
        QCOMPARE(countLogged(faults), 0U);
    }

    void lanceFlagsFollowTheConfigAndTheBases()
    {
        const auto after = [](const char* name, PropertyEdits edits, std::vector<Base> bases = {}) {
            return outcomeOf({.table = recordedTable(name, Format::Lance),
                              .plannedBases = std::move(bases),
                              .propertyEdits = std::move(edits)});
        };
        const auto recorded = [](const char* name) { return recordedTable(name, Format::Lance)->lanceProtocol; };
        const EditOutcome configured = after("file-0.1", {{"team", "search"}});
        QVERIFY(configured.after->lanceProtocol == recorded("config"));
        QCOMPARE(configured.adds.at(0).undo, Undo::Unset);
        QVERIFY(after("config", {{"team", std::nullopt}}).after->lanceProtocol == recorded("config-removed"));
        const EditOutcome based = after("file-2.0", {}, {{.id = 1, .path = "s3://hot/t"}});
        QVERIFY(based.after->lanceProtocol == recorded("unused-base"));
        QCOMPARE(based.adds.at(0).because, "base 1");
        QCOMPARE(based.undo(), Undo::Never);
    }
};

TW_TEST(RecordsTest)
#include "tst_records.moc"
