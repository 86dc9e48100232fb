// SPDX-License-Identifier: MIT
#include "theme/Painting.h"

#include <QPainter>
#include <QStaticText>
#include <QStyle>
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

struct ShapedText {
    int width = 0;
    QStaticText glyphs;
};

/// Shaping costs far more than drawing, and the window shows the same few hundred texts after each edit.
const ShapedText& shapedText(const QString& text, TextStyle style)
{
    constexpr qsizetype mostKept = 20'000;
    // Never destroyed, since the fonts that it refers to go with the application.
    static auto* kept = new QHash<std::pair<QString, int>, ShapedText>;
    const std::pair key(text, static_cast<int>(style));
    if (const auto found = kept->constFind(key); found != kept->constEnd()) {
        return *found;
    }
    if (kept->size() >= mostKept) {
        kept->clear();
    }
    ShapedText shaped{qCeil(QFontMetricsF(fontOf(style)).horizontalAdvance(text)), QStaticText(text)};
    shaped.glyphs.setTextFormat(Qt::PlainText);
    return *kept->insert(key, shaped);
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
    if (text.isEmpty() || rect.width() <= 0) {
        return 0;
    }
    const QFont font = fontOf(style);
    const QFontMetrics metrics(font);
    const ShapedText& whole = shapedText(text, style);
    const ShapedText& shaped =
        whole.width <= rect.width() ? whole : shapedText(metrics.elidedText(text, elide, rect.width()), style);
    const QRect place =
        QStyle::alignedRect(Qt::LeftToRight, alignment | Qt::AlignVCenter, {shaped.width, metrics.height()}, rect);
    painter.save();
    painter.setFont(font);
    painter.setPen(colours().ink(tone));
    painter.drawStaticText(place.topLeft(), shaped.glyphs);
    painter.restore();
    return shaped.width;
}

int textWidth(const QString& text, TextStyle style)
{
    return shapedText(text, style).width;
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
