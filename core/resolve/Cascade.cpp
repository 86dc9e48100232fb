// SPDX-License-Identifier: MIT
#include "catalog/Values.h"
#include "resolve/Interpreter.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

using Fate = CascadeStep::Fate;

CascadeStep stepOfCandidate(const Setting& setting, const Assignment& candidate)
{
    if (!setting.isInForce()) {
        return {&candidate, setting.isUndetermined() ? Fate::Candidate : Fate::Outranked, setting.reason};
    }
    if (meanTheSame(*setting.spec, candidate.value.reveal(), setting.chosen->value.reveal())) {
        return {&candidate, Fate::InForce};
    }
    return {&candidate, Fate::Outranked, fmt::format("The name {} is looked for first.", setting.chosen->name)};
}

CascadeStep stepOfVariable(const Resolution& resolution, const Setting* setting, const Assignment& variable)
{
    if (!setting) {
        return {&variable, Fate::Overridden,
                fmt::format("{} withholds this variable, because another credential is complete.",
                            resolution.reader().name())};
    }
    return {&variable, Fate::Overridden, fmt::format("{} overrides this variable.", setting->closest().key)};
}

CascadeStep stepOf(const Resolution& resolution, const ResolvedStore& store, const Setting* setting,
                   const Assignment& key)
{
    if (setting && std::ranges::count(setting->candidates, &key) > 0) {
        return stepOfCandidate(*setting, key);
    }
    if (key.source == Source::Environment) {
        return stepOfVariable(resolution, setting, key);
    }
    if (store.bound && key.source != Source::Binding) {
        return {&key, Fate::Overridden, "base_store_params replaces all options of this base."};
    }
    if (key.base && !resolution.reader().has("scoped-keys")) {
        return {&key, Fate::NotRead, fmt::format("{} does not read base_<id>. keys.", resolution.reader().title())};
    }
    const Assignments& own = resolution.own(store);
    if (const auto closer = std::ranges::find(own, key.name, &Assignment::name);
        key.source == Source::Shared && closer != own.end()) {
        return {&key, Fate::Overridden, fmt::format("{} overrides it.", (*closer)->key)};
    }
    if (setting) {
        return {&key, Fate::Overridden, fmt::format("The variable {} replaces it.", setting->candidates.back()->key)};
    }
    return {&key, Fate::NotRead,
            fmt::format("{} does not read this key for {} stores.", resolution.reader().name(),
                        store.provider == Provider::Local ? "local" : providerTitle(store.provider))};
}

} // namespace

std::vector<CascadeStep> Resolution::cascade(const ResolvedStore& store, std::string_view name) const
{
    const auto named = std::ranges::find(store.settings, name, &Setting::name);
    const Setting* setting = named == store.settings.end() ? nullptr : &*named;
    std::vector<CascadeStep> steps;
    const auto collect = [&](const Assignments& keys) {
        for (const Assignment* key : keys) {
            const KeySpec* spec = specOf(store, *key);
            const bool competes =
                spec ? settingName(*spec, *key) == name : key->source != Source::Environment && key->name == name;
            if (!competes) {
                continue;
            }
            steps.push_back(stepOf(*this, store, setting, *key));
            for (const Assignment* later = key; later->replaced; later = later->replaced) {
                steps.push_back(
                    {later->replaced, Fate::Overridden, fmt::format("{} replaces it.", later->origin().text())});
            }
        }
    };
    if (store.bound) {
        collect(own(store));
    }
    if (store.id.base) {
        collect(scopedTo(*store.id.base));
    }
    collect(shared());
    collect(variables());

    std::ranges::stable_sort(steps, {}, [setting](const CascadeStep& step) {
        if (setting && step.assignment == setting->chosen) {
            return 0;
        }
        return step.fate == Fate::Overridden ? 3 : step.fate == Fate::InForce ? 1 : 2;
    });
    return steps;
}

} // namespace tablewright
