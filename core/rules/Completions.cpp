// SPDX-License-Identifier: MIT
#include "rules/Completions.h"

#include "catalog/Secrecy.h"
#include "common/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace tablewright {
namespace {

constexpr std::pair<Provider, std::string_view> providerHomes[] = {
    {Provider::S3, "s3://"},          {Provider::Azure, "az://"},       {Provider::Gcs, "gs://"},
    {Provider::Oss, "oss://"},        {Provider::Cos, "cos://"},        {Provider::Tos, "tos://"},
    {Provider::HuggingFace, "hf://"}, {Provider::GooseFs, "goosefs://"}};

/// The provider that a key gives away: the only large cloud that reads it, or else the first of the others.
std::optional<Provider> providerShownBy(const Engine& reader, std::string_view name)
{
    std::vector<Provider> readers;
    for (const auto& [provider, home] : providerHomes) {
        if (findKey(reader, provider, name) != nullptr) {
            readers.push_back(provider);
        }
    }
    return readers.empty() || std::ranges::count_if(readers, isMajorCloud) > 1 ? std::nullopt
                                                                               : std::optional(readers.front());
}

/// As azure_storage_access_key does. The provider must read the key.
bool bearsProvidersName(const Engine& reader, Provider provider, std::string_view name)
{
    const std::string spelling(providerSpelling(*findKey(reader, provider, name), provider));
    return toLower(name).starts_with(toLower(spelling.substr(0, spelling.find('_') + 1)));
}

/// Hadoop's keys start with their file system, and the longer ones name a bucket or an account.
std::string hadoopHomeOf(std::string_view name)
{
    const std::vector<std::string_view> parts = split(name, '.');
    if (name.starts_with("fs.s3a.bucket.") && parts.size() > 4) {
        return fmt::format("s3a://{}/", parts[3]);
    }
    if (name.starts_with("fs.azure.") && name.ends_with(".core.windows.net") && parts.size() > 6) {
        const std::string_view service = parts[parts.size() - 4];
        return fmt::format("{}://data@{}.{}.core.windows.net/", service == "blob" ? "wasbs" : "abfss",
                           parts[parts.size() - 5], service);
    }
    return name.starts_with("fs.s3a.")     ? "s3a://"
           : name.starts_with("fs.azure.") ? "abfss://"
           : name.starts_with("fs.gs.")    ? "gs://"
                                           : "";
}

std::string locationAt(const std::string& home, bool second, bool hadoop)
{
    const std::string name = second ? "another" : "some";
    if (!home.ends_with("://")) {
        return home + "table";
    }
    if (providerOf(home) == Provider::Azure) {
        return second || hadoop ? fmt::format("abfss://{0}@{0}.dfs.core.windows.net/table", name) : "az://some/table";
    }
    return fmt::format("{}{}-bucket/table", home, name);
}

class Completer {
public:
    Completer(const Inputs& inputs, const Completion& completion)
        : m_inputs(inputs), m_completion(completion), m_reader(inputs.engine.reader(inputs.table->format)),
          m_second(completion.variant == Completion::Variant::Second)
    {
    }

    Inputs make()
    {
        Inputs result = m_inputs;
        result.unknown = {};
        if (!m_completion.home.empty()) {
            result.location = locationAt(m_completion.home, m_second, m_reader.has("hadoop"));
        }
        m_provider = providerOf(result.location);
        std::vector<std::pair<std::string, std::string>> variables;
        for (Layer& layer : result.layers) {
            if (const Code* code = layer.document->code(); code != nullptr && layer.enabled) {
                variables.insert(variables.end(), code->variables.begin(), code->variables.end());
                addBases(*code, result);
                layer.document = complete(*layer.document);
            }
        }
        if (result.environment && result.environment->document->code() != nullptr) {
            result.environment->document = complete(*result.environment->document);
        }
        // What code puts into its environment may or may not be there by the time of the call.
        if (m_second && !variables.empty()) {
            result.environment = withVariables(result.environment, variables);
        }
        return result;
    }

private:
    const KeySpec* specOf(std::string_view key) const
    {
        const std::string_view name = splitScope(key).name;
        return findKey(m_reader,
                       m_inputs.unknown.provider || key == name ? m_provider
                                                                : providerShownBy(m_reader, name).value_or(m_provider),
                       name);
    }

    /// The text of a key or a variable that is known and reaches the same setting.
    std::optional<std::string> rivalOf(const KeySpec& spec) const
    {
        std::vector<Layer> layers = m_inputs.layers;
        if (m_inputs.environment) {
            layers.push_back(*m_inputs.environment);
        }
        for (const Layer& layer : layers) {
            const Code* code = layer.document->code();
            for (const PassedKey& key : code != nullptr ? code->passed : std::vector<PassedKey>()) {
                if (key.value.isKnown() && specOf(key.name) == &spec) {
                    return key.value.reveal();
                }
            }
            for (const Entry& entry : code == nullptr ? layer.document->entries() : std::vector<Entry>()) {
                if (specOf(entry.key) == &spec) {
                    return entry.value.reveal();
                }
            }
        }
        return std::nullopt;
    }

