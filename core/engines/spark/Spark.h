// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Library.h"

namespace tablewright {

std::unique_ptr<Library> makeSpark();
std::unique_ptr<DeltaWriter> makeSparkWriter(const Engine& id);
std::unique_ptr<TableEditor> makeSparkEditor(const Engine& engine);

} // namespace tablewright
