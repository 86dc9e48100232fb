// SPDX-License-Identifier: MIT
#pragma once

#include "probe/Remote.h"
#include "tables/TableSource.h"

// A remote table's format decides its engine, but the table must be reached before its format is known.
namespace tablewright {

/// What reading the table at `address` would send where. Nothing is sent.
std::vector<Contact> contactsToRead(const Inputs& inputs, const std::string& address);

/// A prefix that may hold tables of both formats, through a connection that is safe for both. Throws Error.
std::shared_ptr<Store> connectRoot(const Inputs& inputs, const std::string& address, const ConnectPolicy& policy);

/// Reads the table through the connection that its own format's engine would make. Throws Error, also where the
/// format cannot be learnt without sending a secret somewhere that the other format's engine would not.
std::shared_ptr<const TableSource> openRemoteTable(const Inputs& inputs, const std::string& address,
                                                   const Revision& revision, const ConnectPolicy& policy,
                                                   Progress& progress);

} // namespace tablewright
