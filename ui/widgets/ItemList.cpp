// SPDX-License-Identifier: MIT
#include "widgets/ItemList.h"

#include "theme/Painting.h"
#include "widgets/Controls.h"
#include "widgets/Strings.h"

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace tablewright {
namespace {

enum ItemListRole { CellIconRole = Qt::UserRole, CellToneRole, HeadingRole };

class ItemListDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        const int icon = iconAt(index) == Icon::None ? 0 : iconSize + gap::normal;
        return {2 * gap::wide + icon + textWidth(index.data().toString(), TextStyle::Body), rowHeight};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const bool heading = index.data(HeadingRole).toBool();
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const auto tone = static_cast<Tone>(index.data(CellToneRole).toInt());
        painter->fillRect(option.rect, selected  ? colours().tint(Tone::Accent)
                                       : heading ? colours().window
                                                 : colours().surface);
        painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), colours().line);
        QRect area = option.rect.adjusted(gap::wide, 0, -gap::wide, -1);
        drawLeadingIcon(*painter, area, iconAt(index), tone == Tone::Plain ? Tone::Muted : tone);
        drawText(*painter, area, index.data().toString(), heading ? TextStyle::Strong : TextStyle::Body, tone);
    }

private:
    static Icon iconAt(const QModelIndex& index) { return static_cast<Icon>(index.data(CellIconRole).toInt()); }
};

} // namespace

ItemList::ItemList(const char* objectName, const QString& description, const QStringList& columns, QWidget* parent)
    : QTreeWidget(parent)
{
    named(this, objectName, description);
    styleAsTable(this);
    setHeaderLabels(columns);
    setItemDelegate(new ItemListDelegate(this));
    setHorizontalScrollMode(ScrollPerPixel);
    header()->setResizeContentsPrecision(200);
    header()->setProperty("textIndent", gap::wide);
}

QTreeWidgetItem* ItemList::addItem(const std::vector<Badge>& cells)
{
    auto* item = new QTreeWidgetItem;
    for (int column = 0; const Badge& cell : cells) {
        item->setText(column, cell.text);
        item->setToolTip(column, plainTip(cell.text));
        item->setData(column, CellIconRole, static_cast<int>(cell.icon));
        item->setData(column++, CellToneRole, static_cast<int>(cell.tone));
    }
    addTopLevelItem(item);
    return item;
}

void ItemList::addHeading(const Badge& heading)
{
    addLine(heading);
    topLevelItem(topLevelItemCount() - 1)->setData(0, HeadingRole, true);
}

void ItemList::addLine(const Badge& line)
{
    addItem({line})->setFirstColumnSpanned(true);
}

void ItemList::addRow(const std::vector<Badge>& cells)
{
    addItem(cells);
}

void ItemList::begin()
{
    m_scrolled = verticalScrollBar()->value();
    m_currentRow = currentIndex().row();
    clear();
}

void ItemList::finish()
{
    constexpr int narrowest = 96;
    constexpr int widest = 320;
    doItemsLayout();
    for (int column = 0; column + 1 < columnCount(); ++column) {
        setColumnWidth(column, std::clamp(std::max(sizeHintForColumn(column), header()->sectionSizeHint(column)),
                                          narrowest, widest));
    }
    setCurrentItem(topLevelItem(m_currentRow));
    verticalScrollBar()->setValue(m_scrolled);
}

} // namespace tablewright
