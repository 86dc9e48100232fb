// SPDX-License-Identifier: MIT
#include "cli/ClientsReport.h"

#include "cli/Describe.h"
#include "clients/Matrix.h"
#include "common/Text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright::cli {
namespace {

std::vector<ClientRow> listedClientRows(const Inputs& inputs, const EditOutcome& outcome)
{
    return clientRows(inputs.clients.empty() ? knownClients(inputs.table->format) : inputs.clients, outcome);
}

Json textOrNull(std::string_view text)
{
    return text.empty() ? Json() : Json(text);
}

Json protocolOfTableJson(const Table& table)
{
    if (table.format == Format::Lance) {
        return {{"reader_feature_flags", table.lanceProtocol.readerFlags},
                {"writer_feature_flags", table.lanceProtocol.writerFlags},
                {"file_version", textOrNull(table.lanceProtocol.fileVersion)}};
    }
    return {{"min_reader_version", table.protocol.minReaderVersion},
            {"min_writer_version", table.protocol.minWriterVersion},
            {"reader_features", table.protocol.readerFeatures},
            {"writer_features", table.protocol.writerFeatures}};
}

Json clientRowsJson(const std::vector<ClientRow>& rows)
{
    const auto version = [](const RightChange& change) { return textOrNull(change.worksFrom.value_or("")); };
    Json list = Json::array();
    for (const ClientRow& row : rows) {
        list.push_back(
            {{"client", row.client.name},
             {"read", abilityName(row.read.after.ability)},
             {"write", abilityName(row.write.after.ability)},
             {"blocked_by", row.blockedBy()},
             {"before",
              {{"read", abilityName(row.read.before.ability)}, {"write", abilityName(row.write.before.ability)}}},
             {"basis", textOrNull(row.basis() ? basisName(*row.basis()) : "")},
             {"note", textOrNull(row.note())},
             {"works_from", {{"read", version(row.read)}, {"write", version(row.write)}}},
             {"source", textOrNull(row.read.after.source)},
             {"origin", textOrNull(row.client.origin)}});
    }
    return list;
}

std::string describeRightChange(const RightChange& change)
{
    const std::string_view after = abilityName(change.after.ability);
    return change.before.ability == change.after.ability
               ? std::string(after)
               : fmt::format("{} -> {}", abilityName(change.before.ability), toUpper(after));
}

std::string basisInWords(Basis basis)
{
    return basis == Basis::Documented ? "its manual" : basis == Basis::Read ? "its source" : "a test run";
}

std::vector<std::string> matrixLine(const std::string& title, const ClientRow& row)
{
    return {title, describeRightChange(row.read), describeRightChange(row.write),
            row.basis() ? basisInWords(*row.basis()) : "", listInWords(row.blockedBy(), 3)};
}

const std::vector<std::string> matrixHeading{"client", "read", "append", "known from", "blocked by"};

void printOwnClients(Invocation& invocation, std::string_view heading, const std::vector<ClientRow>& rows)
{
    if (rows.empty()) {
        return;
    }
    Rows lines{matrixHeading};
    for (const ClientRow& row : rows) {
        const std::string& origin = row.client.origin;
        lines.push_back(matrixLine(row.client.text() + (origin.empty() ? "" : " (" + origin + ')'), row));
    }
    invocation.section(heading, lines);
    for (const ClientRow& row : rows) {
        const std::string& source = row.read.after.source;
        std::vector<std::string> parts{row.note(), row.upgradeHint(), source.empty() ? "" : "See " + source + '.'};
        std::erase(parts, "");
        if (!parts.empty()) {
            printParagraph(invocation, row.client.name + ": " + join(parts, " "), 2);
        }
    }
}

void printEditOutcome(Invocation& invocation, const Inputs& inputs, const EditOutcome& outcome, bool engineNamed)
{
    Rows facts{{"Protocol", protocolInWords(*outcome.before)}};
    if (outcome.result) {
        facts.push_back({"Edits", fmt::format("{}, with {}", editResultName(*outcome.result), outcome.engine.title())});
        facts.push_back({"Afterwards", protocolInWords(*outcome.after)});
    }
    invocation.table(facts);
    for (const std::string& problem : describeProblems(inputs, outcome, engineNamed)) {
        invocation.line();
        printParagraph(invocation, problem, 0);
    }
    for (const AddedFeature& added : outcome.adds) {
        invocation.line();
        invocation.line(fmt::format("Adds {}, because of {}", added.feature, added.because));
        printParagraph(invocation, added.howToUndo, 2);
    }
}

} // namespace

Json clientsJson(const Inputs& inputs, bool engineNamed)
{
    const EditOutcome outcome = outcomeOf(inputs);
    Json adds = Json::array();
    for (const AddedFeature& added : outcome.adds) {
        adds.push_back({{"feature", added.feature},
                        {"because", added.because},
                        {"undo", undoName(added.undo)},
                        {"how", added.howToUndo}});
    }
    return {{"engine", inputs.engine.text()},
            {"edit", textOrNull(outcome.result ? editResultName(*outcome.result) : "")},
            {"problems", describeProblems(inputs, outcome, engineNamed)},
            {"protocol", protocolOfTableJson(*outcome.after)},
            {"protocol_before", protocolOfTableJson(*outcome.before)},
            {"adds", std::move(adds)},
            {"clients", clientRowsJson(listedClientRows(inputs, outcome))},
            {"writers", clientRowsJson(clientRows(inputs.writers, outcome))}};
}

void printClients(Invocation& invocation, const Inputs& inputs, bool engineNamed)
{
    const EditOutcome outcome = outcomeOf(inputs);
    printEditOutcome(invocation, inputs, outcome, engineNamed);
    const std::vector<ClientRow> rows = listedClientRows(inputs, outcome);
    if (inputs.clients.empty()) {
        Rows lines{matrixHeading};
        for (const ClientSpan& span : foldVersions(rows)) {
            lines.push_back(matrixLine(span.title, span.row));
        }
        invocation.section("Known clients", lines);
    } else {
        printOwnClients(invocation, "Your clients", rows);
    }
    printOwnClients(invocation, "Recent writers of the table", clientRows(inputs.writers, outcome));

    const std::vector<ClientRow> yours = clientRows(clientsThatCount(inputs), outcome);
    const std::string losses = yours.empty() ? describeLosses(rows, false) : describeLosses(yours, true);
    if (!losses.empty()) {
        invocation.line();
        printParagraph(invocation, losses + ' ' + describeUndo(outcome), 0);
    }
}

bool clientsFail(const Inputs& inputs)
{
    return std::ranges::any_of(clientRows(clientsThatCount(inputs), outcomeOf(inputs)),
                               [&](const ClientRow& row) { return failsClient(inputs, row); });
}

} // namespace tablewright::cli
