// SPDX-License-Identifier: MIT
#include "catalog/Secrecy.h"
#include "catalog/Values.h"
#include "engines/object_store/ObjectStore.h"

#include <algorithm>

namespace tablewright {
namespace {

constexpr std::string_view azureAccount = "azure_storage_account_name";
constexpr std::string_view azureEmulator = "azure_storage_use_emulator";
constexpr std::string_view azureSelector = "azure_credential_type";

struct AzureKind {
    std::string_view type; ///< As azure_credential_type names it.
    Credential credential;
    Connecting::Names needs; ///< The first tells it from the other kinds.
    Connecting::Names takes;
};

/// In object_store's order.
const std::vector<AzureKind>& azureKinds()
{
    static const std::vector<AzureKind> kinds{
        {"fabric",
         Credential::WorkloadIdentity,
         {"azure_fabric_session_token", "azure_fabric_token_service_url", "azure_fabric_workload_host",
          "azure_fabric_cluster_identifier"},
         {"azure_storage_token"}},
        {"bearer_token", Credential::BearerToken, {"azure_storage_token"}},
        {"access_key", Credential::AccountKey, {"azure_storage_account_key"}},
        {"workload_identity",
         Credential::WorkloadIdentity,
         {"azure_federated_token_file", "azure_storage_client_id", "azure_storage_tenant_id"}},
        {"client_secret",
         Credential::ClientSecret,
         {"azure_storage_client_secret", "azure_storage_client_id", "azure_storage_tenant_id"}},
        {"sas_token", Credential::Sas, {"azure_storage_sas_key"}},
        {"azure_cli", Credential::Ambient, {}, {"azure_use_azure_cli"}},
        {"managed_identity",
         Credential::Ambient,
         {},
         {"azure_storage_client_id", "azure_msi_endpoint", "azure_object_id", "azure_msi_resource_id"}},
    };
    return kinds;
}

const Connecting::Names& azureCredentialNames()
{
    static const Connecting::Names names = [] {
        Connecting::Names all;
        for (const AzureKind& kind : azureKinds()) {
            all.insert(all.end(), kind.needs.begin(), kind.needs.end());
            all.insert(all.end(), kind.takes.begin(), kind.takes.end());
        }
        std::ranges::sort(all);
        all.erase(std::unique(all.begin(), all.end()), all.end());
        return all;
    }();
    return names;
}

const AzureKind* azureKindNamed(std::string_view type)
{
    const auto found = std::ranges::find(azureKinds(), type, &AzureKind::type);
    return found == azureKinds().end() ? nullptr : &*found;
}

/// `selector` is the key that picked the kind, where its place in the order did not.
void signWithKind(const Connecting& c, const AzureKind& kind, const Assignment* selector = nullptr)
{
    c.signWith(kind.credential, kind.needs);
    c.signWith(kind.credential, kind.takes);
    const Assignment* winner = selector;
    if (!winner && !kind.needs.empty()) {
        winner = &c.find(kind.needs.front())->closest();
    }
    c.spareTheRest(azureCredentialNames(), winner);
}

bool signWithVendedKind(const Connecting& c)
{
    if (!c.isVended()) {
        return false;
    }
    for (const std::string_view type : {"sas_token", "bearer_token", "access_key"}) {
        const AzureKind& kind = *azureKindNamed(type);
        if (c.hasVended(kind.needs.front())) {
            c.chooseVended(kind.needs.front());
            signWithKind(c, kind, c.store.inForce(kind.needs.front()));
            c.setAside(azureSelector, "A vended credential comes first.");
            return true;
        }
    }
    return false;
}

void signForEmulator(const Connecting& c)
{
    c.setAside(azureSelector, "The emulator has an order of its own.", c.store.inForce(azureEmulator));
    for (const std::string_view type : {"access_key", "bearer_token", "sas_token"}) {
        if (const AzureKind& kind = *azureKindNamed(type); c.hasAll(kind.needs)) {
            signWithKind(c, kind);
            return;
        }
    }
    c.signWith(Credential::AccountKey, {}); // The emulator's well-known key.
    c.spareTheRest(azureCredentialNames(), c.store.inForce(azureEmulator));
}

void signForAzure(const Connecting& c)
{
    if (signWithVendedKind(c) || c.leavesCredentialOpen(azureSelector)) {
        return;
    }
    if (const AzureKind* named = azureKindNamed(c.plainText(azureSelector).value_or(""))) {
        if (c.hasAll(named->needs)) { // Otherwise the store cannot be built.
            signWithKind(c, *named, c.store.inForce(azureSelector));
        }
        return;
    }
    for (const AzureKind& kind : azureKinds()) {
        if (!kind.needs.empty() && c.hasAll(kind.needs)) {
            signWithKind(c, kind);
            return;
        }
    }
    const bool byCli = c.store.isOn("azure_use_azure_cli");
    signWithKind(c, *azureKindNamed(byCli ? "azure_cli" : "managed_identity"));
}

void findAzureAccount(const Connecting& c)
{
    if (c.uri.userInfo.empty()) {
        c.connection.identity = c.plainText(azureAccount);
    } else {
        c.connection.identity = c.uri.host.substr(0, c.uri.host.find('.'));
        c.setAside(azureAccount, "The account in the URI wins.");
    }
}

void reachAccount(const Connecting& c)
{
    const bool onFabric = c.store.isOn("azure_use_fabric_endpoint") || c.uri.host.ends_with(".fabric.microsoft.com");
    if (c.connection.identity) {
        c.connection.host =
            *c.connection.identity + (onFabric ? ".blob.fabric.microsoft.com" : ".blob.core.windows.net");
    }
    c.connection.endpointRaces = c.isUndetermined(azureAccount);
}

void reachEmulator(const Connecting& c)
{
    if (!c.connection.identity && !c.has(azureAccount)) {
        c.connection.identity = "devstoreaccount1";
    }
    const Assignment* address = c.environment.find("AZURITE_BLOB_STORAGE_URL");
    const std::string root = address ? address->value.reveal() : "http://127.0.0.1:10000";
    c.setEndpoint(joinPath(root, c.connection.identity.value_or("")), address);
    c.setAside("azure_storage_endpoint", "The emulator is at AZURITE_BLOB_STORAGE_URL, or else at 127.0.0.1:10000.",
               c.store.inForce(azureEmulator));
}

} // namespace

void connectAzure(const Connecting& c)
{
    findAzureAccount(c);
    if (c.leavesCredentialOpen(azureEmulator)) {
        c.connection.endpointRaces = true;
        return;
    }
    const bool emulated = c.store.isOn(azureEmulator);
    if (emulated) {
        reachEmulator(c);
    } else if (!c.uri.userInfo.empty() && isFabricPrivateLink(c.uri.host)) {
        c.setEndpoint("https://" + c.uri.host, nullptr);
        c.setAside("azure_storage_endpoint", "The private link in the URI wins.");
    } else if (!c.useEndpoint("azure_storage_endpoint")) {
        reachAccount(c);
    }
    constexpr std::string_view fabric = "azure_use_fabric_endpoint";
    if (c.connection.endpoint && !parseOptionBoolean(c.plainText(fabric).value_or("")) &&
        !isPlaceholder(c.plainText(fabric).value_or(""))) {
        c.setAside(fabric, "It is not even parsed once there is an endpoint.");
    }
    if (c.skipsSignature("azure_skip_signature", azureCredentialNames())) {
        return;
    }
    if (emulated) {
        signForEmulator(c);
    } else {
        signForAzure(c);
    }
}

} // namespace tablewright
