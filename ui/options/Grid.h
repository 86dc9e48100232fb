// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Resolution.h"
#include "rules/Finding.h"
#include "session/Prober.h"
#include "session/Session.h"

#include <set>
#include <unordered_map>

namespace tablewright {

/// A line of the grid: one aspect of the connection, or one setting with all its spellings.
struct GridRow {
    enum class Kind {
        Provider,
        Endpoint,
        Credential,
        Expiry,
        Setting,
        Translatable, ///< Not read, but a fix knows what was meant.
        Unread
    };

    Kind kind = Kind::Setting;
    std::string name; ///< Canonical; as written where nothing reads it; empty for a summary.
    const KeySpec* spec = nullptr;
    std::vector<const Assignment*> shared;                  ///< Without a scope, or for a base that is not registered.
    std::multimap<BaseId, const Assignment*> unread;        ///< Given to a base that does not read them.
    std::map<std::optional<StoreId>, std::size_t> findings; ///< The worst for each store, and for Shared.
    bool differs = false;                                   ///< Some base has a value of its own.

    bool isSummary() const { return kind < Kind::Setting; }
};

/// Shared, one store, or several bases that get exactly the same.
struct GridColumn {
    const ResolvedStore* store = nullptr; ///< The first of them; null for Shared.
    std::vector<StoreId> stores;
    std::optional<Severity> trouble;

    std::optional<StoreId> id() const { return store ? std::optional(store->id) : std::nullopt; }
};

/// A cell, named so that it can be found again after an edit.
struct CellAddress {
    std::optional<StoreId> store; ///< Nothing for Shared.
    GridRow::Kind kind = GridRow::Kind::Setting;
    std::string name;
};

struct GridOptions {
    bool fold = true;
    std::optional<StoreId> pinned; ///< Keeps a column of its own.
};

/// The shape of the options grid for one resolution. Cells are made when they are shown; see GridCell.h.
class Grid {
public:
    Grid(std::shared_ptr<const Resolution> resolution, SharedFindings findings, const ProbeResults& probes,
         const GridOptions& options);

    const Resolution& resolution() const { return *m_resolution; }
    const std::vector<Finding>& findings() const { return *m_findings; }
    const std::vector<GridRow>& rows() const { return m_rows; }
    const std::vector<GridColumn>& columns() const { return m_columns; }

    /// -1 where there is none. A setting is also found by any of its spellings.
    int rowOf(const CellAddress& address) const;
    int columnOf(std::optional<StoreId> store) const;
    /// The worst finding about a cell that is not waived, or null.
    const Finding* findingAt(const GridRow& row, const GridColumn& column) const;
    /// The cell that best shows a finding.
    std::optional<CellAddress> cellOf(const Finding& finding) const;

private:
    GridRow& rowFor(std::string_view name, const KeySpec* spec);
    const KeySpec* specOf(std::string_view name, const ResolvedStore* store) const;
    std::vector<CellAddress> cellsOf(const Finding& finding) const;
    void addRows();
    void placeAssignment(const Assignment& assignment);
    void markFindings();
    void sortRows();
    void addColumns(const ProbeResults& probes, const GridOptions& options);

    std::shared_ptr<const Resolution> m_resolution;
    SharedFindings m_findings;
    std::set<Provider> m_providers;
    std::vector<GridRow> m_rows;
    std::unordered_map<std::string, int> m_rowIndex;
    std::vector<GridColumn> m_columns;
    std::map<StoreId, int> m_columnIndex;
};

/// The worst finding of each store that has a warning or an error.
std::map<StoreId, Severity> troubledStores(const std::vector<Finding>& findings);

} // namespace tablewright
