// SPDX-License-Identifier: MIT
#pragma once

#include <QStyledItemDelegate>

namespace tablewright {

class GridModel;
class Session;
struct GridCell;

/// Paints the grid's cells, and edits them with an editor that fits the key.
class GridDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    GridDelegate(const GridModel* model, Session* session, QObject* parent);

    static int widthOf(const GridCell& cell);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;

private:
    const GridModel* m_model;
    Session* m_session;
};

} // namespace tablewright
