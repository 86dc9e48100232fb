// SPDX-License-Identifier: MIT
#include "widgets/ItemList.h"

#include "widgets/Controls.h"

#include <QHeaderView>
#include <QScrollBar>

namespace tablewright {
namespace {

std::vector<CellTable::Heading> adjustableHeadings(const QStringList& titles)
{
    std::vector<CellTable::Heading> headings;
    for (const QString& title : titles) {
        headings.push_back({title, 1});
    }
    return headings;
}

Cell cellOfBadge(const Badge& badge)
{
    return {.text = badge.text,
            .tone = badge.tone,
            .icon = badge.icon,
            .iconTone = badge.tone == Tone::Plain ? Tone::Muted : badge.tone};
}

} // namespace

ItemList::ItemList(const char* objectName, const QString& description, const QStringList& columns, QWidget* parent)
    : CellTable(adjustableHeadings(columns), parent)
{
    named(this, objectName, description);
    setTextElideMode(Qt::ElideRight);
    setHorizontalScrollMode(ScrollPerPixel);
    setUniformRowHeights(false);
    connect(header(), &QHeaderView::sectionResized, this, [this] { scheduleDelayedItemsLayout(); });
    header()->setStretchLastSection(true);
    header()->setResizeContentsPrecision(200);
}

void ItemList::addHeading(const Badge& heading)
{
    CellTable::addRow({{.text = heading.text, .tone = heading.tone, .style = TextStyle::Strong, .shaded = true}})
        ->setFirstColumnSpanned(true);
}

void ItemList::addLine(const Badge& line)
{
    CellTable::addRow({cellOfBadge(line)})->setFirstColumnSpanned(true);
}

void ItemList::addRow(const std::vector<Badge>& cells)
{
    std::vector<Cell> row;
    std::ranges::transform(cells, std::back_inserter(row), cellOfBadge);
    CellTable::addRow(row);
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

void ItemList::fitHeight(int mostRows)
{
    int height = header()->sizeHint().height() + 2 * frameWidth();
    for (int row = 0; row < std::min(topLevelItemCount(), mostRows); ++row) {
        height += std::max(sizeHintForRow(row), tablewright::rowHeight);
    }
    setFixedHeight(height);
}

} // namespace tablewright
