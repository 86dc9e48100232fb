// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Library.h"

namespace tablewright {

std::unique_ptr<Library> makeDeltaRs();
std::unique_ptr<DeltaWriter> makeDeltaRsWriter(const Engine& id);

} // namespace tablewright
