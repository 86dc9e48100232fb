// SPDX-License-Identifier: MIT
#include "catalog/Secrecy.h"
#include "cli/ManyTables.h"
#include "common/Text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tablewright::cli {
namespace {

Json dependenceJson(const Dependence& dependence)
{
    Json bases = Json::array();
    for (const auto& [id, base] : dependence.bases) {
        bases.push_back(id);
    }
    return {{"data_files", dependence.dataFiles},
            {"refs", dependence.refs},
            {"bases", std::move(bases)},
            {"lives_there", dependence.livesThere}};
}

Answer runDepends(Invocation& invocation)
{
    const std::string uri = *invocation.arguments().value("--on");
    if (trimmed(uri).empty() || uri.ends_with("://")) {
        throw Error("--on takes a bucket, a prefix or a folder, such as s3://old-bucket/orders");
    }
    ByTable<Dependence> found;
    const auto study = [&](const EstateTable& table, const TableSource& source, Progress& progress) {
        found.put(table, dependenceOn(uri, source, table.location, progress));
    };
    const Estate estate = readAll(invocation, invocation.planAll(), {study});

    const auto tables = [&](const JsonSink& add) {
        for (const auto& table : estate.tables) {
            if (!table->table) { // It may depend on anything.
                add(tableJson(*table, {{"data_files", nullptr}, {"refs", Json::array()}}));
            } else if (found.of(*table).exists()) {
                add(tableJson(*table, dependenceJson(found.of(*table))));
            }
        }
    };
    Rows rows{{"table", "data files", "needed by", "through"}};
    for (const auto& table : estate.tables) {
        if (table->table && found.of(*table).exists()) {
            const Dependence& dependence = found.of(*table);
            rows.push_back(
                {table->name, groupDigits(dependence.dataFiles), dependence.neededBy(), dependence.through()});
        }
    }
    const std::size_t harmed = rows.size() - 1;
    if (invocation.wantsJson()) {
        printEstateJson(invocation, estate, tables, {{"on", redact(uri)}});
    } else {
        invocation.line(fmt::format("{} of {} {} on {}.", harmed == 0 ? "None" : groupDigits(harmed),
                                    counted(estate.tables.size(), "table"), harmed > 1 ? "depend" : "depends",
                                    redact(uri)));
        if (harmed > 0) {
            invocation.line();
            invocation.table(rows, "  ");
        }
        printUnreadable(invocation, estate);
    }
    return harmed > 0 ? Answer::No : answerOfReading(estate);
}

const Registration dependsCommand([] {
    return Command{
        .name = "depends",
        .summary = "List the tables that would be harmed if a bucket or a folder went away",
        .details =
            "Looks at every table under ROOT: its own folder, its bases, absolute paths and deletion vectors, in "
            "its newest version and in each branch and tag. The URI matches whole path segments, and s3a:// is "
            "s3://. It is not contacted.\n\n"
            "Exits with 1 if any table depends on it, or cannot be read.",
        .examples = {"tablewright depends --demo estate --on s3://acme-legacy",
                     "tablewright depends s3://lake/warehouse -f prod.json --on az://archive --json"},
        .takesTable = true,
        .flags = {{"TABLE", "", "The root: a folder, a bucket prefix, a LanceDB database, one table or a workspace"},
                  {"--on", "URI", "The bucket, prefix or folder that would go away", false, true}},
        .run = runDepends,
    };
});

} // namespace
} // namespace tablewright::cli
