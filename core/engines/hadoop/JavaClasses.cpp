// SPDX-License-Identifier: MIT
#include "engines/hadoop/JavaClasses.h"

#include "catalog/EngineFiles.h"
#include "common/Text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright {
namespace {

std::string_view simpleClassName(std::string_view name)
{
    return name.substr(name.rfind('.') + 1);
}

} // namespace

JavaClass JavaClass::named(std::string_view name, std::string_view use, const Engine& engine)
{
    static const nlohmann::json catalog = readEngineFile("spark", "classes.json");
    const nlohmann::json& section = catalog.at(use);
    const nlohmann::json& classes = section["classes"];
    const auto nameOf = [](const nlohmann::json& entry) -> std::string_view {
        return entry["name"].get_ref<const std::string&>();
    };
    const auto isShipped = [&engine](const nlohmann::json& entry) { return engine.within(readVersionSpan(entry)); };

    if (const auto found = std::ranges::find(classes, name, nameOf); found != classes.end()) {
        JavaClass known{isShipped(*found) ? Standing::Shipped : Standing::OtherVersion, found->value("kind", "")};
        const auto alike = std::ranges::find_if(classes, [&](const nlohmann::json& entry) {
            return isShipped(entry) && entry.value("kind", "") == known.kind;
        });
        known.instead = alike == classes.end() ? "" : nameOf(*alike);
        return known;
    }

    const bool isInClosedPackage = std::ranges::any_of(
        section["packages"], [name](const nlohmann::json& each) { return name.starts_with(each.get<std::string>()); });
    const bool isMalformed = !isWordOf(name, "._$") || !contains(name, ".");
    JavaClass unknown{isInClosedPackage || isMalformed ? Standing::Missing : Standing::Custom};
    std::size_t least = 4;
    for (const nlohmann::json& entry : classes) {
        // A vendor's class may share its simple name with one of these, but not nearly its whole name.
        const std::size_t distance =
            unknown.standing == Standing::Missing
                ? editDistance(toLower(simpleClassName(name)), toLower(simpleClassName(nameOf(entry))))
                : editDistance(name, nameOf(entry)) + 1;
        if (distance < least && isShipped(entry)) {
            least = distance;
            unknown.instead = nameOf(entry);
        }
    }
    unknown.standing = unknown.instead.empty() ? unknown.standing : Standing::Missing;
    return unknown;
}

bool JavaClass::failsToLoad(const Engine& engine) const
{
    return standing == Standing::Missing || (standing == Standing::OtherVersion && engine.version());
}

std::vector<std::string> classNamesIn(std::string_view list)
{
    std::vector<std::string> names;
    for (const std::string_view part : split(list, ',')) {
        if (!trimmed(part).empty()) {
            names.emplace_back(trimmed(part));
        }
    }
    return names;
}

} // namespace tablewright
