// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Engine.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the user may have meant by a key that the engine does not read.
namespace tablewright {

/// A setting in stores of one provider.
struct KeyTarget {
    const KeySpec* spec = nullptr;
    Provider provider = Provider::Local;
    std::string spelling;
};

/// A key of another library, from resources/catalog.
struct ForeignKey {
    std::string dialect; ///< "s3fs", "Hadoop".
    std::optional<KeyTarget> target;
    std::string conversion; ///< How the value changes on the way; empty if it does not.
    std::string advice;     ///< A sentence, for where there is no target.
    std::string qualifier;  ///< The one bucket or account host that a Hadoop key is for.
    bool informs = false;   ///< Not read, but worth keeping in the map.

    /// The value as the target takes it; nothing where it has no safe equivalent.
    std::optional<std::string> translate(std::string_view value, bool overPlainHttp) const;
};

/// For a key that `engine` does not read in stores of these providers.
std::optional<ForeignKey> findForeignKey(const Engine& engine, const std::vector<Provider>& providers,
                                         std::string_view name);

struct NearestKey {
    KeyTarget target;
    bool certain = false; ///< A slip of the finger or of letter case, with no rival.
};

std::optional<NearestKey> findNearestKey(const Engine& engine, const std::vector<Provider>& providers,
                                         std::string_view name);

} // namespace tablewright
