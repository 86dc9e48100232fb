// SPDX-License-Identifier: MIT
#include "cli/ClientsReport.h"
#include "cli/ManyTables.h"
#include "clients/Matrix.h"
#include "common/Text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tablewright::cli {

Answer runClientsAll(Invocation& invocation, const OpenPlan& plan)
{
    const auto study = [](EstateTable& table, const TableSource& source, Progress& progress) {
        table.writers = recentWriters(source, progress);
    };
    const Estate estate = readAll(invocation, plan, {study});
    Answer answer = answerOfReading(estate);
    Json tables = Json::array();
    // Tables that get the same answer are printed together.
    std::map<std::string, std::size_t> groupOf;
    std::vector<std::pair<std::string, std::vector<std::string>>> groups;
    for (const auto& table : estate.tables) {
        if (!table->table) {
            tables.push_back(tableJson(*table, Json::object()));
            continue;
        }
        const Inputs inputs = inputsOf(*table, plan.workspace.inputs);
        const bool engineNamed = plan.engine == inputs.engine;
        answer = clientsFail(inputs) ? Answer::No : answer;
        if (invocation.wantsJson()) {
            tables.push_back(tableJson(*table, clientsJson(inputs, engineNamed)));
            continue;
        }
        Invocation alone(invocation.arguments());
        printClients(alone, inputs, engineNamed);
        const auto [group, isNew] = groupOf.emplace(alone.output(), groups.size());
        (isNew ? groups.emplace_back(alone.output(), 0) : groups[group->second]).second.push_back(table->name);
    }
    if (invocation.wantsJson()) {
        printEstateJson(invocation, estate, std::move(tables), Json::object());
        return answer;
    }
    for (const auto& [text, names] : groups) {
        invocation.line(fmt::format("== {}: {}", counted(names.size(), "table"), listInWords(names)));
        invocation.raw(text + '\n');
    }
    printUnreadable(invocation, estate);
    return answer;
}

} // namespace tablewright::cli
