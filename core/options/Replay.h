// SPDX-License-Identifier: MIT
#pragma once

#include "options/Layer.h"

#include <string>
#include <vector>

namespace tablewright {

/// A layer with its unsaved edits made again on a newer text of its file or reply. Where both changed a key, the edit
/// wins. Throws Error.
Layer replayEdits(const Layer& layer, const DocumentPtr& newer);

/// The keys that the unsaved edits and the newer text both changed, each in another way.
std::vector<std::string> conflictingKeys(const Layer& layer, const Document& newer);

} // namespace tablewright
