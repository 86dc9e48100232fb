// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Library.h"

namespace tablewright {

std::unique_ptr<Library> makeLance();
std::unique_ptr<TableEditor> makeLanceEditor(const Engine& engine);

} // namespace tablewright
