// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Library.h"

namespace tablewright {

std::unique_ptr<Library> makeKernel();
std::unique_ptr<DeltaWriter> makeKernelWriter(const Engine& id);

} // namespace tablewright
