// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Resolution.h"

// Inherited keys that reach the wrong provider, account or host. Private to this subject.
namespace tablewright {

/// An inherited key that a store uses although it was written for somewhere else.
struct MisdirectedKey {
    enum class Kind { OtherProvider, OtherAccount, OtherHost };

    Kind kind = Kind::OtherHost;
    const ResolvedStore* store = nullptr;
    const Setting* setting = nullptr;    ///< In that store, in force.
    const ResolvedStore* home = nullptr; ///< The first store that uses the key.
    std::string meantFor;                ///< "S3", "the account acmearchive", "minio.example.test".
};

/// By store.
std::vector<MisdirectedKey> findMisdirectedKeys(const Resolution& resolution);
/// Null where the store uses that key as it was meant.
const MisdirectedKey* misdirectionOf(const std::vector<MisdirectedKey>& misdirected, const ResolvedStore& store,
                                     const Assignment& key);
/// What a store's requests reach, alike for all regions, accounts and bucket hosts of one service.
std::string serviceOf(const ResolvedStore& store);

} // namespace tablewright
