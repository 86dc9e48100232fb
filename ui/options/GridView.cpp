// SPDX-License-Identifier: MIT
#include "options/GridView.h"

#include "options/GridDelegate.h"
#include "options/GridHeader.h"
#include "options/GridModel.h"
#include "widgets/Controls.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

#include <numeric>

namespace tablewright {
namespace {

constexpr int gridRowHeight = 22;
constexpr int narrowestColumn = 72;
constexpr int widestColumn = 300;
/// The widest columns give way down to this before the grid scrolls.
constexpr int squeezedColumn = 150;
/// Widths come from this many rows and columns, so that their cost does not grow with the table.
constexpr int measured = 40;

int totalWithin(const std::vector<int>& widths, int cap)
{
    return std::accumulate(widths.begin(), widths.end(), 0,
                           [cap](int sum, int width) { return sum + std::min(width, cap); });
}

} // namespace

GridView::GridView(GridModel* model, Session* session, QWidget* parent)
    : QTableView(parent), m_model(model), m_across(new GridHeader(Qt::Horizontal, model, this))
{
    named(this, "grid", tr("The options that each store gets"));
    setHorizontalHeader(m_across);
    setVerticalHeader(new GridHeader(Qt::Vertical, model, this));
    verticalHeader()->setDefaultSectionSize(gridRowHeight);
    m_across->setDefaultSectionSize(squeezedColumn);
    setModel(model);
    setItemDelegate(new GridDelegate(model, session, this));
    setFrameShape(NoFrame);
    setShowGrid(false);
    setCornerButtonEnabled(false);
    setTabKeyNavigation(false);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
}

int GridView::naturalWidth(int column) const
{
    int width = m_across->widthOf(column);
    for (int row = 0; row < std::min(m_model->rowCount(), measured); ++row) {
        width = std::max(width, GridDelegate::widthOf(m_model->contentAt(m_model->index(row, column))));
    }
    return std::clamp(width, narrowestColumn, widestColumn);
}

void GridView::fitColumns()
{
    updateGeometries();
    std::vector<int> widths(std::min(m_model->columnCount(), measured));
    for (int column = 0; int& width : widths) {
        width = naturalWidth(column++);
    }
    const int room = viewport()->width();
    int cap = widestColumn;
    while (totalWithin(widths, cap) > room && totalWithin(widths, squeezedColumn) <= room) {
        --cap;
    }
    int spare = std::max(0, room - totalWithin(widths, cap));
    for (int column = 0; const int width : widths) {
        const int share = spare / (static_cast<int>(widths.size()) - column);
        spare -= share;
        setColumnWidth(column++, std::min(width, cap) + share);
    }
    updateGeometries();
}

void GridView::editCurrent()
{
    setFocus();
    if (m_model->flags(currentIndex()).testFlag(Qt::ItemIsEditable) && state() != EditingState) {
        edit(currentIndex());
    }
}

void GridView::selectOnly(const QModelIndex& index)
{
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
}

int GridView::frozenWidth() const
{
    return m_model->storesGoDown() || horizontalOffset() == 0 ? 0 : columnWidth(0);
}

QRect GridView::visualRect(const QModelIndex& index) const
{
    QRect rect = QTableView::visualRect(index);
    if (index.column() == 0 && frozenWidth() > 0) {
        rect.moveLeft(0);
    }
    return rect;
}

QModelIndex GridView::indexAt(const QPoint& point) const
{
    const QModelIndex index = QTableView::indexAt(point);
    return point.x() < frozenWidth() ? index.siblingAtColumn(0) : index;
}

void GridView::setSelection(const QRect& rect, QItemSelectionModel::SelectionFlags flags)
{
    // A single cell may lie partly under the frozen column, where its place would name another.
    if (rect.topLeft() == rect.bottomRight() && currentIndex().isValid()) {
        selectionModel()->select(currentIndex(), flags);
    } else {
        QTableView::setSelection(rect, flags);
    }
}

/// Qt's own would jump to a cell that starts with the letter, and the rest of the word would then overwrite that.
void GridView::keyboardSearch(const QString&)
{
    emit typedInVain();
}

void GridView::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint)
{
    QTableView::closeEditor(editor, hint);
    const QModelIndex below = currentIndex().siblingAtRow(currentIndex().row() + 1);
    const bool pressedReturn = hint == QAbstractItemDelegate::SubmitModelCache;
    if (pressedReturn && below.isValid() && selectedIndexes().size() <= 1) {
        selectOnly(below);
    }
    emit editingEnded();
}

void GridView::scrollTo(const QModelIndex& index, ScrollHint hint)
{
    QScrollBar* bar = horizontalScrollBar();
    const int before = bar->value();
    const bool frozen = index.column() == 0 && !m_model->storesGoDown();
    QTableView::scrollTo(index, hint);
    if (index.isValid()) {
        bar->setValue(frozen ? before : bar->value() - std::max(0, frozenWidth() - visualRect(index).left()));
    }
}

void GridView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (frozenWidth() == 0) {
        return;
    }
    QPainter painter(viewport());
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    for (int row = rowAt(0); row >= 0 && row < m_model->rowCount() && rowViewportPosition(row) < height(); ++row) {
        const QModelIndex index = m_model->index(row, 0);
        option.rect = visualRect(index);
        option.state.setFlag(QStyle::State_Selected, selectionModel()->isSelected(index));
        option.state.setFlag(QStyle::State_HasFocus, hasFocus());
        itemDelegate()->paint(&painter, option, index);
        painter.fillRect(option.rect.adjusted(option.rect.width() - 1, 0, 0, 0), colours().outline);
    }
}

void GridView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) {
        QMetaObject::invokeMethod(this, &GridView::fitColumns, Qt::QueuedConnection);
    }
}

void GridView::keyPressEvent(QKeyEvent* event)
{
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && state() != EditingState) {
        editCurrent();
    } else {
        QTableView::keyPressEvent(event);
    }
}

void GridView::scrollContentsBy(int dx, int dy)
{
    QTableView::scrollContentsBy(dx, dy);
    if (dx != 0) {
        viewport()->update();
        m_across->viewport()->update();
    }
}

void GridView::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTableView::currentChanged(current, previous);
    for (QWidget* part : {viewport(), m_across->viewport(), verticalHeader()->viewport()}) {
        part->update();
    }
}

} // namespace tablewright
