// SPDX-License-Identifier: MIT
#pragma once

#include "session/Session.h"

#include <QListView>

namespace tablewright {

class FindingsModel;
class ProblemActions;

/// One line for each problem, with its Fix button.
class FindingsList : public QListView {
    Q_OBJECT

public:
    enum class Style { Unfolding, Lines };

    /// While it is visible, its current problem is the one that `actions` act on.
    FindingsList(ProblemActions* actions, Style style, QWidget* parent = nullptr);

    /// Keeps the current finding and the scroll position where it can.
    void present(SharedFindings presented);
    const Finding* current() const;
    /// One of the presented findings, or null. It does not emit picked().
    void setCurrent(const Finding* finding);
    /// Makes it as high as its rows, up to so many.
    void fitHeight(int mostRows);

signals:
    /// The user moved to another finding, or a fix did.
    void picked();

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    bool isOnFixButton(const QPoint& point) const;
    void tellActions();

    ProblemActions* m_actions;
    FindingsModel* m_model;
    bool m_quiet = false;
};

/// Where a finding's Fix button lies in its row.
QRect fixButtonRect(const QRect& row);

} // namespace tablewright
