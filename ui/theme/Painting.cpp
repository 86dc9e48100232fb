// SPDX-License-Identifier: MIT
#include "theme/Painting.h"

#include <QPainter>
#include <QTextLayout>

namespace tablewright {
namespace {

/// Lays the text out and returns its height. Long keys and URIs break anywhere rather than run out of the box.
int wrapText(QTextLayout& layout, int width)
{
    constexpr int leading = 2;
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.beginLayout();
    int height = 0;
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        line.setPosition(QPoint(0, height));
        height += QFontMetrics(layout.font()).height() + leading;
    }
    layout.endLayout();
    return height;
}

} // namespace

void drawBox(QPainter& painter, const QRect& rect, const QColor& fill, const QColor& edge, int radius)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge.isValid() ? QPen(edge) : QPen(Qt::NoPen));
    painter.setBrush(fill.isValid() ? QBrush(fill) : QBrush());
    const double inset = edge.isValid() ? 0.5 : 0;
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius);
    painter.restore();
}

int drawText(QPainter& painter, const QRect& rect, const QString& text, TextStyle style, Tone tone,
             Qt::Alignment alignment, Qt::TextElideMode elide)
{
    const int width = textWidth(text, style);
    painter.save();
    painter.setFont(fontOf(style));
    painter.setPen(colours().ink(tone));
    const QString fitted = width <= rect.width() ? text : painter.fontMetrics().elidedText(text, elide, rect.width());
    painter.drawText(rect, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine, fitted);
    painter.restore();
    return std::min(width, rect.width());
}

int textWidth(const QString& text, TextStyle style)
{
    return qCeil(QFontMetricsF(fontOf(style)).horizontalAdvance(text));
}

void drawParagraph(QPainter& painter, const QRect& rect, const QString& text, TextStyle style, Tone tone)
{
    QTextLayout layout(text, fontOf(style));
    wrapText(layout, rect.width());
    painter.save();
    painter.setPen(colours().ink(tone));
    layout.draw(&painter, rect.topLeft());
    painter.restore();
}

int paragraphHeight(const QString& text, TextStyle style, int width)
{
    QTextLayout layout(text, fontOf(style));
    return text.isEmpty() ? 0 : wrapText(layout, width);
}

void drawLeadingIcon(QPainter& painter, QRect& rect, Icon icon, Tone tone, int size)
{
    if (icon != Icon::None) {
        drawIcon(painter, {rect.left(), rect.top() + (rect.height() - size) / 2, size, size}, icon,
                 colours().ink(icon == Icon::Own ? Tone::Accent : tone));
        rect.setLeft(rect.left() + size + (size < iconSize ? gap::tight : gap::normal));
    }
}

} // namespace tablewright
