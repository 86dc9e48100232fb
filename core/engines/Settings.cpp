// SPDX-License-Identifier: MIT
#include "engines/Settings.h"

#include "catalog/Values.h"
#include "common/Text.h"
#include "common/Uri.h"

#include <algorithm>
#include <array>

namespace tablewright {
namespace {

struct CredentialWords {
    std::string_view name;
    std::string_view title;
};

constexpr std::array<CredentialWords, 13> credentialWords{{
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
    {"assumed-role", "assumed role"},
    {"user-login", "user login"},
    {"custom", "custom credential"},
}};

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
        return "picked at random";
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
    return toLower(Uri::parse(hasScheme ? text : "https://" + text).host);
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

std::string ResolvedStore::phrase() const
{
    return name && !name->empty() ? '"' + printable(*name) + '"' : id.phrase();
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

} // namespace tablewright
