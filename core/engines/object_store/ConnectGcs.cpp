// SPDX-License-Identifier: MIT
#include "catalog/Values.h"
#include "common/Text.h"
#include "engines/object_store/ObjectStore.h"

#include <algorithm>

namespace tablewright {
namespace {

/// A key made for an emulator may name its address and turn signing off. Real keys do neither, and are not parsed.
ServiceAccountFacts emulatorFacts(const Connecting& c)
{
    const Assignment* key = c.store.inForce("google_service_account_key");
    if (!key || (!contains(key->value.reveal(), "gcs_base_url") && !contains(key->value.reveal(), "disable_oauth"))) {
        return {};
    }
    return readServiceAccount(key->value.reveal());
}

} // namespace

void connectGcs(const Connecting& c)
{
    static const Connecting::Names order{"google_storage_token", "google_bearer_token", "google_service_account_key",
                                         "google_service_account", "google_application_credentials"};
    const ServiceAccountFacts key = emulatorFacts(c);
    if (!c.useEndpoint("google_base_url")) {
        if (key.baseUrl) {
            c.setEndpoint(*key.baseUrl, c.store.inForce("google_service_account_key"));
        } else {
            c.connection.host = "storage.googleapis.com";
        }
    }
    if (c.hasAll({"google_service_account_key", "google_service_account"})) {
        return; // The store cannot be built.
    }
    if (c.skipsSignature("google_skip_signature", order)) {
        return;
    }
    const auto first = std::ranges::find_if(order, [&c](std::string_view name) { return c.has(name); });
    if (first == order.end()) {
        c.signWith(Credential::Ambient, {});
        return;
    }
    if (c.isVended() && c.hasVended(*first)) {
        c.chooseVended(*first);
    }
    if (first->ends_with("_token")) {
        c.signWith(Credential::BearerToken, {*first});
    } else if (key.oauthDisabled) {
        c.signWith(Credential::Anonymous, {});
        return;
    } else {
        c.signWith(Credential::ServiceAccount, {*first});
    }
    c.spareTheRest(order, &c.find(*first)->closest());
}

} // namespace tablewright
