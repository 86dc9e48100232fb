// SPDX-License-Identifier: MIT
#include "resolve/Interpreter.h"

#include "catalog/Values.h"
#include "engines/Library.h"

#include <algorithm>

namespace tablewright {

const KeySpec* Interpreter::specOfKey(const ResolvedStore& store, const Assignment& key) const
{
    const KeySpec* spec = m_engine.library().specOf(m_engine, store, key);
    const bool isKeptBack = spec && spec->onlyIn.empty() && m_chosen != m_engine && m_chosen.consumes(key.name);
    return isKeptBack ? nullptr : spec;
}

const KeySpec* Interpreter::specOf(const ResolvedStore& store, const Assignment& assignment) const
{
    return assignment.source == Source::Environment ? m_common.at(store.provider).variables.specOf(assignment)
                                                    : specOfKey(store, assignment);
}

Assignments Interpreter::sharedFor(const ResolvedStore& store, const KeySpec& spec) const
{
    const std::vector<Setting>& shared = m_common.at(store.provider).shared;
    const auto found = std::ranges::find(shared, &spec, &Setting::spec);
    return found == shared.end() ? Assignments{} : found->candidates;
}

Assignments Interpreter::variablesFor(const ResolvedStore& store, const KeySpec& spec) const
{
    return m_common.at(store.provider).variables.standingFor(spec);
}

void Interpreter::addProvider(const ResolvedStore& store)
{
    Common common{.variables = ProviderVariables(m_engine, store.provider, m_map.environment())};
    overlay(store, m_map.shared(), common.shared);
    m_common.emplace(store.provider, std::move(common));
}

void Interpreter::overlay(const ResolvedStore& store, const Assignments& keys, std::vector<Setting>& settings) const
{
    // A provider has a few dozen settings, but a family any number of members.
    std::unordered_map<std::string_view, std::size_t> members;
    for (std::size_t index = 0; index < settings.size(); ++index) {
        if (settings[index].spec->isFamily()) {
            members.emplace(settings[index].candidates.front()->name, index);
        }
    }
    for (const Assignment* key : keys) {
        const KeySpec* spec = specOfKey(store, *key);
        if (!spec) {
            continue;
        }
        const std::size_t index =
            spec->isFamily() ? members.emplace(key->name, settings.size()).first->second
                             : std::size_t(std::ranges::find(settings, spec, &Setting::spec) - settings.begin());
        if (index == settings.size()) {
            settings.push_back({.spec = spec, .name = settingName(*spec, *key)});
        }
        Assignments& candidates = settings[index].candidates;
        if (key->base) {
            std::erase_if(candidates,
                          [key](const Assignment* other) { return !other->base && other->name == key->name; });
        }
        candidates.push_back(key);
    }
}

void Interpreter::setExpiry(ResolvedStore& store, const Assignments& own) const
{
    // Only Lance acts on the key, but it tells the truth about the credential for every engine.
    constexpr std::string_view name = "expires_at_millis";
    const auto ownKey = std::ranges::find(own, name, &Assignment::name);
    if (const Assignment* key = ownKey != own.end() ? *ownKey : store.bound ? nullptr : m_map.find(name)) {
        store.expiresAt = parseOptionNumber(key->value.reveal());
        store.expirySource = store.expiresAt ? key : nullptr;
    }
    store.credentialExpiresAt = store.expiresAt;
    if (const Assignment* sas = store.inForce("azure_storage_sas_key")) {
        if (const auto expiry = readSas(sas->value.reveal()).expiresAt) {
            store.credentialExpiresAt = std::min(*expiry, store.expiresAt.value_or(*expiry));
        }
    }
}

void Interpreter::interpret(ResolvedStore& store, const Assignments& own) const
{
    const Common& common = m_common.at(store.provider);
    if (!store.bound) {
        store.settings.reserve(common.shared.size() + own.size());
        store.settings = common.shared;
    }
    overlay(store, own, store.settings);
    common.variables.join(store.settings);
    const Library& library = m_engine.library();
    for (Setting& setting : store.settings) {
        setting.chosen = &setting.closest();
        if (!setting.spec->unused.empty()) {
            setAside(setting, setting.spec->unused);
        } else if (setting.candidates.size() > 1) {
            library.chooseSpelling(m_engine, setting);
        }
    }
    store.modelled = store.provider == Provider::Local || library.models(store);
    if (!store.modelled) {
        // The races are object_store's. Without a model of the other client, the closest key is the best guess.
        for (Setting& setting : store.settings) {
            chooseAmong(setting, setting.closest().name);
        }
    }
    if (store.provider == Provider::Local) {
        store.connection.credential = Credential::None;
    } else {
        library.connect(Connecting(store, m_engine, m_map.all(), m_map.environment()));
    }
    for (const Setting& setting : store.settings) {
        if (setting.isUndetermined()) {
            store.connection.undetermined.emplace_back(setting.name);
        }
    }
    setExpiry(store, own);
}

} // namespace tablewright
