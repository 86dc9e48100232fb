// SPDX-License-Identifier: MIT
#include "resolve/Variables.h"

#include "engines/Library.h"

#include <algorithm>

namespace tablewright {

ProviderVariables::ProviderVariables(const Engine& engine, Provider provider, const Environment& environment)
    : m_engine(engine), m_provider(provider)
{
    if (environment.all().empty() || provider == Provider::Local) {
        return;
    }
    for (const Assignment* variable : environment.all()) {
        if (const KeySpec* spec = findKey(engine, provider, variable->name);
            spec && engine.library().readsVariable(provider, *variable, *spec)) {
            offerFor(spec).all.push_back(variable);
            offerFor(spec).filling.push_back(variable);
        }
    }
    for (const KeySpec* spec : keysOf(engine, provider)) {
        const auto list = [&](const std::string& name) {
            const Assignment* variable = environment.find(name);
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

void ProviderVariables::join(std::vector<Setting>& settings) const
{
    if (m_offers.empty()) {
        return;
    }
    const Library::Names withheld =
        m_engine.library().withheldVariables(m_provider, settings, [this](std::string_view name) {
            return std::ranges::any_of(m_offers, [name](const Offer& offer) { return offer.spec->name == name; });
        });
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
        const bool seesAliases = !m_engine.has("variables-race-aliases") || offer.spec->exactCase;
        if (offer.overriding) {
            std::erase_if(candidates, isCanonical);
            candidates.push_back(offer.overriding);
        } else if (seesAliases ? candidates.empty() : std::ranges::none_of(candidates, isCanonical)) {
            candidates.insert(candidates.end(), offer.filling.begin(), offer.filling.end());
        }
    }
}

} // namespace tablewright
