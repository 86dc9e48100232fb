// SPDX-License-Identifier: MIT
#pragma once

#include "options/CellEdits.h"

#include <QModelIndexList>

namespace tablewright {

// Cells go to and from the clipboard as a spreadsheet's do: a line for each row, with tabs between the columns.
class GridModel;
class Session;

/// Secrets go as their labels, which only this window can turn back.
void copyCells(const GridModel& model, const QModelIndexList& selection, Session& session);

/// Whether the clipboard's text is a whole set of options, and so no value for this cell.
bool looksLikeOptions(const QString& text, const CellRef& cell);

/// One value fills the selection, and a block starts at its first cell. Throws an Error where it does not fit.
Change pasteCells(const GridModel& model, const QModelIndexList& selection, const QString& text,
                  const Session& session);

} // namespace tablewright
