// SPDX-License-Identifier: MIT
#pragma once

#include "options/CellEdits.h"
#include "options/GridCell.h"
#include "widgets/StoreNames.h"

#include <QAbstractTableModel>

namespace tablewright {

struct GridFilter {
    enum class Only { Everything, Differences, Trouble };

    QString text;
    Only only = Only::Everything;
    std::optional<CellAddress> sortBy; ///< The row by whose values the bases are ordered, in place of their ids.
};

/// What a header section shows.
struct GridHeading {
    QString title;
    Badge detail;
    std::optional<Severity> trouble;
    bool isStore = false;
    bool isSummary = false;
    bool startsGroup = false; ///< A heavier line stands before it.
};

/// The grid as a table, filtered. Stores go across, or down where there are too many to go across.
class GridModel : public QAbstractTableModel {
    Q_OBJECT

public:
    GridModel(Session* session, const Prober* prober, QObject* parent = nullptr);

    void rebuild(const GridOptions& options, const GridFilter& filter);
    /// Null until the first rebuild. Dialogs keep a copy, so that their cell outlives the next one.
    const std::shared_ptr<const Grid>& grid() const { return m_grid; }
    bool storesGoDown() const { return m_storesGoDown; }
    bool hasSettings() const;

    CellRef cellAt(const QModelIndex& index) const;
    GridCell contentAt(const QModelIndex& index) const;
    /// Whether the cell's value holds the text of the filter.
    bool isMatch(const QModelIndex& index) const;
    GridHeading headingAt(int section, Qt::Orientation orientation) const;
    /// The first cell that the filter found.
    QModelIndex firstResult() const;
    /// Invalid where the cell is gone or filtered out.
    QModelIndex indexOf(const CellAddress& address) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    /// The model changes nothing itself.
    void valueTyped(const QModelIndex& index, const QString& text);

private:
    void applyFilter(const GridFilter& filter);
    void sortStores(const CellAddress& by);
    bool holdsFilterText(const GridRow& row, const GridColumn& column) const;
    bool hasOneStore() const { return m_grid->resolution().stores().size() == 1; }
    GridHeading storeHeading(const GridColumn& column) const;
    GridHeading settingHeading(int section) const;

    Session* m_session;
    const Prober* m_prober;
    std::shared_ptr<const Grid> m_grid;
    std::vector<int> m_settings;     ///< The grid's rows that pass the filter.
    std::vector<int> m_stores;       ///< Its columns that do.
    std::vector<int> m_placeOfStore; ///< For each of its columns; -1 where it is filtered out.
    QString m_filterText;
    bool m_storesGoDown = false;
};

} // namespace tablewright
