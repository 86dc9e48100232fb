// SPDX-License-Identifier: MIT
#include "widgets/CellTable.h"

#include "theme/Painting.h"
#include "widgets/Controls.h"
#include "widgets/Strings.h"

#include <QHeaderView>
#include <QHelpEvent>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolTip>

namespace tablewright {
namespace {

QRect cellTextArea(const QRect& cell, int column)
{
    return cell.adjusted(column == 0 ? gap::wide : gap::normal, 0, -gap::tight, 0);
}

Qt::Alignment columnAlignment(const QAbstractItemModel& model, int column)
{
    return Qt::Alignment(model.headerData(column, Qt::Horizontal, Qt::TextAlignmentRole).toInt());
}

class CellTableDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto cell = index.data(cellRole).value<Cell>();
        if (const bool selected = option.state.testFlag(QStyle::State_Selected); selected || cell.shaded) {
            painter->fillRect(option.rect, selected ? colours().tint(Tone::Accent) : colours().window);
        }
        if (!static_cast<const QTreeView*>(option.widget)->rootIsDecorated()) {
            painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), colours().line);
        }
        if (const auto* view = static_cast<const QTreeView*>(option.widget);
            view->hasFocus() && index == view->currentIndex().siblingAtColumn(0)) {
            // Shows where the keys act, also before anything is selected.
            painter->fillRect(QRect(0, option.rect.top(), 3, option.rect.height()), colours().ink(Tone::Accent));
        }

        // In a tree, the indentation has already made the margin.
        QRect area = option.rect.left() > 0 && index.column() == 0 ? option.rect.adjusted(2, 0, -gap::tight, 0)
                                                                   : cellTextArea(option.rect, index.column());
        const bool wraps = isProse(option, index);
        area.setHeight(rowHeight);
        drawLeadingIcon(*painter, area, cell.icon, cell.iconTone.value_or(cell.tone), 14);
        if (wraps) {
            return drawParagraph(*painter, {area.left(), area.top() + prosePadding, proseWidth(option), 0}, cell.text,
                                 cell.style, cell.tone);
        }
        if (cell.share) {
            drawShare(*painter, area, *cell.share);
        }
        drawText(*painter, area, cell.text, cell.style, cell.tone, columnAlignment(*index.model(), index.column()),
                 option.textElideMode);
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto cell = index.data(cellRole).value<Cell>();
        if (isProse(option, index)) {
            return {0, std::max(rowHeight,
                                paragraphHeight(cell.text, cell.style, proseWidth(option)) + 2 * prosePadding - 2)};
        }
        return {textWidth(cell.text, cell.style) + (cell.icon == Icon::None ? 0 : iconSize + gap::tight) +
                    2 * gap::wide,
                rowHeight};
    }

    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override
    {
        const auto cell = index.data(cellRole).value<Cell>();
        const bool elided = textWidth(cell.text, cell.style) + iconSize + gap::section > option.rect.width();
        QToolTip::showText(event->globalPos(), elided ? plainTip(cell.text) : QString(), view);
        return true;
    }

private:
    static constexpr int prosePadding = 5;

    /// A row of one cell across all columns wraps.
    static bool isProse(const QStyleOptionViewItem& option, const QModelIndex& index)
    {
        return static_cast<const QTreeView*>(option.widget)->isFirstColumnSpanned(index.row(), index.parent());
    }

    static int proseWidth(const QStyleOptionViewItem& option)
    {
        return option.widget->width() - iconSize - 3 * gap::wide;
    }

    /// Leaves the room for a percentage in `area`.
    static void drawShare(QPainter& painter, QRect& area, double share)
    {
        constexpr int figureWidth = 48;
        QRect track(area.left(), area.center().y() - 2, area.width() - figureWidth, 6);
        area.setLeft(track.right() + gap::normal);
        drawBox(painter, track, colours().line, {}, 3);
        if (share > 0) {
            track.setWidth(std::max(3, qRound(track.width() * share)));
            drawBox(painter, track, colours().ink(Tone::Accent), {}, 3);
        }
    }
};

} // namespace

void showCells(QTreeView* view, const std::vector<CellTable::Heading>& headings)
{
    styleAsTable(view);
    view->setItemDelegate(new CellTableDelegate(view));
    view->setHeaderHidden(headings.size() == 1 && headings[0].title.isEmpty());
    view->header()->setStretchLastSection(false);
    int index = 0;
    for (const CellTable::Heading& heading : headings) {
        view->header()->setSectionResizeMode(index,
                                             heading.width == 0 ? QHeaderView::Stretch : QHeaderView::Interactive);
        if (heading.width > 0) {
            view->setColumnWidth(index, heading.width);
        }
        ++index;
    }
}

CellTable::CellTable(const std::vector<Heading>& headings, QWidget* parent) : QTreeWidget(parent)
{
    setColumnCount(static_cast<int>(headings.size()));
    int index = 0;
    for (const Heading& heading : headings) {
        headerItem()->setText(index, heading.title);
        headerItem()->setData(index++, Qt::TextAlignmentRole, (heading.alignment | Qt::AlignVCenter).toInt());
    }
    showCells(this, headings);
}

QTreeWidgetItem* CellTable::addRow(const std::vector<Cell>& cells, QTreeWidgetItem* parent)
{
    auto* item = new QTreeWidgetItem;
    int index = 0;
    for (const Cell& cell : cells) {
        item->setText(index, cell.text);
        item->setData(index++, cellRole, QVariant::fromValue(cell));
    }
    (parent ? parent : invisibleRootItem())->addChild(item);
    return item;
}

} // namespace tablewright
