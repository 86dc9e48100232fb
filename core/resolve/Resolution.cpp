// SPDX-License-Identifier: MIT
#include "resolve/Resolution.h"

#include "catalog/Secrecy.h"
#include "catalog/Values.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "resolve/Interpreter.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace tablewright {
namespace {

struct CredentialWords {
    std::string_view name;
    std::string_view title;
};

constexpr std::array<CredentialWords, 10> credentialWords{{
    {"none", "none"},
    {"key-pair", "key pair"},
    {"account-key", "account key"},
    {"sas", "SAS"},
    {"bearer-token", "bearer token"},
    {"service-account", "service account"},
    {"client-secret", "client secret"},
    {"workload-identity", "workload identity"},
    {"anonymous", "anonymous"},
    {"ambient", "the host's identity"},
}};

Engine readerOf(const Inputs& inputs)
{
    const bool isLanceConnector = inputs.engine.kind == Engine::Kind::Spark && inputs.table->format == Format::Lance;
    return isLanceConnector ? Engine{} : inputs.engine;
}

} // namespace

std::string_view sourceName(Source source)
{
    constexpr std::array<std::string_view, 4> names{"shared", "scoped", "binding", "environment"};
    return names.at(static_cast<std::size_t>(source));
}

std::string_view credentialName(Credential credential)
{
    return credentialWords.at(static_cast<std::size_t>(credential)).name;
}

std::string_view credentialTitle(Credential credential)
{
    return credentialWords.at(static_cast<std::size_t>(credential)).title;
}

std::string describeSigner(const Connection& connection)
{
    if (connection.credentialRaces) {
        return "undetermined";
    }
    if (!connection.credential) {
        return "none that works";
    }
    // An inherited key signs for the store's account, whichever account it belongs to.
    const char* link = connection.credential == Credential::KeyPair ? " of " : " for ";
    return std::string(credentialTitle(*connection.credential)) +
           (connection.identity ? link + *connection.identity : "");
}

std::string hostOf(const Value& address)
{
    const std::string text(trimmed(address.reveal()));
    const bool hasScheme = contains(text, "://");
    if (address.isSecret() && ((!hasScheme && !contains(text, "@")) || contains(text, ";"))) {
        return {}; // Not an address at all.
    }
    const std::string visible = address.isSecret() ? redact(text) : text;
    return toLower(Uri::parse(hasScheme ? visible : "https://" + visible).host);
}

std::vector<std::string> keysIn(const Assignments& assignments)
{
    std::vector<std::string> keys;
    keys.reserve(assignments.size());
    for (const Assignment* assignment : assignments) {
        keys.push_back(assignment->key);
    }
    return keys;
}

int specificity(const Assignment& assignment)
{
    return assignment.source == Source::Environment ? 0 : assignment.source == Source::Shared ? 1 : 2;
}

const Assignment& Setting::closest() const
{
    return *std::ranges::max(candidates, {}, [](const Assignment* candidate) { return specificity(*candidate); });
}

const Setting* ResolvedStore::setting(std::string_view canonicalName) const
{
    const auto found = std::ranges::find_if(settings, [canonicalName](const Setting& each) {
        return each.name == canonicalName || each.spec->role == canonicalName;
    });
    return found == settings.end() ? nullptr : &*found;
}

const Assignment* ResolvedStore::inForce(std::string_view canonicalName) const
{
    const Setting* found = setting(canonicalName);
    return found && found->isInForce() ? found->chosen : nullptr;
}

bool ResolvedStore::isOn(std::string_view canonicalName) const
{
    const Assignment* chosen = inForce(canonicalName);
    return chosen && parseOptionBoolean(chosen->value.reveal()).value_or(false);
}

struct Resolution::Data {
    explicit Data(Inputs given)
        : inputs(std::move(given)), reader(readerOf(inputs)), map(inputs), interpreter(reader, map)
    {
        std::vector<Base> bases = inputs.bases();
        stores.reserve(bases.size() + 1);
        stores.push_back({.uri = inputs.location});
        for (Base& base : bases) {
            const bool bound = reader.kind == Engine::Kind::Lance && map.binding(base.path) != nullptr;
            stores.push_back({.id = {base.id},
                              .name = std::move(base.name),
                              .uri = std::move(base.path),
                              .planned = base.planned,
                              .bound = bound});
        }
        for (ResolvedStore& store : stores) {
            store.provider = providerOf(store.uri);
            interpreter.interpret(store, own(store));
            if (std::ranges::count(providers, store.provider, &ResolvedStore::provider) == 0) {
                providers.push_back(&store);
            }
        }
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
        return store.id.base && reader.readsScopedKeys() ? map.scopedTo(*store.id.base) : none;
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
    return m_data->map.variables();
}

const Assignment* Resolution::variable(std::string_view name) const
{
    return m_data->map.variable(name);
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
