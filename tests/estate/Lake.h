// SPDX-License-Identifier: MIT
#pragma once

#include "common/Text.h"
#include "common/Uri.h"
#include "support/Test.h"
#include "tables/delta/LogIndex.h"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace tablewright::test {

/// A folder of small tables, and the command line run inside it.
class Lake : public Scratch {
public:
    using Json = nlohmann::json;

    static Json metadata(const Json& properties)
    {
        return {{"metaData", {{"schemaString", R"({"fields":[]})"}, {"configuration", properties}}}};
    }
    static Json add(const std::string& path) { return {{"add", {{"path", path}}}}; }
    static Json remove(const std::string& path) { return {{"remove", {{"path", path}}}}; }

    void commit(const std::string& table, std::uint64_t version, const std::vector<Json>& actions) const
    {
        std::string text;
        for (const Json& action : actions) {
            text += action.dump() + '\n';
        }
        write(joinPath(table, delta::logPath(version, "json")), text);
    }

    void create(const std::string& table, const Json& properties = Json::object(), std::vector<Json> actions = {}) const
    {
        actions.push_back({{"protocol", {{"minReaderVersion", 1}, {"minWriterVersion", 2}}}});
        actions.push_back(metadata(properties));
        commit(table, 0, actions);
    }

    /// From tests/data.
    void copy(const std::string& fixture, const std::string& table) const
    {
        std::filesystem::create_directories(path(table));
        std::filesystem::copy(dataPath(fixture), path(table), std::filesystem::copy_options::recursive);
    }

    Finished run(const std::vector<std::string>& words) const { return runTablewright(words, {path()}); }

    /// The command's document, with its exit status as "status"; for a refusal, with the message as "refusal".
    Json json(std::vector<std::string> words) const
    {
        words.emplace_back("--json");
        const Finished done = run(words);
        Json document = done.status == 2 ? Json{{"refusal", done.err}} : Json::parse(done.out);
        document["status"] = done.status;
        return document;
    }
};

/// Some members of each item: "a 1, b 2".
inline std::string membersOf(const nlohmann::json& items, const std::vector<const char*>& names)
{
    std::vector<std::string> lines;
    for (const nlohmann::json& item : items) {
        std::vector<std::string> values;
        values.reserve(names.size());
        for (const char* name : names) {
            values.push_back(item.at(name).is_string() ? item.at(name).get<std::string>() : item.at(name).dump());
        }
        lines.push_back(join(values, " "));
    }
    return join(lines, ", ");
}

/// The severity and the tables of each finding of one rule.
inline std::string reachOf(const nlohmann::json& report, std::string_view rule)
{
    nlohmann::json findings = nlohmann::json::array();
    for (const nlohmann::json& finding : report.at("findings")) {
        if (finding.at("rule") == rule) {
            findings.push_back(finding);
        }
    }
    return membersOf(findings, {"severity", "tables"});
}

} // namespace tablewright::test
