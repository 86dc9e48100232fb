// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Editing.h"
#include "resolve/Resolution.h"

#include <map>
#include <string>
#include <vector>

namespace tablewright {

// What replacing one store's credential means for the flat map.

/// The settings that make up the store's credential, or could, by their canonical names.
std::vector<std::string> credentialSettings(const Resolution& resolution, const ResolvedStore& store);

/// The store itself, and every other that uses the same key id or secret.
std::vector<StoreId> storesSharingCredential(const Resolution& resolution, const ResolvedStore& store);

/// The key that holds the store's secret today; null without one.
const Assignment* secretOf(const ResolvedStore& store);

struct Rotation {
    std::vector<StoreId> stores;
    std::map<std::string, std::string> values; ///< By setting; the others keep theirs.
    std::vector<std::string> removed;          ///< Settings, such as the old session token.
};

/// Each value is replaced where it is written. A store that shares a key with a rotated one, and is not rotated itself,
/// keeps what it has.
Change changeOf(const Resolution& resolution, const Rotation& rotation);

} // namespace tablewright
