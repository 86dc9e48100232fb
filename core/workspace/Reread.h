// SPDX-License-Identifier: MIT
#pragma once

#include "workspace/Workspace.h"

#include <map>

namespace tablewright {

/// Where an open workspace's table is read from.
std::string readingAddress(const Workspace& workspace);

/// What reading the table again, with today's options, would send where.
std::vector<Contact> contactsToReread(const Workspace& workspace);

/// Reads the table again with today's options. Throws Error.
std::shared_ptr<const TableSource> rereadTable(const Workspace& workspace, const ConnectPolicy& policy,
                                               Progress& progress);

/// Puts a newer version in the table's place. Property edits and planned bases that it has are no longer pending. A
/// planned base that got another id, or whose id another base took, moves to its new id together with its options.
void replaceTable(Inputs& inputs, std::shared_ptr<const Table> table);

} // namespace tablewright
