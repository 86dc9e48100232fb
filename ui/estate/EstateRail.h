// SPDX-License-Identifier: MIT
#pragma once

#include "estate/RowList.h"

class QLineEdit;

namespace tablewright {

/// The strip at the window's left: a search, the ways to the overview, and the rows that the overview lists.
class EstateRail : public QWidget {
    Q_OBJECT

public:
    explicit EstateRail(EstateFilter* filter, QWidget* parent = nullptr);

    /// Marks the open row; an empty name stands for the overview.
    void showPlace(const std::string& name);
    void clearSearch();
    void focusSearch();

signals:
    void overviewRequested();
    void rowRequested(const tablewright::OverviewRow& row);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showCounts();

    EstateFilter* m_filter;
    QLineEdit* m_search;
    CellTable* m_places;
    RowList* m_rows;
    bool m_onOverview = true;
};

} // namespace tablewright
