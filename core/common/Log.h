// SPDX-License-Identifier: MIT
#pragma once

#include <string_view>

// The log goes to standard error. It names files, keys and hosts, never an option's value.
namespace tablewright {

/// 0 is silent, 1 (-v) shows steps and 2 (-vv) their details.
void setVerbosity(int level);
void logStep(std::string_view message);
void logDetail(std::string_view message);

} // namespace tablewright
