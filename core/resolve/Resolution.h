// SPDX-License-Identifier: MIT
#pragma once

#include "catalog/KeyCatalog.h"
#include "common/Time.h"
#include "resolve/Inputs.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tablewright {

enum class Source { Shared, Scoped, Binding, Environment };

/// In JSON: "shared", "scoped", "binding", "environment".
std::string_view sourceName(Source source);

/// One key and value as somebody wrote it. It refers into its Resolution's documents, and lives as long as that.
struct Assignment {
    const std::string& key;     ///< In the flat map, with its scope; or the variable's name.
    std::string_view name;      ///< Without the scope.
    std::optional<BaseId> base; ///< For a scoped key.
    const Value& value;
    Source source = Source::Shared;
    const std::string& file;
    int line = 0;
    bool vended = false;
    const Assignment* replaced = nullptr; ///< The same key in an earlier layer.

    Origin origin() const { return {file, line}; }
};

using Assignments = std::vector<const Assignment*>;

std::vector<std::string> keysIn(const Assignments& assignments);

/// How closely it is aimed at one store: a variable 0, a shared key 1, a scoped key or a binding's 2.
int specificity(const Assignment& assignment);

/// The name of the setting that a key reaches: the spec's, or the key's own in a family.
inline std::string_view settingName(const KeySpec& spec, const Assignment& assignment)
{
    return spec.isFamily() ? assignment.name : spec.name;
}

/// What the library makes of all the spellings of one setting that reach one store.
struct Setting {
    enum class State {
        InForce,
        Outranked,   ///< Read, but another setting or the URI decides.
        Undetermined ///< The library picks one of the candidates at random.
    };

    const KeySpec* spec = nullptr;
    std::string_view name; ///< The canonical name; the whole name for a family such as headers.*.
    State state = State::InForce;
    const Assignment* chosen = nullptr; ///< Null where it is undetermined.
    std::vector<const Assignment*> candidates;
    std::string reason;                      ///< A sentence, where it is not in force.
    const Assignment* outrankedBy = nullptr; ///< Null where the URI or the engine itself sets it aside.
    bool signs = false;                      ///< Part of the credential that signs.
    bool spare = false;                      ///< Part of a credential that does not.

    bool isInForce() const { return state == State::InForce; }
    bool isUndetermined() const { return state == State::Undetermined; }
    /// The candidate that is aimed most closely at the store, whatever the library picks.
    const Assignment& closest() const;
};

enum class Credential {
    None,
    KeyPair,
    AccountKey,
    Sas,
    BearerToken,
    ServiceAccount,
    ClientSecret,
    WorkloadIdentity,
    Anonymous,
    Ambient
};

/// In JSON: "key-pair".
std::string_view credentialName(Credential credential);
/// For people: "key pair", "SAS", "the host's identity".
std::string_view credentialTitle(Credential credential);

/// Where a store's requests go and what signs them. What depends on an undetermined setting is absent.
struct Connection {
    std::optional<Value> endpoint; ///< Absent for the provider's own.
    std::string host;              ///< The host that requests reach, the provider's own included; empty if unknown.
    std::optional<std::string> region;
    std::optional<Credential> credential;
    std::optional<std::string> identity;            ///< The access key id or the Azure account.
    std::vector<const Assignment*> credentialParts; ///< What the credential is made of.
    std::vector<std::string> undetermined;          ///< Canonical names.
    const Assignment* endpointSource = nullptr;     ///< The key or variable that gives the endpoint.
    bool vended = false;                            ///< The credential is picked in a dynamic provider's order.
    bool credentialRaces = false;                   ///< A part of the credential, or its kind, is picked at random.
    bool endpointRaces = false;                     ///< The host is picked at random.
};

/// What signs the requests, for people: "key pair of AKIA…", "SAS for acmearchive", "undetermined", "none that works".
std::string describeSigner(const Connection& connection);

/// The host and port of an endpoint or a proxy, in lower case and without its password; empty if it has none.
std::string hostOf(const Value& address);

