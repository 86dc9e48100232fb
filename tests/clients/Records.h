// SPDX-License-Identifier: MIT
#pragma once

#include "common/Text.h"
#include "resolve/Inputs.h"
#include "support/Test.h"
#include "tables/TableSource.h"

#include <nlohmann/json.hpp>

// What real clients did, from tests/data/clients.
namespace tablewright::test {

inline nlohmann::json clientRecord(const std::string& name)
{
    return nlohmann::json::parse(contentOf(dataPath("clients/" + name + ".json")));
}

/// Writes the log of one of the tables that the clients were given, with a commit by `writer` if there is one.
inline std::string writeRecordedTable(const Scratch& scratch, const std::string& name, const std::string& writer = {})
{
    static const nlohmann::json tables = clientRecord("delta-tables");
    std::string commit = writer.empty() ? "" : nlohmann::json{{"commitInfo", {{"engineInfo", writer}}}}.dump() + '\n';
    for (const nlohmann::json& table : tables) {
        for (const nlohmann::json& action : table["case"] == name ? table["actions"] : nlohmann::json::array()) {
            commit += action.dump() + '\n';
        }
    }
    scratch.write(name + "/_delta_log/00000000000000000000.json", commit);
    return scratch.path(name);
}

inline std::shared_ptr<const Table> recordedTable(const std::string& name, Format format = Format::Delta)
{
    static std::map<std::pair<std::string, Format>, std::shared_ptr<const Table>> tables;
    std::shared_ptr<const Table>& table = tables[{name, format}];
    if (!table) {
        const Scratch scratch;
        Progress progress;
        const std::string path =
            format == Format::Delta ? writeRecordedTable(scratch, name) : dataPath("clients/lance-tables/" + name);
        table = openLocalTable(path, {}, progress)->table();
    }
    return table;
}

/// `edit` is "TABLE KEY=VALUE,KEY=VALUE", without "delta." and with a plus sign for a space.
inline Inputs recordedEdit(std::string_view edit, std::string_view engine)
{
    const std::size_t space = edit.find(' ');
    Inputs inputs{.table = recordedTable(std::string(edit.substr(0, space))),
                  .location = "s3://lake/t",
                  .engine = Engine::parse(engine)};
    for (const std::string_view assignment : split(edit.substr(space + 1), ',')) {
        const std::size_t equals = assignment.find('=');
        inputs.propertyEdits["delta." + std::string(assignment.substr(0, equals))] =
            replaceAll(assignment.substr(equals + 1), "+", " ");
    }
    return inputs;
}

inline std::vector<std::string> versionsOfRow(const nlohmann::json& row)
{
    const std::vector<std::string_view> versions = split(row["versions"].get_ref<const std::string&>(), ' ');
    return {versions.begin(), versions.end()};
}

} // namespace tablewright::test
