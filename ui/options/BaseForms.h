// SPDX-License-Identifier: MIT
#pragma once

#include "common/StoreId.h"

namespace tablewright {

class OptionsPane;
class Session;

void askToCopyBase(OptionsPane* pane, Session* session, std::optional<BaseId> from);
/// Plans a new base, or changes the planned one with this id.
void askToPlanBase(OptionsPane* pane, Session* session, std::optional<BaseId> planned);

} // namespace tablewright
