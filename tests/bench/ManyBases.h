// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Inputs.h"

#include "common/Time.h"

namespace tablewright {

constexpr Millis benchmarkNow = 1'767'225'600'000;

/// One file, with ten keys of its own for each base.
Inputs inputsWithBases(BaseId count, const std::string& file = "options.json");

} // namespace tablewright
