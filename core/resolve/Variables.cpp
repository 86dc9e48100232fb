// SPDX-License-Identifier: MIT
#include "resolve/Variables.h"

#include <algorithm>

namespace tablewright {
namespace {

bool hasSetting(const std::vector<Setting>& settings, std::string_view name)
{
    return std::ranges::find(settings, name, &Setting::name) != settings.end();
}

} // namespace

ProviderVariables::ProviderVariables(const Engine& engine, Provider provider, const FlatMap& map)
    : m_engine(engine.kind), m_provider(provider)
{
    if (map.variables().empty() || provider == Provider::Local) {
        return;
    }
    for (const Assignment* variable : map.variables()) {
        if (const KeySpec* spec = findKey(engine, provider, variable->name); spec && readsByName(*variable, *spec)) {
            offerFor(spec).all.push_back(variable);
            offerFor(spec).filling.push_back(variable);
        }
    }
    for (const KeySpec* spec : keysOf(engine, provider)) {
        const auto list = [&](const std::string& name) {
            const Assignment* variable = map.variable(name);
            if (variable && !specOf(*variable)) {
                offerFor(spec).all.push_back(variable);
            }
            return variable;
        };
        for (const std::string& name : spec->variables) {
            if (const Assignment* variable = list(name); variable && offerFor(spec).filling.empty()) {
                offerFor(spec).filling = {variable};
            }
        }
        for (const std::string& name : spec->overriding) {
            if (const Assignment* variable = list(name)) {
                offerFor(spec).overriding = variable;
            }
        }
    }
}

ProviderVariables::Offer& ProviderVariables::offerFor(const KeySpec* spec)
{
    const auto found = std::ranges::find(m_offers, spec, &Offer::spec);
    return found != m_offers.end() ? *found : m_offers.emplace_back(Offer{.spec = spec});
}

/// object_store's own keys double as variable names; the keys that an engine adds list their variables instead.
bool ProviderVariables::readsByName(const Assignment& variable, const KeySpec& spec) const
{
    if (spec.exactCase || (!spec.provider && !spec.client)) {
        return false;
    }
    if (m_engine == Engine::Kind::DeltaRs && m_provider != Provider::S3) {
        return variable.name.starts_with(m_provider == Provider::Azure ? "AZURE_" : "GOOGLE_");
    }
    return true;
}

const KeySpec* ProviderVariables::specOf(const Assignment& variable) const
{
    for (const Offer& offer : m_offers) {
        if (std::ranges::find(offer.all, &variable) != offer.all.end()) {
            return offer.spec;
        }
    }
    return nullptr;
}

Assignments ProviderVariables::standingFor(const KeySpec& spec) const
{
    const auto found = std::ranges::find(m_offers, &spec, &Offer::spec);
    return found == m_offers.end() ? Assignments{} : found->all;
}

bool ProviderVariables::offers(std::string_view name) const
{
    return std::ranges::any_of(m_offers, [name](const Offer& offer) { return offer.spec->name == name; });
}

/// delta-rs admits the variables of at most one kind of credential, so that they do not outrank the map's.
ProviderVariables::Names ProviderVariables::withheldOnAzure(const std::vector<Setting>& settings) const
{
    static const std::vector<Names> kinds{
        {"azure_storage_account_key"},
        {"azure_storage_sas_key"},
        {"azure_storage_token"},
        {"azure_storage_client_id", "azure_storage_client_secret", "azure_storage_tenant_id"},
        {"azure_federated_token_file", "azure_storage_client_id", "azure_storage_tenant_id"},
    };
    Names withheld{"azure_storage_client_id", "azure_storage_client_secret", "azure_federated_token_file",
                   "azure_storage_sas_key",   "azure_storage_token",         "azure_msi_endpoint",
                   "azure_object_id",         "azure_msi_resource_id"};
    const auto inMap = [&](std::string_view name) { return hasSetting(settings, name); };
    const auto inEither = [&](std::string_view name) { return inMap(name) || offers(name); };

    if (inMap("azure_use_azure_cli") ||
        std::ranges::any_of(kinds, [&](const Names& kind) { return std::ranges::all_of(kind, inMap); })) {
        return withheld;
    }
    auto admitted = std::ranges::find_if(kinds, [&](const Names& kind) {
        return std::ranges::any_of(kind, inMap) && std::ranges::all_of(kind, inEither);
    });
    if (admitted == kinds.end()) {
        admitted = std::ranges::find_if(kinds, [&](const Names& kind) { return std::ranges::all_of(kind, inEither); });
    }
    if (admitted == kinds.end()) {
        return {};
    }
    std::erase_if(withheld, [&](std::string_view name) { return std::ranges::count(*admitted, name) > 0; });
    return withheld;
}

ProviderVariables::Names ProviderVariables::withheldFrom(const std::vector<Setting>& settings) const
{
    if (m_engine == Engine::Kind::DeltaRs && m_provider == Provider::Azure) {
        return withheldOnAzure(settings);
    }
    if (m_engine == Engine::Kind::DeltaRs && m_provider == Provider::Gcs) {
        constexpr std::string_view inlineKey = "google_service_account_key";
        constexpr std::string_view defaultsFile = "google_application_credentials";
        if (hasSetting(settings, inlineKey) || hasSetting(settings, defaultsFile)) {
            return {inlineKey, defaultsFile};
        }
        return offers(inlineKey) ? Names{defaultsFile} : Names{};
    }
    // Hadoop takes a credential whole from the first source that has one.
    if (m_engine == Engine::Kind::Spark && hasSetting(settings, "fs.s3a.access.key")) {
        return {"fs.s3a.secret.key", "fs.s3a.session.token"};
    }
    return {};
}

void ProviderVariables::join(std::vector<Setting>& settings) const
{
    if (m_offers.empty()) {
        return;
    }
    const Names withheld = withheldFrom(settings);
    for (const Offer& offer : m_offers) {
        if (std::ranges::count(withheld, offer.spec->name) > 0) {
            continue;
        }
        auto setting = std::ranges::find(settings, offer.spec, &Setting::spec);
        if (setting == settings.end()) {
            setting = settings.insert(setting, Setting{.spec = offer.spec, .name = offer.spec->name});
        }
        Assignments& candidates = setting->candidates;
        const auto isCanonical = [&offer](const Assignment* key) { return key->name == offer.spec->name; };
        // Lance looks only for the canonical name before it adds a variable; the others fold the spellings first.
        const bool seesAliases = m_engine != Engine::Kind::Lance || offer.spec->exactCase;
        if (offer.overriding) {
            std::erase_if(candidates, isCanonical);
            candidates.push_back(offer.overriding);
        } else if (seesAliases ? candidates.empty() : std::ranges::none_of(candidates, isCanonical)) {
            candidates.insert(candidates.end(), offer.filling.begin(), offer.filling.end());
        }
    }
}

} // namespace tablewright
