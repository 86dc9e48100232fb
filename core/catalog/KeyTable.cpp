// SPDX-License-Identifier: MIT
#include "catalog/KeyTable.h"

#include "catalog/EngineFiles.h"
#include "common/Text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace tablewright {
namespace {

ValueType valueTypeNamed(std::string_view name)
{
    constexpr std::array<std::string_view, 10> names{"text", "boolean", "unsigned", "float", "duration",
                                                     "url",  "path",    "base64",   "json",  "choice"};
    return static_cast<ValueType>(std::ranges::find(names, name) - names.begin());
}

/// Fills in the fields that `entry` has, so that it can amend an earlier one.
void readKeyFields(const nlohmann::json& entry, KeySpec& spec)
{
    const auto read = [&entry](const char* field, auto& target) {
        if (const auto found = entry.find(field); found != entry.end()) {
            found->get_to(target);
        }
    };
    read("aliases", spec.aliases);
    read("allowed", spec.allowed);
    read("secret", spec.secret);
    read("meaning", spec.meaning);
    read("role", spec.role);
    read("prefixed", spec.prefixed);
    read("exact", spec.exactCase);
    read("ordered", spec.ordered);
    read("any_case_value", spec.anyCaseValue);
    read("tolerant", spec.tolerant);
    read("required", spec.required);
    read("unused", spec.unused);
    read("only_in", spec.onlyIn);
    read("variables", spec.variables);
    read("overriding", spec.overriding);
    read("vended", spec.vendedOrder);
    if (entry.contains("type")) {
        spec.type = valueTypeNamed(entry["type"].get<std::string>());
    }
    if (entry.contains("default")) {
        spec.defaultValue = entry["default"].get<std::string>();
    }
}

const nlohmann::json& keysDocument(const std::string& folder)
{
    static const auto documents = [] {
        std::map<std::string, nlohmann::json> all;
        for (const std::string& each : engineFolders()) {
            all.emplace(each, readEngineFile(each, "keys.json"));
        }
        return all;
    }();
    return documents.at(folder);
}

} // namespace

const KeyTable::Index& KeyTable::indexOf(Provider provider) const
{
    std::call_once(m_read, [this] { m_content.read(m_files); });
    return m_content.providers.at(provider);
}

void KeyTable::Content::read(const std::vector<File>& files)
{
    const std::vector<const KeySpec*> common = readSection(files, "common", std::nullopt);
    const std::vector<const KeySpec*> client = readSection(files, "client", std::nullopt);
    for (int index = 0; index <= static_cast<int>(Provider::Unknown); ++index) {
        const auto provider = static_cast<Provider>(index);
        add(provider, readSection(files, providerName(provider), provider));
        if (isMajorCloud(provider)) {
            add(provider, client);
        }
        add(provider, common);
    }
}

const KeySpec* KeyTable::find(Provider provider, std::string_view name) const
{
    const Index& index = indexOf(provider);
    if (const auto found = index.spellings.find(name); found != index.spellings.end()) {
        return found->second;
    }
    if (std::ranges::any_of(name, [](char c) { return c >= 'A' && c <= 'Z'; })) {
        const auto found = index.spellings.find(toLower(name));
        if (found != index.spellings.end() && !found->second->exactCase) {
            return found->second;
        }
    }
    for (const KeySpec* family : index.families) {
        const std::string_view prefix = std::string_view(family->name).substr(0, family->name.size() - 1);
        if (name.size() > prefix.size() && name.starts_with(prefix)) {
            return family;
        }
    }
    return nullptr;
}

std::vector<const KeySpec*> KeyTable::Content::readSection(const std::vector<File>& files, std::string_view section,
                                                           std::optional<Provider> provider)
{
    std::vector<KeySpec*> specs;
    for (const File& file : files) {
        const nlohmann::json& document = keysDocument(file.folder);
        const auto entries = document.find(section);
        if (entries == document.end()) {
            continue;
        }
        for (const nlohmann::json& entry : *entries) {
            if (!file.everyVersion && !readVersionSpan(entry).holds(file.version)) {
                continue;
            }
            const auto& name = entry["name"].get_ref<const std::string&>();
            if (name == "*") {
                std::ranges::for_each(specs, [&entry](KeySpec* each) { readKeyFields(entry, *each); });
                continue;
            }
            auto spec = std::ranges::find(specs, name, &KeySpec::name);
            if (spec == specs.end()) {
                storage.push_back({.name = name, .provider = provider, .role = name, .client = section == "client"});
                spec = specs.insert(spec, &storage.back());
            }
            readKeyFields(entry, **spec);
        }
    }
    // An entry without a meaning only amends, and these versions may lack what it amends.
    std::erase_if(specs, [](const KeySpec* spec) { return spec->meaning.empty(); });
    return {specs.begin(), specs.end()};
}

void KeyTable::Content::add(Provider provider, const std::vector<const KeySpec*>& keys)
{
    Index& index = providers[provider];
    for (const KeySpec* spec : keys) {
        index.all.push_back(spec);
        if (spec->isFamily()) {
            index.families.push_back(spec);
            continue;
        }
        index.spellings.emplace(spec->name, spec);
        for (const std::string& alias : spec->aliases) {
            index.spellings.emplace(alias, spec);
        }
        if (spec->client) {
            index.spellings.emplace(prefixedNames.emplace_back(providerSpelling(*spec, provider)), spec);
        }
    }
}

std::vector<const KeySpec*> everyKey(Provider provider)
{
    static const KeyTable table = [] {
        std::vector<KeyTable::File> files;
        for (const std::string& folder : engineFolders()) {
            files.push_back({.folder = folder, .everyVersion = true});
        }
        return KeyTable(files);
    }();
    return table.all(provider);
}

} // namespace tablewright
