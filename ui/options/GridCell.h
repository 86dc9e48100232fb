// SPDX-License-Identifier: MIT
#pragma once

#include "options/Grid.h"
#include "theme/Icons.h"

namespace tablewright {

class Session;

/// What one cell shows.
struct GridCell {
    enum class State {
        Empty,
        Summary,
        Written,
        Inherited,
        Own,
        Binding,
        Environment,
        Outranked,
        NotRead,
        Undetermined
    };

    State state = State::Empty;
    QString text;
    std::optional<Severity> trouble; ///< A warning or an error.
    bool unsaved = false;

    bool isStruckOut() const { return state == State::Outranked || state == State::NotRead; }
    /// Its one marker.
    Icon icon() const;
    Tone tone() const;
    /// The state in words: "inherited", "own value, error".
    QString describe() const;
};

GridCell makeCell(const Grid& grid, const GridRow& row, const GridColumn& column, Session& session);
QString rowTitle(const GridRow& row);
QString columnTitle(const GridColumn& column);
/// The assignments that give a store, or Shared, its value in this row.
std::vector<const Assignment*> assignmentsAt(const GridRow& row, const ResolvedStore* store);

} // namespace tablewright
