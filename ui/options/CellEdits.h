// SPDX-License-Identifier: MIT
#pragma once

#include "options/Grid.h"
#include "resolve/Editing.h"

// What an edit in the grid means for the flat map. A folded column stands for all its bases.
namespace tablewright {

/// One cell of a grid, which must outlive it.
struct CellRef {
    const Grid& grid;
    const GridRow& row;
    const GridColumn& column;

    bool isBase() const { return column.store && column.store->id.base; }
    /// A binding's values are not part of the flat map, and a summary is no value.
    bool isEditable() const { return !row.isSummary() && !(column.store && column.store->bound); }
    CellAddress address() const { return {column.id(), row.kind, row.name}; }
};

/// The keys that were written for this cell: a base's scoped ones, or else the shared ones.
std::vector<const Assignment*> ownAssignments(const CellRef& cell);
/// An override takes the spelling of what it overrides, since any other would race with it.
Change setCell(const CellRef& cell, const std::string& text);
Change clearCell(const CellRef& cell);
Change moveToShared(const CellRef& cell);
Change moveToBase(const CellRef& cell, BaseId base);
Change renameCell(const CellRef& cell, const std::string& name);
/// Sets every key of the map that holds this cell's value, as the same setting.
Change replaceEverywhere(const CellRef& cell, const std::string& text);
/// Takes the cell's own keys out of their files, and puts them into the one with this name.
Change moveToFile(const CellRef& cell, const std::string& file);
/// Gives `to` exactly the scoped keys of `from`.
Change copyBaseOptions(const Resolution& resolution, BaseId from, BaseId to);

void append(Change& change, const Change& more);

} // namespace tablewright
