// SPDX-License-Identifier: MIT
#include "credentials/Rotation.h"

#include <algorithm>
#include <set>

namespace tablewright {
namespace {

/// The keys of the flat map that give a store a setting, from one source.
Assignments keysFrom(const ResolvedStore& store, const std::string& name, Source source)
{
    const Setting* setting = store.setting(name);
    Assignments keys = setting ? setting->candidates : Assignments();
    std::erase_if(keys, [&](const Assignment* key) { return key->source != source; });
    return keys;
}

const Assignment* markOfCredential(const ResolvedStore& store)
{
    const Setting* id = store.setting("aws_access_key_id");
    return id ? &id->closest() : secretOf(store);
}

class RotationPlanner {
public:
    RotationPlanner(const Resolution& resolution, const Rotation& rotation)
        : m_resolution(resolution), m_rotation(rotation), m_rotated(rotation.stores.begin(), rotation.stores.end())
    {
    }

    Change plan()
    {
        for (const StoreId id : m_rotation.stores) {
            rotate(*m_resolution.store(id));
        }
        for (const ResolvedStore& store : m_resolution.stores()) {
            if (store.id.base && !m_rotated.contains(store.id)) {
                keepInherited(store);
            }
        }
        Change change;
        for (const auto& [key, value] : m_edits) {
            change.keys.push_back(value ? KeyEdit::set(key, *value) : KeyEdit::unset(key));
        }
        return change;
    }

private:
    /// Whether the store's credential is the shared one, and that may change: the primary store has no other.
    bool rotatesShared(const ResolvedStore& store) const
    {
        const Assignment* mark = markOfCredential(store);
        if (store.id.isPrimary() || !mark || mark->source != Source::Shared) {
            return store.id.isPrimary();
        }
        return m_rotated.contains({}) ? markOfCredential(m_resolution.stores().front()) == mark
                                      : std::ranges::all_of(m_resolution.stores(), [&](const ResolvedStore& other) {
                                            return markOfCredential(other) != mark || m_rotated.contains(other.id);
                                        });
    }

    void rotate(const ResolvedStore& store)
    {
        const std::optional<BaseId> scope = rotatesShared(store) ? std::nullopt : store.id.base;
        for (const auto& [name, value] : m_rotation.values) {
            const Assignments own = keysFrom(store, name, Source::Scoped);
            const Assignments inherited = keysFrom(store, name, Source::Shared);
            for (const Assignment* key : own) {
                put(key->key, value);
            }
            // Any other spelling than the inherited one would compete with it.
            for (const Assignment* key : inherited) {
                put(scopedKey(scope, key->name), value);
            }
            if (const KeySpec* spec = findKey(m_resolution.reader(), store.provider, name);
                own.empty() && inherited.empty()) {
                put(scopedKey(scope, spec ? spellingFor(store, *spec) : name), value);
            }
        }
        for (const std::string& name : m_rotation.removed) {
            if (scope) {
                hideShared(store, name);
            }
            for (const Assignment* key : keysFrom(store, name, scope ? Source::Scoped : Source::Shared)) {
                put(key->key, std::nullopt);
            }
        }
    }

    /// A base cannot unset a shared key that stays, so it overrides that with an empty value.
    void hideShared(const ResolvedStore& store, const std::string& name)
    {
        const KeySpec* spec = findKey(m_resolution.reader(), store.provider, name);
        for (const Assignment* shared : spec ? m_resolution.spellingsOf(store, *spec, Source::Shared) : Assignments()) {
            if (!shared->value.empty() && !m_seen.contains(shared->key)) {
                put(scopedKey(store.id.base, shared->name), "");
            }
        }
    }

    std::string spellingFor(const ResolvedStore& store, const KeySpec& spec) const
    {
        const Assignments shared = m_resolution.spellingsOf(store, spec, Source::Shared);
        return shared.empty() ? spec.name : std::string(shared.front()->name);
    }

    void keepInherited(const ResolvedStore& store)
    {
        for (const Assignment* part : store.connection.credentialParts) {
            if (part->source == Source::Shared && std::ranges::count(m_edits, part->key, &Edit::first) > 0) {
                put(scopedKey(store.id.base, part->name), part->value.reveal());
            }
        }
    }

    using Edit = std::pair<std::string, std::optional<std::string>>;

    void put(const std::string& key, std::optional<std::string> value)
    {
        if (m_seen.insert(key).second) {
            m_edits.emplace_back(key, std::move(value));
        }
    }

    const Resolution& m_resolution;
    const Rotation& m_rotation;
    std::set<StoreId> m_rotated;
    std::set<std::string> m_seen;
    std::vector<Edit> m_edits;
};

} // namespace

std::vector<std::string> credentialSettings(const Resolution& resolution, const ResolvedStore& store)
{
    static const std::map<Provider, std::vector<std::string>> usual = {
        {Provider::S3, {"aws_access_key_id", "aws_secret_access_key", "aws_session_token"}},
        {Provider::Azure, {"azure_storage_account_name", "azure_storage_account_key", "azure_storage_sas_key"}},
        {Provider::Gcs, {"google_service_account", "google_service_account_key"}}};
    std::vector<std::string> names;
    const auto& specs = keysOf(resolution.reader(), store.provider);
    for (const std::string& role :
         usual.contains(store.provider) ? usual.at(store.provider) : std::vector<std::string>()) {
        if (const auto spec = std::ranges::find(specs, role, &KeySpec::role); spec != specs.end()) {
            names.push_back((*spec)->name);
        }
    }
    for (const Setting& setting : store.settings) {
        if (setting.signs && std::ranges::count(names, setting.name) == 0) {
            names.emplace_back(setting.name);
        }
    }
    return names;
}

const Assignment* secretOf(const ResolvedStore& store)
{
    const Assignments& parts = store.connection.credentialParts;
    const auto secret = std::ranges::find_if(parts, [](const Assignment* part) { return part->value.isSecret(); });
    return secret != parts.end() ? *secret : parts.empty() ? nullptr : parts.back();
}

std::vector<StoreId> storesSharingCredential(const Resolution& resolution, const ResolvedStore& store)
{
    const Assignment* mark = markOfCredential(store);
    std::vector<StoreId> sharing;
    for (const ResolvedStore& other : resolution.stores()) {
        const Assignment* theirs = markOfCredential(other);
        const bool alike = mark && theirs && theirs->value == mark->value && other.provider == store.provider;
        // A planned base that only inherits a credential is to get one of its own.
        if (other.id == store.id ||
            (alike && !other.bound &&
             !(store.planned && mark->source == Source::Shared && !resolution.inputs().table->isNew))) {
            sharing.push_back(other.id);
        }
    }
    return sharing;
}

Change changeOf(const Resolution& resolution, const Rotation& rotation)
{
    return RotationPlanner(resolution, rotation).plan();
}

} // namespace tablewright