struct ResolvedStore {
    StoreId id;
    std::optional<std::string> name;
    std::string uri;
    Provider provider = Provider::Local;
    bool planned = false;
    bool bound = false;            ///< A per-URI binding replaces the map for it.
    bool modelled = true;          ///< False where OpenDAL or another client that we do not model reads the map.
    std::vector<Setting> settings; ///< Those that the map or the environment gives it and that its provider reads.
    Connection connection;
    std::optional<Millis> expiresAt;           ///< Its effective expires_at_millis.
    std::optional<Millis> credentialExpiresAt; ///< The earlier of that and the own expiry of the SAS that signs.
    const Assignment* expirySource = nullptr;  ///< The key that gives expiresAt.

    /// Spark's settings also answer to object_store's names: fs.s3a.secret.key to aws_secret_access_key.
    const Setting* setting(std::string_view canonicalName) const;
    /// What gives a setting its value; null where it is absent, outranked or undetermined.
    const Assignment* inForce(std::string_view canonicalName) const;
    /// Whether a boolean setting is in force and true.
    bool isOn(std::string_view canonicalName) const;
};

/// One line of the inspector: an assignment, and what became of it in one store.
struct CascadeStep {
    enum class Fate { InForce, Candidate, Overridden, Outranked, NotRead };

    const Assignment* assignment = nullptr;
    Fate fate = Fate::InForce;
    std::string reason; ///< A sentence, where it is not in force.
};

/// What every store gets from some Inputs. Immutable, so any thread may read it.
class Resolution {
public:
    explicit Resolution(Inputs inputs);
    Resolution(const Resolution&) = delete;
    Resolution& operator=(const Resolution&) = delete;
    ~Resolution();

    const Inputs& inputs() const;
    /// The library whose catalogue applies: the inputs' engine, except that Spark hands a Lance table's map to Lance.
    const Engine& reader() const;
    /// The primary store, then the bases by id.
    const std::vector<ResolvedStore>& stores() const;
    const ResolvedStore* store(StoreId id) const;
    /// The first store of each provider that the table has.
    const std::vector<const ResolvedStore*>& providers() const;
    const ResolvedStore* firstStoreOf(Provider provider) const;

    /// The enabled layers merged: each key once, in the order in which they first appear.
    const std::vector<const Assignment*>& flatMap() const;
    const Assignment* find(std::string_view key) const;
    /// The scoped keys whose base is not registered.
    const std::vector<const Assignment*>& ignored() const;

    /// One store's map before aliases and the environment are considered, each name once.
    std::vector<const Assignment*> overlay(const ResolvedStore& store) const;
    /// Everything that competed for a setting in one store, what is in force first. `name` is a canonical name, or
    /// the unscoped name of a key that nothing reads.
    std::vector<CascadeStep> cascade(const ResolvedStore& store, std::string_view name) const;

    /// The setting that a key or variable would reach in a store, or null if the store does not read it.
    const KeySpec* specOf(const ResolvedStore& store, const Assignment& assignment) const;

    /// The keys without a scope.
    const Assignments& shared() const;
    /// A store's binding, or else the scoped keys that reach it.
    const Assignments& own(const ResolvedStore& store) const;
    /// The keys written with a base's id, whether or not they reach it.
    const Assignments& scopedTo(BaseId base) const;
    /// The shared keys, or the variables, that stand for a setting in stores of this one's provider, even if this
    /// store overrides them.
    Assignments spellingsOf(const ResolvedStore& store, const KeySpec& spec, Source source) const;
    /// The job's variables.
    const Assignments& variables() const;
    const Assignment* variable(std::string_view name) const;
    /// The variables that join a store's settings.
    Assignments environment(const ResolvedStore& store) const;

    /// The earliest expiry in the whole map, and that less the refresh offset.
    std::optional<Millis> expiresAt() const;
    std::optional<Millis> refreshAt() const;
    /// The shared refresh_offset_millis, or its default.
    Millis refreshOffset() const;

private:
    struct Data;
    std::unique_ptr<const Data> m_data;
};

} // namespace tablewright
