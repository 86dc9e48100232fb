// SPDX-License-Identifier: MIT
#pragma once

#include <QTableView>

namespace tablewright {

class GridHeader;
class GridModel;
class Session;

/// The options grid. The setting names and the Shared column stay put while the stores scroll.
class GridView : public QTableView {
    Q_OBJECT

public:
    GridView(GridModel* model, Session* session, QWidget* parent = nullptr);

    /// Sizes the columns to their text and to the room that there is.
    void fitColumns();
    void editCurrent();
    /// Whatever modifier key is down.
    void selectOnly(const QModelIndex& index);

    bool isEditing() const { return state() == EditingState; }

    void keyboardSearch(const QString& text) override;
    QRect visualRect(const QModelIndex& index) const override;
    QModelIndex indexAt(const QPoint& point) const override;
    void scrollTo(const QModelIndex& index, ScrollHint hint = EnsureVisible) override;

signals:
    void editingEnded();
    /// Something was typed on a cell that cannot be edited.
    void typedInVain();

protected:
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void setSelection(const QRect& rect, QItemSelectionModel::SelectionFlags flags) override;

private:
    /// The width of the Shared column while it covers others, or 0.
    int frozenWidth() const;
    int naturalWidth(int column) const;

    GridModel* m_model;
    GridHeader* m_across;
};

} // namespace tablewright
