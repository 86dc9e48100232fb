// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Resolution.h"

namespace tablewright {

/// One host that a secret is sent to, or that receives requests signed with it.
struct Destination {
    std::string host;
    std::vector<StoreId> stores;
    std::string how;         ///< "signs requests", "sent as a header", "sent to the proxy".
    bool unintended = false; ///< The secret was meant for another host.
    bool certain = true;     ///< False where it depends on a random pick.
};

struct SecretReach {
    Value secret;
    std::vector<const Assignment*> assignments; ///< Every place that holds it.
    std::vector<Destination> destinations;      ///< Empty for a secret that nothing uses.
};

/// Answers "which hosts will receive this secret?" for each distinct secret.
std::vector<SecretReach> secretReach(const Resolution& resolution);

/// A secret that a store would send to, or sign for, another host or account than the one it was meant for.
struct MisdirectedSecret {
    StoreId store;
    const Assignment* secret = nullptr;
    std::string meantFor; ///< "minio.example.test", "the account acmearchive", "S3".
};

/// By store. Nothing should be sent to these stores unless the user asks for one by name.
std::vector<MisdirectedSecret> misdirectedSecrets(const Resolution& resolution);

} // namespace tablewright
