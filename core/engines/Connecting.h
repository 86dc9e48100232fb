// SPDX-License-Identifier: MIT
#pragma once

#include "common/Uri.h"
#include "engines/Engine.h"
#include "engines/Environment.h"

// How a store's settings become its connection.
namespace tablewright {

/// Decides a setting among the candidates spelled `name`, or among all for an empty name. It is undetermined if they
/// disagree.
void chooseAmong(Setting& setting, std::string_view name);
/// Marks a setting as read but without effect, which also makes a race within it harmless.
void setAside(Setting& setting, std::string reason, const Assignment* winner = nullptr);

/// A store whose connection is being worked out. Settings go by object_store's canonical names.
class Connecting {
public:
    using Names = std::vector<std::string_view>;

    Connecting(ResolvedStore& target, const Engine& reader, const Assignments& flatMap, const Environment& variables);

    Setting* find(std::string_view name) const;
    bool has(std::string_view name) const { return find(name) != nullptr; }
    bool hasAll(const Names& names) const;
    bool isUndetermined(std::string_view name) const;
    /// For a setting that picks the kind of credential: whether it is undetermined, and the credential with it.
    bool leavesCredentialOpen(std::string_view name) const;
    /// The text in force; nothing also where it is a secret, which was then pasted into the wrong key.
    std::optional<std::string> plainText(std::string_view name) const;

    /// Sets a setting aside, if the store has it.
    void setAside(std::string_view name, std::string reason, const Assignment* winner = nullptr) const;
    /// Takes the endpoint from a setting. False if the store lacks it.
    bool useEndpoint(std::string_view name) const;
    void setEndpoint(const std::string& url, const Assignment* source) const;
    /// Makes those of `parts` that the store has the credential.
    void signWith(Credential credential, const Names& parts) const;
    /// Sets aside those of `names` that do not sign, because `winner` decides. It is null where nothing else does.
    void spareTheRest(const Names& names, const Assignment* winner) const;
    /// Settles the credential where a switch turns signing off, or may do so. False if the store signs.
    bool skipsSignature(std::string_view flag, const Names& credentialNames) const;

    /// Whether a dynamic provider gave any part of a credential, so that Lance picks one in the vended order.
    bool isVended() const;
    /// Whether the map has a setting in a spelling that the vended order looks for.
    bool hasVended(std::string_view name) const;
    /// Decides such a setting by that order.
    void chooseVended(std::string_view name) const;

    ResolvedStore& store;
    Connection& connection;
    const Engine& engine;
    const Assignments& keys; ///< The whole flat map.
    const Environment& environment;
    const Uri uri;
};

/// The host of Amazon's own endpoint.
std::string amazonHost(const std::optional<std::string>& region);

} // namespace tablewright
