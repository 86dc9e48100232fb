// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Library.h"

namespace tablewright {

std::unique_ptr<Library> makeSpark();
std::unique_ptr<DeltaWriter> makeSparkWriter(const Engine& id);

} // namespace tablewright
