// SPDX-License-Identifier: MIT
#pragma once

#include "options/Flatten.h"

namespace tablewright {

/// Takes out of the map each key that seems to be a secret or a piece of one, as the second line of a wrapped token
/// is, and reports it by its line alone. Keys are shown everywhere, so one that is kept is as good as published.
void dropSecretFragments(const SourceText& source, FlatTree& flat);

} // namespace tablewright
