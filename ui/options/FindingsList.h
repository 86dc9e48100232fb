// SPDX-License-Identifier: MIT
#pragma once

#include "options/Grid.h"

#include <QListView>

namespace tablewright {

class FindingsModel;

/// One line a finding; the current one unfolds to its message and its fix.
class FindingsList : public QListView {
    Q_OBJECT

public:
    explicit FindingsList(QWidget* parent = nullptr);

    /// Keeps the current finding and the scroll position where it can.
    void present(std::shared_ptr<const Grid> grid);
    const Finding* current() const;
    /// One of the presented grid's findings, or null. It does not emit picked().
    void setCurrent(const Finding* finding);

signals:
    /// The user moved to another finding.
    void picked();
    void fixClicked();

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    bool isOnFixButton(const QPoint& point) const;

    FindingsModel* m_model;
    bool m_quiet = false;
};

/// Where a finding's Fix button lies in its row.
QRect fixButtonRect(const QRect& row);

} // namespace tablewright
