// SPDX-License-Identifier: MIT
#pragma once

#include "workspace/Workspace.h"

namespace tablewright {

/// What reading the workspace's table would send where.
std::vector<Contact> contactsOf(const Workspace& workspace);
/// Throws an Error where the plan has contacts and no consent.
void requireConsent(const OpenPlan& plan);
/// The store at the plan's address, which is no namespace. Throws Error.
std::shared_ptr<Store> openRoot(const OpenPlan& plan);

} // namespace tablewright
