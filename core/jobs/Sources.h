// SPDX-License-Identifier: MIT
#pragma once

#include "options/Document.h"

#include <string>
#include <vector>

// The files beside its own that a job's values come from: modules, callers, credentials and ConfigMaps.
namespace tablewright {

/// Absolute paths, in order. None for an option file.
std::vector<std::string> otherSourcesOf(const Document& document);
/// Those of `before` whose text differs in `after`, a later reading of the same job, or that are gone.
std::vector<std::string> changedSources(const Document& before, const Document& after);

} // namespace tablewright
