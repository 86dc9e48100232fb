// SPDX-License-Identifier: MIT
#pragma once

#include "estate/EstateFilter.h"

#include <QTreeView>

namespace tablewright {

/// A view of the estate's rows that keeps its place when they are checked again.
class RowList : public QTreeView {
    Q_OBJECT

public:
    explicit RowList(EstateFilter* filter);

    /// Makes the row of this name the current one, if it is listed; silently.
    void pointAt(const std::string& name);

signals:
    /// By a double click or Return.
    void opened(const tablewright::OverviewRow& row);
    /// By a click or an arrow key.
    void reached(const tablewright::OverviewRow& row);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    EstateFilter* m_filter;
    std::string m_current;
    int m_scrolled = 0;
};

} // namespace tablewright
