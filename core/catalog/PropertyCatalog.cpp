// SPDX-License-Identifier: MIT
#include "catalog/PropertyCatalog.h"

#include "catalog/PropertyValue.h"
#include "common/Files.h"
#include "common/Text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace tablewright {
namespace {

struct PropertyTypeWords {
    std::string_view name;
    std::string_view title;
};

// Both tables are in the order of their enumeration.
constexpr std::array<PropertyTypeWords, 11> propertyTypeWords{{{"text", "text"},
                                                               {"boolean", "boolean"},
                                                               {"integer", "whole number"},
                                                               {"long", "whole number"},
                                                               {"fraction", "fraction"},
                                                               {"interval", "interval"},
                                                               {"duration", "duration"},
                                                               {"choice", "choice"},
                                                               {"choice-list", "list of choices"},
                                                               {"column-list", "list of columns"},
                                                               {"json", "JSON"}}};

constexpr std::array<PropertyTypeWords, 8> supportWords{{{"honours", "uses it"},
                                                         {"parses-only", "parses it, but does not act on it"},
                                                         {"ignores", "ignores it"},
                                                         {"rejects-key", "refuses to set it"},
                                                         {"cannot-write-table", "cannot write a table that uses it"},
                                                         {"protocol-only", "only upgrades the protocol"},
                                                         {"version-dependent", "uses it in some versions"},
                                                         {"unverified", "was not checked"}}};

template <typename Enum, std::size_t Size>
Enum enumeratorNamed(const std::array<PropertyTypeWords, Size>& words, const std::string& name)
{
    return static_cast<Enum>(std::ranges::find(words, name, &PropertyTypeWords::name) - words.begin());
}

PropertySpec parsePropertySpec(const nlohmann::json& row)
{
    using Names = std::vector<std::string>;
    PropertySpec spec;
    spec.name = row.at("name");
    spec.type = enumeratorNamed<PropertyType>(propertyTypeWords, row.at("type"));
    spec.allowed = row.value("allowed", Names());
    spec.alsoInRust = row.value("also_in_rust", Names());
    spec.anyCaseInSpark = row.contains("any_case");
    spec.anyCaseInRust = row.value("any_case", "") == "all";
    if (row.contains("min")) {
        spec.minimum = row["min"].get<std::int64_t>();
    }
    if (row.contains("default")) {
        spec.defaultValue = row["default"].get<std::string>();
    }
    if (const auto need = row.find("needs"); need != row.end()) {
        spec.need = FeatureNeed{need->at("features").get<Names>(), need->at("reader_feature"), need->at("reader"),
                                need->at("writer")};
    }
    spec.managed = row.value("managed", false);
    spec.deprecated = row.value("deprecated", false);
    const nlohmann::json& writers = row.at("writers");
    for (const char* writer : {"spark", "kernel", "delta-rs", "lance"}) {
        if (writers.contains(writer)) {
            spec.writers.emplace_back(writer, enumeratorNamed<Support>(supportWords, writers[writer]));
        }
    }
    spec.meaning = row.at("meaning");
    spec.note = row.value("note", "");
    return spec;
}

std::vector<PropertySpec> loadPropertySpecs(const std::string& path)
{
    const nlohmann::json catalog = nlohmann::json::parse(readFile(path, 1U << 20U));
    std::vector<PropertySpec> specs;
    for (const nlohmann::json& row : catalog.at("properties")) {
        specs.push_back(parsePropertySpec(row));
    }
    return specs;
}

} // namespace

std::optional<std::string> valueAmong(const Properties& properties, std::string_view key)
{
    const auto found = properties.find(key);
    return found == properties.end() ? std::nullopt : std::optional(found->second);
}

std::string_view propertyTypeTitle(PropertyType type)
{
    return propertyTypeWords.at(static_cast<std::size_t>(type)).title;
}

std::string_view describeSupport(Support support)
{
    return supportWords.at(static_cast<std::size_t>(support)).title;
}

Support PropertySpec::supportIn(std::string_view writer) const
{
    const auto found = std::ranges::find_if(writers, [&](const auto& entry) { return entry.first == writer; });
    return found == writers.end() ? Support::Ignores : found->second;
}

bool PropertySpec::isReadIn(Dialect dialect) const
{
    return std::ranges::any_of(writers, [&](const auto& entry) {
        const auto& [writer, support] = entry;
        return (writer == "spark") == (dialect == Dialect::Spark) && support != Support::Ignores &&
               support != Support::RejectsKey;
    });
}

const std::vector<PropertySpec>& deltaProperties()
{
    static const std::vector<PropertySpec> specs = loadPropertySpecs(":/catalog/delta-properties.json");
    return specs;
}

const std::vector<PropertySpec>& lanceConfigKeys()
{
    static const std::vector<PropertySpec> specs = loadPropertySpecs(":/catalog/lance-config.json");
    return specs;
}

const PropertySpec* findProperty(const std::vector<PropertySpec>& specs, std::string_view key)
{
    const auto found = std::ranges::find_if(specs, [&](const PropertySpec& spec) {
        return spec.isFamily() ? key.size() > spec.name.size() && key.starts_with(spec.name) : key == spec.name;
    });
    return found == specs.end() ? nullptr : &*found;
}

std::vector<std::string> describeInvalidDeltaProperties(const Properties& properties)
{
    std::vector<std::string> sentences;
    for (const auto& [key, value] : properties) {
        const PropertySpec* spec = key.starts_with("delta.") ? findProperty(deltaProperties(), key) : nullptr;
        if (spec && judgeValue(*spec, value) == ValueVerdict::Unusable) {
            sentences.push_back(
                fmt::format("The property {} is {}, but must be {}.", key, quoteValue(value), describeExpected(*spec)));
        }
    }
    return sentences;
}

} // namespace tablewright
