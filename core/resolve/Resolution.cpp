// SPDX-License-Identifier: MIT
#include "resolve/Resolution.h"

#include "catalog/Values.h"
#include "common/Tasks.h"
#include "resolve/Interpreter.h"

#include <algorithm>
#include <unordered_map>

namespace tablewright {

struct Resolution::Data {
    explicit Data(Inputs given)
        : inputs(std::move(given)), reader(inputs.engine.reader(inputs.table->format)), map(inputs),
          interpreter(inputs.engine, reader, map)
    {
        std::vector<Base> bases = inputs.bases();
        stores.reserve(bases.size() + 1);
        stores.push_back({.uri = inputs.location});
        for (Base& base : bases) {
            const bool bound = map.binding(base.path) != nullptr && reader.has("bindings");
            stores.push_back({.id = {base.id},
                              .name = std::move(base.name),
                              .uri = std::move(base.path),
                              .planned = base.planned,
                              .bound = bound});
        }
        for (ResolvedStore& store : stores) {
            store.provider = providerOf(store.uri);
            if (std::ranges::count(providers, store.provider, &ResolvedStore::provider) == 0) {
                providers.push_back(&store);
                interpreter.addProvider(store);
            }
        }
        shareWork(stores.size() >= manyStores, [this](std::size_t first, std::size_t step) {
            for (std::size_t index = first; index < stores.size(); index += step) {
                interpreter.interpret(stores[index], own(stores[index]));
            }
        });
        for (const Assignment* key : map.all()) {
            if (key->base && !find({key->base})) {
                ignored.push_back(key);
            }
            if (const auto at =
                    key->name == "expires_at_millis" ? parseOptionNumber(key->value.reveal()) : std::nullopt) {
                expiresAt = std::min(*at, expiresAt.value_or(*at));
            }
        }
    }

    const Assignments& own(const ResolvedStore& store) const
    {
        static const Assignments none;
        if (store.bound) {
            return *map.binding(store.uri);
        }
        return store.id.base && reader.has("scoped-keys") ? map.scopedTo(*store.id.base) : none;
    }

    const ResolvedStore* find(StoreId id) const
    {
        const auto found = std::ranges::lower_bound(stores, id, {}, &ResolvedStore::id);
        return found != stores.end() && found->id == id ? &*found : nullptr;
    }

    Inputs inputs;
    Engine reader;
    FlatMap map;
    Interpreter interpreter;
    std::vector<ResolvedStore> stores;
    std::vector<const ResolvedStore*> providers;
    Assignments ignored;
    std::optional<Millis> expiresAt;
};

Resolution::Resolution(Inputs inputs) : m_data(std::make_unique<const Data>(std::move(inputs))) {}

Resolution::~Resolution() = default;

const Inputs& Resolution::inputs() const
{
    return m_data->inputs;
}

const Engine& Resolution::reader() const
{
    return m_data->reader;
}

const std::vector<ResolvedStore>& Resolution::stores() const
{
    return m_data->stores;
}

const ResolvedStore* Resolution::store(StoreId id) const
{
    return m_data->find(id);
}

const std::vector<const ResolvedStore*>& Resolution::providers() const
{
    return m_data->providers;
}

const ResolvedStore* Resolution::firstStoreOf(Provider provider) const
{
    const auto found = std::ranges::find(providers(), provider, &ResolvedStore::provider);
    return found == providers().end() ? nullptr : *found;
}

const Assignments& Resolution::flatMap() const
{
    return m_data->map.all();
}

const Assignment* Resolution::find(std::string_view key) const
{
    return m_data->map.find(key);
}

const Assignments& Resolution::ignored() const
{
    return m_data->ignored;
}

const Assignments& Resolution::shared() const
{
    return m_data->map.shared();
}

const Assignments& Resolution::own(const ResolvedStore& store) const
{
    return m_data->own(store);
}

const Assignments& Resolution::scopedTo(BaseId base) const
{
    return m_data->map.scopedTo(base);
}

const Assignments& Resolution::variables() const
{
    return m_data->map.environment().all();
}

const Assignment* Resolution::variable(std::string_view name) const
{
    return m_data->map.environment().find(name);
}

const KeySpec* Resolution::specOf(const ResolvedStore& store, const Assignment& assignment) const
{
    return m_data->interpreter.specOf(store, assignment);
}

Assignments Resolution::spellingsOf(const ResolvedStore& store, const KeySpec& spec, Source source) const
{
    return source == Source::Environment ? m_data->interpreter.variablesFor(store, spec)
                                         : m_data->interpreter.sharedFor(store, spec);
}

Assignments Resolution::overlay(const ResolvedStore& store) const
{
    Assignments keys = store.bound ? Assignments{} : shared();
    std::unordered_map<std::string_view, std::size_t> positions;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        positions.emplace(keys[index]->name, index);
    }
    for (const Assignment* key : own(store)) {
        const auto [position, isNew] = positions.emplace(key->name, keys.size());
        if (isNew) {
            keys.push_back(key);
        } else {
            keys[position->second] = key;
        }
    }
    return keys;
}

Assignments Resolution::environment(const ResolvedStore& store) const
{
    Assignments joined;
    for (const Setting& setting : store.settings) {
        std::ranges::copy_if(setting.candidates, std::back_inserter(joined),
                             [](const Assignment* candidate) { return candidate->source == Source::Environment; });
    }
    return joined;
}

std::optional<Millis> Resolution::expiresAt() const
{
    return m_data->expiresAt;
}

Millis Resolution::refreshOffset() const
{
    constexpr Millis defaultOffset = 60'000;
    const Assignment* offset = find("refresh_offset_millis");
    return offset ? parseOptionNumber(offset->value.reveal()).value_or(defaultOffset) : defaultOffset;
}

std::optional<Millis> Resolution::refreshAt() const
{
    const std::optional<Millis> expiry = expiresAt();
    return expiry ? std::optional(std::max<Millis>(*expiry - refreshOffset(), 0)) : std::nullopt;
}

} // namespace tablewright
