// SPDX-License-Identifier: MIT
#pragma once

#include "widgets/StoreNames.h"

#include <QListView>

#include <functional>

namespace tablewright {

/// Two lines in the sidebar.
struct SideItem {
    QString title;
    QString detail;
    Icon icon = Icon::None;      ///< Where it has no check box.
    std::optional<bool> checked; ///< With a check box, it can also be dragged to another place.
    QString tag;                 ///< A quiet word after the title.
    Badge state;                 ///< At the right; its text is for screen readers and the tooltip.
};

/// A list whose items are made when they are shown, so that its cost does not grow with their number.
class SideList : public QListView {
    Q_OBJECT

public:
    SideList(const char* objectName, const QString& description, QWidget* parent = nullptr);

    static constexpr int itemHeight = 42;

    /// Keeps the current row and the scroll position.
    void present(int count, std::function<SideItem(int row)> itemAt);
    int currentRow() const { return currentIndex().row(); }
    /// It does not emit picked().
    void setCurrentRow(int row);

signals:
    void picked(int row);
    void toggled(int row, bool checked);
    void moved(int from, int to);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    class Model;
    class Delegate;

    Model* m_model;
    bool m_quiet = false;
};

} // namespace tablewright
