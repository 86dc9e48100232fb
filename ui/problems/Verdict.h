// SPDX-License-Identifier: MIT
#pragma once

#include "widgets/StoreNames.h"

namespace tablewright {

class Prober;
class Session;

/// All that is known about the open table in a few words, tests of access included. It is green only once every store
/// has answered.
Badge verdictOf(const Session& session, const Prober& prober);

/// How far access has been tested.
Badge accessBadge(const Session& session, const Prober& prober);

/// Whether the table should have been read and could not be.
bool isUnread(const Session& session);
/// Whether many tables are open, and the session has been turned to none of them.
bool standsForMany(const Session& session);
/// Whether an empty table stands in for one that has not been read: that one, a job's, or each of many.
bool hasStandInTable(const Session& session);

} // namespace tablewright
