// SPDX-License-Identifier: MIT
#include "options/GridHeader.h"

#include "options/GridModel.h"
#include "theme/Painting.h"

#include <QPainter>

namespace tablewright {
namespace {

constexpr int headPadding = 8;
constexpr int headIcon = 14;
constexpr int headLine = 17;

TextStyle titleStyle(const GridHeading& heading)
{
    return heading.isStore || heading.isSummary ? TextStyle::SmallStrong : TextStyle::Small;
}

int badgeWidth(const Badge& badge)
{
    return textWidth(badge.text, TextStyle::Small) + (badge.icon == Icon::None ? 0 : headIcon + gap::tight);
}

int titleWidth(const GridHeading& heading)
{
    return textWidth(heading.title, titleStyle(heading)) + (heading.trouble ? headIcon + gap::tight : 0);
}

void drawHeadTitle(QPainter& painter, QRect area, const GridHeading& heading)
{
    if (heading.trouble) {
        drawLeadingIcon(painter, area, iconOf(*heading.trouble), toneOf(*heading.trouble), headIcon);
    }
    drawText(painter, area, heading.title, titleStyle(heading), Tone::Plain, Qt::AlignLeft, Qt::ElideMiddle);
}

void drawHeadBadge(QPainter& painter, QRect area, const Badge& badge)
{
    drawLeadingIcon(painter, area, badge.icon, badge.tone, headIcon);
    drawText(painter, area, badge.text, TextStyle::Small, badge.tone);
}

} // namespace

GridHeader::GridHeader(Qt::Orientation orientation, const GridModel* model, QWidget* parent)
    : QHeaderView(orientation, parent), m_model(model)
{
    setMinimumSectionSize(20);
    setSectionsClickable(true);
    setSectionResizeMode(orientation == Qt::Horizontal ? Interactive : Fixed);
}

bool GridHeader::hasTwoLines() const
{
    return orientation() == Qt::Horizontal && !m_model->storesGoDown();
}

int GridHeader::widthOf(int section) const
{
    const GridHeading heading = m_model->headingAt(section, orientation());
    const int title = titleWidth(heading);
    const int detail = badgeWidth(heading.detail);
    const int indent = orientation() == Qt::Vertical ? gap::tight : 0;
    return 2 * headPadding + indent +
           (hasTwoLines() ? std::max(title, detail) : title + (detail > 0 ? gap::normal + detail : 0));
}

QSize GridHeader::sectionSizeFromContents(int section) const
{
    constexpr int widest = 280;
    return {std::min(widthOf(section), widest), hasTwoLines() ? 2 * headLine + 10 : 30};
}

void GridHeader::paintSection(QPainter* painter, const QRect& rect, int section) const
{
    const Colours& c = colours();
    const GridHeading heading = m_model->headingAt(section, orientation());
    const bool across = orientation() == Qt::Horizontal;
    const QModelIndex current = selectionModel()->currentIndex();

    painter->fillRect(rect, (across ? current.column() : current.row()) == section ? c.hover : c.window);
    painter->fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), across ? c.outline : c.line);
    painter->fillRect(rect.adjusted(rect.width() - 1, 0, 0, 0), c.line);
    if (heading.startsGroup && !across) {
        painter->fillRect(rect.adjusted(0, 0, 0, 1 - rect.height()), c.outline);
    }

    const QRect area = rect.adjusted(headPadding + (across ? 0 : gap::tight), 0, -headPadding, -1);
    if (hasTwoLines()) {
        const QRect line(area.left(), area.top() + 5, area.width(), headLine);
        drawHeadTitle(*painter, line, heading);
        drawHeadBadge(*painter, line.translated(0, headLine), heading.detail);
    } else {
        const int detail = badgeWidth(heading.detail);
        drawHeadTitle(*painter, area.adjusted(0, 0, detail > 0 ? -detail - gap::normal : 0, 0), heading);
        drawHeadBadge(*painter, area.adjusted(area.width() - detail, 0, 0, 0), heading.detail);
    }
}

void GridHeader::paintEvent(QPaintEvent* event)
{
    QHeaderView::paintEvent(event);
    if (hasTwoLines() && offset() > 0) {
        QPainter painter(viewport());
        paintSection(&painter, {0, 0, sectionSize(0), height()}, 0);
    }
}

} // namespace tablewright
