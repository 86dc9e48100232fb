// SPDX-License-Identifier: MIT
#pragma once

#include "catalog/KeyCatalog.h"
#include "common/Error.h"
#include "common/Secret.h"
#include "common/StoreId.h"
#include "common/Time.h"

#include <optional>
#include <string>
#include <vector>

// What an engine makes of the keys that reach a store.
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
    Ambient,
    AssumedRole,
    UserLogin, ///< A person's password or refresh token.
    Custom     ///< A class of the user's own supplies it, or a value known only at run time picks it.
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
    std::string refusal;          ///< Sentences on why the library will not open the URI; it then reaches no host.
    bool vended = false;          ///< The credential is picked in a dynamic provider's order.
    bool credentialRaces = false; ///< A part of the credential, or its kind, is picked at random.
    bool endpointRaces = false;   ///< The host is picked at random.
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

    /// In a sentence: "the primary store", a base's name in quotes, or "base 2" for one without a name.
    std::string phrase() const;
    /// Spark's settings also answer to object_store's names: fs.s3a.secret.key to aws_secret_access_key.
    const Setting* setting(std::string_view canonicalName) const;
    /// What gives a setting its value; null where it is absent, outranked or undetermined.
    const Assignment* inForce(std::string_view canonicalName) const;
    /// Whether a boolean setting is in force and true.
    bool isOn(std::string_view canonicalName) const;
};

} // namespace tablewright
