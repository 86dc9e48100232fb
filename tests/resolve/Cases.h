// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Resolution.h"
#include "support/Test.h"

#include <nlohmann/json.hpp>
#include <rapidcheck.h>

// Inputs for the tests of resolution and of the rules: from tests/data/cases, or drawn at random.
namespace tablewright::test {

using Pairs = std::vector<std::pair<std::string, std::string>>;

inline constexpr Millis caseClock = 1'767'225'600'000; // 2026-01-01

inline nlohmann::json casesIn(std::string_view file)
{
    return nlohmann::json::parse(contentOf(dataPath("cases/" + std::string(file))));
}

inline Layer layerOfText(const std::string& name, const std::string& text)
{
    const DocumentPtr document = Document::parse(name, text);
    return {document, document, name};
}

inline Layer layerOfMap(const std::string& name, const Pairs& pairs)
{
    return layerOfText(name, Document::fromPairs(name, pairs)->bytes());
}

/// A table whose bases have the ids 1, 2 and so on.
inline Inputs tableAt(const std::string& uri, const std::vector<std::string>& bases = {},
                      const std::string& engine = "lance")
{
    Inputs inputs{.location = uri, .engine = Engine::parse(engine)};
    inputs.table = std::make_shared<Table>(
        Table{.format = inputs.engine.takes(Format::Delta) ? Format::Delta : Format::Lance, .isNew = true});
    for (const std::string& path : bases) {
        inputs.plannedBases.push_back({.id = inputs.nextBaseId(), .path = path});
    }
    return inputs;
}

inline Inputs inputsOfCase(const nlohmann::json& item)
{
    Inputs inputs = tableAt(item["uri"], {}, item.value("engine", "lance"));
    for (const auto& base : item.value("bases", nlohmann::json::array())) {
        inputs.plannedBases.push_back({.id = base["id"], .name = base.value("name", ""), .path = base["path"]});
    }
    if (item.contains("earlier")) {
        inputs.layers.push_back(layerOfText("earlier.json", item["earlier"].dump(1)));
    }
    const auto& options = item["options"];
    inputs.layers.push_back(layerOfText(item.value("file", "options.json"),
                                        options.is_string() ? options.get<std::string>() : options.dump(1)));
    inputs.layers.back().vended = item.value("vended", false);
    if (item.contains("env")) {
        inputs.environment = layerOfText("env.json", item["env"].dump(1));
    }
    if (item.contains("bindings")) {
        inputs.bindings = loadBindings(Scratch().write("bindings.json", item["bindings"].dump(1)));
    }
    if (item.contains("stored")) {
        const auto& stored = item["stored"];
        inputs.table = std::make_shared<Table>(Table{.format = Format::Delta,
                                                     .columns = {{"id", "long"}},
                                                     .properties = stored.value("properties", Properties{}),
                                                     .protocol = {stored["protocol"][0], stored["protocol"][1]}});
    }
    for (const std::string& client : item.value("clients", std::vector<std::string>{})) {
        inputs.clients.push_back(Client::parse(client));
    }
    for (const auto& [key, value] : item.value("properties", Properties{})) {
        inputs.propertyEdits[key] = value;
    }
    return inputs;
}

/// A map over a few settings in many spellings and scopes, so that keys often meet.
inline Pairs drawMap(bool scoped = true)
{
    static const std::vector<std::string> names{"aws_region",
                                                "region",
                                                "AWS_REGION",
                                                "aws_endpoint",
                                                "endpoint",
                                                "aws_access_key_id",
                                                "access_key_id",
                                                "aws_secret_access_key",
                                                "secret_access_key",
                                                "aws_session_token",
                                                "token",
                                                "account_name",
                                                "azure_storage_account_name",
                                                "account_key",
                                                "sas_token",
                                                "azure_storage_endpoint",
                                                "timeout",
                                                "aws_timeout",
                                                "regoin",
                                                "colour"};
    const std::vector<std::string> scopes =
        scoped ? std::vector<std::string>{"", "", "base_1.", "base_2.", "base_3.", "base_9."}
               : std::vector<std::string>{""};
    std::map<std::string, std::string> map;
    for (int count = *rc::gen::inRange(0, scoped ? 16 : 4); count > 0; --count) {
        const std::string name = *rc::gen::elementOf(names);
        const std::string digit = std::to_string(*rc::gen::resize(100, rc::gen::inRange(1, 4)));
        map[*rc::gen::elementOf(scopes) + name] = name.ends_with("endpoint")  ? "https://host" + digit + ".example.test"
                                                  : name.ends_with("timeout") ? digit + 's'
                                                  : name == "sas_token"       ? "sv=1&sig=" + digit
                                                                              : "val" + digit;
    }
    return {map.begin(), map.end()};
}

inline Inputs drawInputs()
{
    Inputs inputs = tableAt("s3://lake/t", {"s3://hot/t", "az://cold/t", "s3://warm/t"});
    inputs.layers = {layerOfMap("first.json", drawMap()), layerOfMap("second.json", drawMap())};
    inputs.environment = layerOfMap("env.json", drawMap(false));
    return inputs;
}

inline std::map<std::string, std::string> overlayOf(const Resolution& resolution, const ResolvedStore& store)
{
    std::map<std::string, std::string> values;
    for (const Assignment* key : resolution.overlay(store)) {
        values[std::string(key->name)] = key->value.reveal();
    }
    return values;
}

} // namespace tablewright::test
