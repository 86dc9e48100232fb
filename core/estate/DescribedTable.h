// SPDX-License-Identifier: MIT
#pragma once

#include "workspace/Workspace.h"

namespace tablewright {

/// The workspace's table. One that it only describes has its planned bases, and no files and no past.
std::shared_ptr<const TableSource> sourceOf(const Workspace& workspace);

} // namespace tablewright
