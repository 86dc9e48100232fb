// SPDX-License-Identifier: MIT
#pragma once

#include <cstdint>

namespace tablewright {

/// Makes tr() give English plurals, and the user's language where a translation is installed. Call it once, after the
/// application is made and before any window.
///
/// In a text with a count, "(s)" is a plural ending and "(has|have)" a singular and a plural form.
void installTranslators();

/// A count as tr() takes it.
int asCount(std::uint64_t count);

} // namespace tablewright
