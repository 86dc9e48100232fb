// SPDX-License-Identifier: MIT
#pragma once

#include "options/CellEdits.h"

// The dialogs that edit the map. Each ends in one undo step.
namespace tablewright {

class OptionsPane;
class Session;

void askForOption(OptionsPane* pane, Session* session, std::optional<BaseId> base);
void askToRename(OptionsPane* pane, Session* session, const CellRef& cell);
void askToMoveToBase(OptionsPane* pane, Session* session, const CellRef& cell);
void askToCopyBase(OptionsPane* pane, Session* session, std::optional<BaseId> from);
void askToPlanBase(OptionsPane* pane, Session* session);
/// Asks for the reason, or takes back the waivers that cover the finding.
void toggleWaiver(OptionsPane* pane, Session* session, const Finding& finding);

} // namespace tablewright