    std::string textFor(const PassedKey& key)
    {
        const KeySpec* spec = specOf(key.name);
        if (const auto rival = spec != nullptr && m_second ? rivalOf(*spec) : std::nullopt;
            rival && spec->type != ValueType::Boolean) {
            return *rival;
        }
        if (spec != nullptr && spec->type == ValueType::Boolean) {
            return rivalOf(*spec).value_or(m_second ? "false" : "true");
        }
        if (spec != nullptr && spec->type == ValueType::Choice && !spec->allowed.empty()) {
            return m_second ? spec->allowed.back() : spec->allowed.front();
        }
        const std::string start =
            key.pattern.substr(0, key.pattern.find("://") == std::string::npos ? 0 : key.pattern.find("://") + 3);
        return m_second ? start + std::string(unknownPart) : fmt::format("{}{}{}", start, unknownPart, ++m_unknowns);
    }

    bool keeps(const Code& code, const std::string& key, std::string_view name) const
    {
        const std::set<std::string>* keys = &code == m_completion.code ? m_completion.keys
                                            : code.branches.empty()    ? nullptr
                                                                       : &code.branches.front().possible;
        if (keys != nullptr && code.origins.contains(key) && !keys->contains(key)) {
            return false;
        }
        // Where the keys are all that tells the provider, those of another provider are for another location.
        if (!m_inputs.unknown.provider || splitScope(name).base || findKey(m_reader, m_provider, name) != nullptr) {
            return true;
        }
        const auto reads = [&](Provider other) { return findKey(m_reader, other, name) != nullptr; };
        return !reads(Provider::Local) && std::ranges::none_of(keyedProviders(), reads);
    }

    DocumentPtr complete(const Document& document)
    {
        const Code& code = *document.code();
        Code known{.title = code.title};
        for (PassedKey key : code.passed) {
            if (keeps(code, key.key, key.name)) {
                key.value = key.value.isKnown() ? key.value : classifyValue(key.name, textFor(key));
                known.entries.push_back({key.key, key.value, key.origin.line});
                known.passed.push_back(std::move(key));
            }
        }
        std::ranges::copy_if(code.problems, std::back_inserter(known.problems),
                             [&](const Problem& problem) { return keeps(code, problem.key, ""); });
        return Document::fromCode(document.name(), {}, {}, std::move(known));
    }

    void addBases(const Code& code, Inputs& inputs) const
    {
        std::map<BaseId, std::vector<PassedKey>> scopes;
        for (const PassedKey& key : m_completion.withBases ? code.passed : std::vector<PassedKey>()) {
            if (const auto [base, name] = splitScope(key.name); base) {
                scopes[*base].push_back({.name = std::string(name)});
            }
        }
        for (const auto& [id, keys] : scopes) {
            inputs.plannedBases.push_back(
                {.id = id, .path = locationAt(homesOfKeys(m_reader, keys).front(), m_second, false), .planned = true});
        }
    }

    static Layer withVariables(const std::optional<Layer>& given,
                               const std::vector<std::pair<std::string, std::string>>& variables)
    {
        std::map<std::string, Value> all;
        for (const Entry& entry : given && given->enabled ? given->document->entries() : std::vector<Entry>()) {
            all[entry.key] = entry.value;
        }
        for (const auto& [name, text] : variables) {
            all[name] = classifyValue(name, text);
        }
        Code code;
        for (const auto& [name, value] : all) {
            const Entry* entry = given ? given->document->find(name) : nullptr;
            code.entries.push_back({name, value, entry != nullptr ? entry->line : 0});
            code.passed.push_back(
                {name, name, value, "", given ? Origin{given->document->name(), code.entries.back().line} : Origin{}});
        }
        return {Document::fromCode(given ? given->document->name() : "the code", {}, {}, std::move(code))};
    }

    const Inputs& m_inputs;
    const Completion& m_completion;
    const Engine m_reader;
    const bool m_second;
    Provider m_provider = Provider::Local;
    int m_unknowns = 0;
};

} // namespace

std::vector<std::string> homesOfKeys(const Engine& reader, const std::vector<PassedKey>& keys)
{
    constexpr std::size_t mostHomes = 12;
    const bool hadoop = reader.has("hadoop");
    std::vector<std::string> homes;
    for (const PassedKey& key : keys) {
        const std::optional<Provider> provider = hadoop ? std::nullopt : providerShownBy(reader, key.name);
        std::string home =
            provider
                ? std::string(std::ranges::find(providerHomes, *provider, &std::pair<Provider, std::string_view>::first)
                                  ->second)
            : hadoop ? hadoopHomeOf(key.name)
                     : "";
        if (!home.empty() && homes.size() < mostHomes && std::ranges::count(homes, home) == 0) {
            homes.push_back(std::move(home));
        }
    }
    return homes.empty() ? std::vector<std::string>{hadoop ? "s3a://" : "s3://"} : homes;
}

bool isOutnumbered(std::string_view home, const Engine& reader, const std::vector<PassedKey>& keys)
{
    if (reader.has("hadoop")) {
        return false;
    }
    std::map<Provider, int> counts;
    for (const PassedKey& key : keys) {
        const std::optional<Provider> provider = providerShownBy(reader, key.name);
        if (provider == providerOf(home) && bearsProvidersName(reader, *provider, key.name)) {
            return false;
        }
        if (provider) {
            ++counts[*provider];
        }
    }
    const int own = counts[providerOf(home)];
    return own > 0 && std::ranges::any_of(counts, [own](const auto& other) { return other.second > own; });
}

Inputs completed(const Inputs& inputs, const Completion& completion)
{
    return Completer(inputs, completion).make();
}

} // namespace tablewright
