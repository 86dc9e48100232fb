// SPDX-License-Identifier: MIT
#include "probe/Remote.h"

#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "probe/Routing.h"
#include "rules/SecretReach.h"

#include <fmt/core.h>

#include <set>

namespace tablewright {
namespace {

void addPart(Contact& contact, const Assignment* part)
{
    if (part == nullptr) {
        return;
    }
    if (part->value.isSecret() && !part->value.empty()) {
        contact.secrets.push_back(part->value);
    }
    contact.sources.push_back(part->file.empty() ? part->key : part->key + " in " + part->file);
}

void addContacts(const ResolvedStore& store, bool unintended, std::vector<Contact>& contacts)
{
    const Connection& connection = store.connection;
    const bool signsIn = store.provider == Provider::Azure && (connection.credential == Credential::ClientSecret ||
                                                               store.inForce("azure_federated_token_file") != nullptr);
    const std::string title = connection.credential ? std::string(credentialTitle(*connection.credential)) : "none";
    Contact storage{store.id, connection.host, "storage", signsIn ? "a token from the sign-in host" : title};
    Contact signIn{store.id, hostOf(Value::plain(authorityOf(store))), "sign-in", title};
    (signsIn ? signIn : storage).unintended = unintended;
    for (const Assignment* part : connection.credentialParts) {
        addPart(signsIn ? signIn : storage, part);
    }
    for (const Setting* header : headerSettings(store)) {
        addPart(storage, header->chosen);
    }
    addPart(storage, store.inForce("aws_sse_customer_key_base64"));
    addPart(storage, store.inForce("azure_storage_encryption_key"));
    if (connection.endpoint && connection.endpoint->isSecret()) {
        addPart(storage, connection.endpointSource);
    }

    contacts.push_back(storage);
    if (signsIn) {
        contacts.push_back(std::move(signIn));
    }
    if (const Assignment* address = proxyOf(store)) {
        // A proxy reads all that passes through it in plain HTTP.
        const bool readsAll = connection.endpoint && toLower(connection.endpoint->reveal()).starts_with("http://");
        Contact proxy = readsAll ? std::move(storage) : Contact{.store = store.id};
        proxy.host = hostOf(address->value);
        proxy.role = "proxy";
        if (!readsAll) {
            proxy.credential = address->value.isSecret() ? "password" : "none";
        }
        addPart(proxy, address);
        contacts.push_back(std::move(proxy));
    }
}

} // namespace

std::shared_ptr<Store> connectStore(const ResolvedStore& store, const ConnectPolicy& policy)
{
    if (store.provider == Provider::Local) {
        return localStore(localPath(store.uri));
    }
    try {
        return std::make_shared<RemoteStore>(routeTo(store, policy), workerIdentity(policy));
    } catch (const Unreached& refusal) {
        throw Unreached(refusal.status(), refusal.cause(),
                        fmt::format("cannot connect to {}: {}", store.id.phrase(), refusal.what()),
                        {redact(store.uri)});
    }
}

std::vector<Contact> plannedContacts(const Resolution& resolution, const std::vector<StoreId>& stores)
{
    std::set<StoreId> misdirected;
    for (const MisdirectedSecret& secret : misdirectedSecrets(resolution)) {
        misdirected.insert(secret.store);
    }
    std::vector<Contact> contacts;
    for (const StoreId id : stores) {
        const ResolvedStore* store = resolution.store(id);
        if (store != nullptr && store->provider != Provider::Local && store->connection.refusal.empty()) {
            addContacts(*store, misdirected.contains(id), contacts);
        }
    }
    return contacts;
}

} // namespace tablewright
