// SPDX-License-Identifier: MIT
#pragma once

#include "common/Progress.h"
#include "resolve/Resolution.h"

namespace tablewright {

class Store;

struct ConnectPolicy {
    bool ambient = false; ///< This host's own identity may be used.
    Millis timeout = 15'000;
};

/// A store that is reached with exactly the endpoint and credential that the engine would pick. Throws an Error,
/// before anything is sent, where that is undetermined or the provider is not supported.
std::shared_ptr<Store> connectStore(const ResolvedStore& store, const ConnectPolicy& policy);

/// One host that connecting would reach, and what it would be given.
struct Contact {
    StoreId store;
    std::string host;
    std::string role;                 ///< "storage", "proxy", "sign-in" or "namespace".
    std::string credential;           ///< For people: "key pair".
    std::vector<Value> secrets;       ///< Sent, or used to sign.
    std::vector<std::string> sources; ///< The key and file of each part of the credential.
    bool unintended = false;          ///< A secret that was meant for another host.
};

/// What connecting to these stores would send where, proxies and sign-in hosts included. Nothing is sent.
std::vector<Contact> plannedContacts(const Resolution& resolution, const std::vector<StoreId>& stores);

} // namespace tablewright
