// SPDX-License-Identifier: MIT
#include "catalog/KeyCatalog.h"

#include "common/Files.h"
#include "common/Text.h"
#include "common/Uri.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <deque>
#include <unordered_map>

namespace tablewright {
namespace {

struct ProviderFacts {
    std::string_view name;
    std::string_view title;
    std::string_view clientPrefix;
};

constexpr std::array<ProviderFacts, 10> providerFacts{{
    {"local", "Local", ""},
    {"s3", "S3", "aws_"},
    {"azure", "Azure", "azure_"},
    {"gcs", "GCS", "google_"},
    {"oss", "OSS", ""},
    {"cos", "COS", ""},
    {"tos", "TOS", ""},
    {"huggingface", "Hugging Face", ""},
    {"goosefs", "GooseFS", ""},
    {"unknown", "Unknown", ""},
}};

struct SchemeFacts {
    std::string_view scheme;
    Provider provider;
    bool lance;
    bool deltaRs;
};

constexpr std::array<SchemeFacts, 22> schemeFacts{{
    {"", Provider::Local, true, true},
    {"file", Provider::Local, true, true},
    {"file-object-store", Provider::Local, true, false},
    {"memory", Provider::Local, true, true},
    {"s3", Provider::S3, true, true},
    {"s3+ddb", Provider::S3, true, false},
    {"s3a", Provider::S3, false, true},
    {"s3n", Provider::S3, false, false},
    {"az", Provider::Azure, true, true},
    {"abfss", Provider::Azure, true, true},
    {"abfs", Provider::Azure, false, true},
    {"adl", Provider::Azure, false, true},
    {"azure", Provider::Azure, false, true},
    {"wasb", Provider::Azure, false, false},
    {"wasbs", Provider::Azure, false, false},
    {"gs", Provider::Gcs, true, true},
    {"oss", Provider::Oss, true, true},
    {"cos", Provider::Cos, true, true},
    {"tos", Provider::Tos, true, true},
    {"hf", Provider::HuggingFace, true, true},
    {"goosefs", Provider::GooseFs, true, true},
    {"https", Provider::Unknown, false, false},
}};

const ProviderFacts& factsOf(Provider provider)
{
    return providerFacts.at(static_cast<std::size_t>(provider));
}

ValueType valueTypeNamed(std::string_view name)
{
    constexpr std::array<std::string_view, 10> names{"text", "boolean", "unsigned", "float", "duration",
                                                     "url",  "path",    "base64",   "json",  "choice"};
    return static_cast<ValueType>(std::ranges::find(names, name) - names.begin());
}

/// Fills in the fields that `entry` has, so that an engine's own block can be read over the common ones.
void readKeyFields(const nlohmann::json& entry, KeySpec& spec)
{
    const auto read = [&entry](const char* field, auto& target) {
        if (const auto found = entry.find(field); found != entry.end()) {
            found->get_to(target);
        }
    };
    read("name", spec.name);
    read("aliases", spec.aliases);
    read("allowed", spec.allowed);
    read("secret", spec.secret);
    read("meaning", spec.meaning);
    read("role", spec.role);
    read("exact", spec.exactCase);
    read("ordered", spec.ordered);
    read("any_case_value", spec.anyCaseValue);
    read("tolerant", spec.tolerant);
    read("required", spec.required);
    read("unused", spec.unused);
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

const nlohmann::json& storageKeysDocument()
{
    static const auto document = nlohmann::json::parse(readFile(":/catalog/storage-keys.json", 1U << 20U));
    return document;
}

/// The keys of one engine, indexed by provider and spelling.
class EngineKeys {
public:
    explicit EngineKeys(Engine engine) : m_engine(std::move(engine))
    {
        const std::vector<const KeySpec*> common = readSection("common", std::nullopt);
        const std::vector<const KeySpec*> client = readSection("client", std::nullopt);
        for (std::size_t index = 0; index < m_providers.size(); ++index) {
            const auto provider = static_cast<Provider>(index);
            const std::string_view prefix = factsOf(provider).clientPrefix;
            add(m_providers.at(index), readSection(factsOf(provider).name, provider), {});
            if (!prefix.empty()) {
                add(m_providers.at(index), client, prefix);
            }
            add(m_providers.at(index), common, {});
        }
    }

    const std::vector<const KeySpec*>& all(Provider provider) const { return indexOf(provider).all; }

    const KeySpec* find(Provider provider, std::string_view name) const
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

private:
    struct Index {
        std::vector<const KeySpec*> all;
        std::vector<const KeySpec*> families;
        std::unordered_map<std::string_view, const KeySpec*> spellings;
    };

    const Index& indexOf(Provider provider) const { return m_providers.at(static_cast<std::size_t>(provider)); }

    std::vector<const KeySpec*> readSection(std::string_view section, std::optional<Provider> provider)
    {
        std::vector<const KeySpec*> specs;
        const auto entries = storageKeysDocument().find(section);
        if (entries == storageKeysDocument().end()) {
            return specs;
        }
        const std::string flag = Engine{.kind = m_engine.kind}.text();
        const bool usesObjectStore = m_engine.kind != Engine::Kind::Spark;
        for (const nlohmann::json& entry : *entries) {
            const bool reads = entry.contains("only") ? entry["only"] == flag : usesObjectStore;
            if (!reads || (m_engine.isEarlyLance() && entry.contains("recent"))) {
                continue;
            }
            KeySpec& spec = m_specs.emplace_back(KeySpec{.provider = provider, .client = section == "client"});
            readKeyFields(entry, spec);
            if (entry.contains(flag)) {
                readKeyFields(entry[flag], spec);
            }
            if (spec.role.empty()) {
                spec.role = spec.name;
            }
            if (m_engine.kind != Engine::Kind::Lance) {
                spec.overriding.clear();
                spec.vendedOrder.clear();
            }
            specs.push_back(&spec);
        }
        return specs;
    }

    void add(Index& index, const std::vector<const KeySpec*>& specs, std::string_view prefix)
    {
        for (const KeySpec* spec : specs) {
            index.all.push_back(spec);
            if (spec->isFamily()) {
                index.families.push_back(spec);
                continue;
            }
            index.spellings.emplace(spec->name, spec);
            for (const std::string& alias : spec->aliases) {
                index.spellings.emplace(alias, spec);
            }
            if (!prefix.empty()) {
                index.spellings.emplace(m_prefixedNames.emplace_back(std::string(prefix) + spec->name), spec);
            }
        }
    }

    Engine m_engine;
    std::deque<KeySpec> m_specs;
    std::deque<std::string> m_prefixedNames;
    std::array<Index, providerFacts.size()> m_providers;
};

const EngineKeys& keysOfEngine(const Engine& engine)
{
    if (engine.kind == Engine::Kind::DeltaRs) {
        static const EngineKeys deltaRs(engine);
        return deltaRs;
    }
    if (engine.kind == Engine::Kind::Spark) {
        static const EngineKeys spark(engine);
        return spark;
    }
    if (engine.isEarlyLance()) {
        static const EngineKeys earlyLance(engine);
        return earlyLance;
    }
    static const EngineKeys lance(engine);
    return lance;
}

} // namespace

Provider providerOf(std::string_view uri)
{
    const auto facts = std::ranges::find(schemeFacts, Uri::parse(uri).scheme, &SchemeFacts::scheme);
    return facts == schemeFacts.end() ? Provider::Unknown : facts->provider;
}

std::string_view providerName(Provider provider)
{
    return factsOf(provider).name;
}

std::string_view providerTitle(Provider provider)
{
    return factsOf(provider).title;
}

const KeySpec* findKey(const Engine& engine, Provider provider, std::string_view name)
{
    return keysOfEngine(engine).find(provider, name);
}

std::vector<const KeySpec*> keysOf(const Engine& engine, Provider provider)
{
    return keysOfEngine(engine).all(provider);
}

const std::vector<Provider>& keyedProviders()
{
    static const std::vector providers{Provider::S3,  Provider::Azure, Provider::Gcs,         Provider::Oss,
                                       Provider::Cos, Provider::Tos,   Provider::HuggingFace, Provider::GooseFs};
    return providers;
}

bool acceptsScheme(const Engine& engine, std::string_view scheme)
{
    const auto facts = std::ranges::find(schemeFacts, scheme, &SchemeFacts::scheme);
    // Both libraries can be given further stores, and Hadoop any: only a known refusal counts.
    if (facts == schemeFacts.end() || engine.kind == Engine::Kind::Spark) {
        return true;
    }
    return engine.kind == Engine::Kind::Lance ? facts->lance : facts->deltaRs;
}

std::string providerSpelling(const KeySpec& spec, Provider provider)
{
    return spec.client ? std::string(factsOf(provider).clientPrefix) + spec.name : spec.name;
}

} // namespace tablewright
