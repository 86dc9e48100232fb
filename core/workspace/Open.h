// SPDX-License-Identifier: MIT
#pragma once

#include "workspace/Workspace.h"

namespace tablewright {

/// What reading the workspace's table would send where.
std::vector<Contact> contactsOf(const Workspace& workspace);

} // namespace tablewright
