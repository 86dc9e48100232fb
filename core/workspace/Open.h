// SPDX-License-Identifier: MIT
#pragma once

#include "workspace/Workspace.h"

namespace tablewright {

/// What reads a table of this format unless another engine is named.
Engine usualEngine(Format format);
/// What reading the workspace's table would send where.
std::vector<Contact> contactsOf(const Workspace& workspace);

} // namespace tablewright
