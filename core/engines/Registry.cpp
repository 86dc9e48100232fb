// SPDX-License-Identifier: MIT
#include "engines/Registry.h"

#include "catalog/EngineFiles.h"
#include "engines/delta_rs/DeltaRs.h"
#include "engines/kernel/Kernel.h"
#include "engines/lance/Lance.h"
#include "engines/spark/Spark.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <mutex>

namespace tablewright {
namespace {

/// A library that is not listed here is data alone.
std::unique_ptr<const Library> makeLibrary(std::string_view id)
{
    const std::map<std::string_view, std::unique_ptr<Library> (*)()> makers{
        {"delta-rs", makeDeltaRs},
        {"kernel", makeKernel},
        {"lance", makeLance},
        {"spark", makeSpark},
    };
    const auto found = makers.find(id);
    return found == makers.end() ? std::make_unique<Library>() : found->second();
}

Format formatInData(std::string_view name)
{
    return name == formatName(Format::Lance) ? Format::Lance : Format::Delta;
}

Dependency readDependency(const nlohmann::json& entry)
{
    Dependency dependency{entry.at("library")};
    for (const nlohmann::json& step : entry.value("versions", nlohmann::json::array())) {
        dependency.versions.emplace_back(readVersion(step, "since").value_or(Version{}),
                                         readVersion(step, "version").value());
    }
    return dependency;
}

void readRoles(const nlohmann::json& file, EngineEntry& entry)
{
    const std::map<std::string, Engine::Role> roles{
        {"options", Engine::Role::Options}, {"writer", Engine::Role::Writer}, {"client", Engine::Role::Client}};
    const nlohmann::json offered = file.value("offered", nlohmann::json::object());
    for (const std::string& role : file.at("roles").get<std::vector<std::string>>()) {
        std::vector<Version>& versions = entry.roles[roles.at(role)];
        for (const std::string& version : offered.value(role, std::vector<std::string>())) {
            versions.push_back(Version::parse(version).value());
        }
    }
}

void readVersionedFacts(const nlohmann::json& file, EngineEntry& entry)
{
    const std::map<std::string, Basis> bases{
        {"ran", Basis::Ran}, {"read", Basis::Read}, {"documented", Basis::Documented}};
    for (const nlohmann::json& span : file.value("checked", nlohmann::json::array())) {
        entry.checked.emplace_back(readVersionSpan(span), bases.at(span.at("basis")));
    }
    const nlohmann::json traits = file.value("traits", nlohmann::json::object());
    for (const auto& [name, trait] : traits.items()) {
        for (const nlohmann::json& span : trait.value("spans", nlohmann::json::array({trait}))) {
            entry.traits.emplace(name, Trait{readVersionSpan(span), trait.value("unless_named", false)});
        }
    }
    for (const auto& [member, schemes] :
         {std::pair{"schemes", &entry.schemes}, {"refused_schemes", &entry.refusedSchemes}}) {
        for (const nlohmann::json& scheme : file.value(member, nlohmann::json::array())) {
            schemes->emplace_back(scheme.is_string() ? scheme : scheme.at("name"), readVersionSpan(scheme));
        }
    }
}

EngineEntry readEngineEntry(const std::string& id, const nlohmann::json& file)
{
    constexpr int afterTheEngines = 10;
    EngineEntry entry{.id = id, .name = file.at("name")};
    entry.writerName = file.value("writer_name", entry.name);
    entry.package = file.value("package", id);
    entry.aliases = file.value("aliases", entry.aliases);
    entry.order = file.value("order", afterTheEngines);
    readRoles(file, entry);
    for (const std::string& format : file.value("formats", std::vector<std::string>())) {
        entry.formats.push_back(formatInData(format));
    }
    if (file.contains("usual_for")) {
        entry.usualFor = formatInData(file["usual_for"].get<std::string>());
    }
    entry.newest = readVersion(file, "newest");
    entry.dialect = file.value("dialect", "") == "spark" ? Dialect::Spark : Dialect::Rust;
    readVersionedFacts(file, entry);
    if (file.contains("builds_on")) {
        entry.buildsOn = readDependency(file["builds_on"]);
    }
    const nlohmann::json handsTo = file.value("hands_to", nlohmann::json::object());
    for (const auto& [format, reader] : handsTo.items()) {
        entry.handsTo.emplace(formatInData(format), readDependency(reader));
    }
    entry.consumes = file.value("consumes", entry.consumes);
    entry.renames = file.value("renames", entry.renames);
    entry.snakeCase = file.value("snake_case", false);
    if (const auto rule = file.find("recognised_by"); rule != file.end()) {
        entry.recognition = {rule->value("forms", std::vector<std::string>()), rule->at("text"), rule->at("because")};
    }
    entry.library = makeLibrary(id);
    return entry;
}

} // namespace

std::optional<Version> Dependency::versionIn(const std::optional<Version>& version) const
{
    std::optional<Version> shipped;
    for (const auto& [since, theirs] : versions) {
        if (!shipped || !version || since <= *version) {
            shipped = theirs;
        }
    }
    return shipped;
}

const KeyTable& EngineEntry::keysIn(const std::optional<Version>& version) const
{
    static std::mutex mutex;
    static std::map<std::pair<const EngineEntry*, std::optional<Version>>, KeyTable> tables;
    std::vector<KeyTable::File> files;
    if (buildsOn) {
        files.push_back({buildsOn->library, buildsOn->versionIn(version)});
    }
    files.push_back({id, version});
    const std::scoped_lock lock(mutex);
    return tables.try_emplace({this, version}, files).first->second;
}

const std::vector<EngineEntry>& engineEntries()
{
    static const std::vector<EngineEntry> entries = [] {
        std::vector<EngineEntry> all;
        for (const std::string& folder : engineFolders()) {
            if (const nlohmann::json file = readEngineFile(folder, "engine.json"); !file.empty()) {
                all.push_back(readEngineEntry(folder, file));
            }
        }
        std::ranges::stable_sort(all, {}, &EngineEntry::order);
        return all;
    }();
    return entries;
}

} // namespace tablewright
