// SPDX-License-Identifier: MIT
#include "cli/ClientsReport.h"
#include "cli/ManyTables.h"
#include "clients/Matrix.h"
#include "common/Text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright::cli {
namespace {

void printClientsOfAllJson(Invocation& invocation, const OpenPlan& plan, const Estate& estate)
{
    const auto members = [&plan](const EstateTable& table) {
        const Inputs inputs = inputsOf(table, plan.workspace.inputs);
        return clientsJson(inputs, plan.engine == inputs.engine);
    };
    printEstateJson(invocation, estate, eachTableJson(estate, members), Json::object());
}

/// Tables that get the same answer are printed together.
void printClientsOfAll(Invocation& invocation, const OpenPlan& plan, const Estate& estate)
{
    std::map<std::string, std::size_t> groupOf;
    std::vector<std::pair<std::string, std::vector<std::string>>> groups;
    for (const auto& table : estate.tables) {
        if (table->table) {
            const Inputs inputs = inputsOf(*table, plan.workspace.inputs);
            Invocation alone(invocation.arguments());
            printClients(alone, inputs, plan.engine == inputs.engine);
            const auto [group, isNew] = groupOf.emplace(alone.output(), groups.size());
            (isNew ? groups.emplace_back(alone.output(), 0) : groups[group->second]).second.push_back(table->name);
        }
    }
    for (const auto& [text, names] : groups) {
        invocation.line(fmt::format("== {}: {}", counted(names.size(), "table"), listInWords(names)));
        invocation.raw(text + '\n');
    }
    printUnreadable(invocation, estate);
}

} // namespace

Answer runClientsAll(Invocation& invocation, const OpenPlan& plan)
{
    const auto study = [](EstateTable& table, const TableSource& source, Progress& progress) {
        table.writers = recentWriters(source, progress);
    };
    const Estate estate = readAll(invocation, plan, {study});
    const bool fails = std::ranges::any_of(estate.tables, [&](const auto& table) {
        return table->table && clientsFail(inputsOf(*table, plan.workspace.inputs));
    });
    (invocation.wantsJson() ? printClientsOfAllJson : printClientsOfAll)(invocation, plan, estate);
    return fails ? Answer::No : answerOfReading(estate);
}

} // namespace tablewright::cli
