// SPDX-License-Identifier: MIT
#pragma once

#include "engines/ForeignKeys.h"
#include "resolve/Resolution.h"

#include <memory>

// The keys that nothing reads, sorted by why, so that exactly one rule reports each. Private to this subject.
namespace tablewright {

/// Why no store reads a key.
struct UnreadReason {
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
    std::shared_ptr<const UnreadReason> reason;
};

/// The keys that reach a store and that no store reads.
std::vector<UnreadKey> findUnreadKeys(const Resolution& resolution);

/// What a key that only looks scoped was probably meant to be.
struct AttemptedScope {
    std::string_view base; ///< An id or a name, as written.
    std::string_view name;
};

std::optional<AttemptedScope> attemptedScope(std::string_view key);

} // namespace tablewright
