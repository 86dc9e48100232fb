// SPDX-License-Identifier: MIT
#pragma once

#include "options/CellEdits.h"

namespace tablewright {

// The dialogs that edit the map. Each ends in one undo step.
class OptionsPane;
class Session;

/// Applies the change, and where there are several files, says which one took it.
void applyAndTell(Session& session, const QString& title, const Change& change);

void askForOption(OptionsPane* pane, Session* session, std::optional<BaseId> base);
void askToRename(OptionsPane* pane, Session* session, const CellRef& cell);
void askToReplaceEverywhere(OptionsPane* pane, Session* session, const CellRef& cell);
void askForVariable(OptionsPane* pane, Session* session, const CellRef& cell);
/// Asks only if another shared value would be replaced.
void askToShare(OptionsPane* pane, Session* session, const CellRef& cell);
void askToMoveToBase(OptionsPane* pane, Session* session, const CellRef& cell);
void askToMoveToFile(OptionsPane* pane, Session* session, const CellRef& cell);

} // namespace tablewright
