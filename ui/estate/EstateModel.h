// SPDX-License-Identifier: MIT
#pragma once

#include "estate/Overview.h"
#include "widgets/CellTable.h"

#include <QAbstractTableModel>

namespace tablewright {

/// A row for each table and job of an overview, which grows as tables arrive. GUI thread only.
class EstateModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Name, Problems, Kind, Version, Writer, Data, Links, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void append(std::vector<CheckedRow> rows);
    /// `impact` is what the unsaved edits do to it.
    void replace(Overview overview, Impact impact = {});

    const Overview& overview() const { return m_overview; }
    const Impact& impact() const { return m_impact; }
    const OverviewRow& rowAt(int row) const { return m_overview.rows().at(row); }
    Cell cellAt(int row, int column) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    static std::vector<CellTable::Heading> headings();

signals:
    /// After rows were appended or replaced.
    void changed();

private:
    Cell problemsCell(const OverviewRow& row) const;
    Cell dataCell(const OverviewRow& row) const;
    Cell linksCell(const OverviewRow& row) const;

    Overview m_overview;
    Impact m_impact;
};

} // namespace tablewright
