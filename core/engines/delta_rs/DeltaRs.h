// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Library.h"

namespace tablewright {

std::unique_ptr<Library> makeDeltaRs();
std::unique_ptr<DeltaWriter> makeDeltaRsWriter(const Engine& id);
std::unique_ptr<TableEditor> makeDeltaRsEditor(const Engine& engine);

} // namespace tablewright
