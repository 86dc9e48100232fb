// SPDX-License-Identifier: MIT
#pragma once

#include "engines/ForeignKeys.h"
#include "resolve/Resolution.h"

#include <memory>

// Analyses that several rules draw on, so that each cause is reported by exactly one. Private to this subject.
namespace tablewright {

/// An inherited key that a store uses although it was written for somewhere else.
struct Stray {
    enum class Kind { OtherProvider, OtherAccount, OtherHost };

    Kind kind = Kind::OtherHost;
    const ResolvedStore* store = nullptr;
    const Setting* setting = nullptr;    ///< In that store, in force.
    const ResolvedStore* home = nullptr; ///< The first store that uses the key.
    std::string meantFor;                ///< "S3", "the account acmearchive", "minio.example.test".
};

/// By store.
std::vector<Stray> findStrays(const Resolution& resolution);
/// Null where the store does not use that key astray.
const Stray* strayOf(const std::vector<Stray>& strays, const ResolvedStore& store, const Assignment& key);
/// What a store's requests reach, alike for all regions, accounts and bucket hosts of one service.
std::string serviceOf(const ResolvedStore& store);

/// Why no store reads a key.
struct Diagnosis {
    enum class Kind { LooksScoped, Property, ConnectionString, Foreign, OtherProvider, Unknown };

    Kind kind = Kind::Unknown;
    std::optional<ForeignKey> foreign;
    std::optional<NearestKey> nearest;
    Provider provider = Provider::Local; ///< The one that would read it.
    bool passedOn = false;               ///< A client that we do not model may read it.
};

struct UnreadKey {
    const Assignment* key = nullptr;
    const ResolvedStore* store = nullptr; ///< Null for a shared key.
    std::shared_ptr<const Diagnosis> diagnosis;
};

/// The keys that reach a store and that no store reads.
std::vector<UnreadKey> findUnreadKeys(const Resolution& resolution);

/// What a key that only looks scoped was probably meant to be.
struct AttemptedScope {
    std::string_view base; ///< An id or a name, as written.
    std::string_view name;
};

std::optional<AttemptedScope> attemptedScope(std::string_view key);

struct Survey {
    std::vector<Stray> strays;
    std::vector<UnreadKey> unread;
};

} // namespace tablewright
