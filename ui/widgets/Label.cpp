// SPDX-License-Identifier: MIT
#include "widgets/Label.h"

#include "theme/Painting.h"
#include "widgets/Strings.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace tablewright {
namespace {

constexpr int pillHeight = 22;

} // namespace

Label::Label(const QString& text, TextStyle style, Tone tone, QWidget* parent)
    : QLabel(parent), m_style(style), m_tone(tone)
{
    setTextFormat(Qt::PlainText);
    setFont(fontOf(style));
    setText(text);
}

Label* Label::paragraph(const QString& text, Tone tone, TextStyle style)
{
    auto* label = new Label(text, style, tone);
    label->setWordWrap(true);
    return label;
}

void Label::setTone(Tone tone)
{
    m_tone = tone;
    update();
}

void Label::setIcon(Icon icon)
{
    m_icon = icon;
    updateGeometry();
    update();
}

void Label::setState(Icon icon, Tone tone, const QString& text)
{
    setIcon(icon);
    setTone(tone);
    setText(text);
}

void Label::setPill(bool pill)
{
    m_pill = pill;
    setSizePolicy(pill ? QSizePolicy::Fixed : QSizePolicy::Preferred,
                  pill ? QSizePolicy::Fixed : QSizePolicy::Preferred);
}

void Label::setStruckOut(bool struck)
{
    m_struck = struck;
    update();
}

int Label::iconSide() const
{
    return font().pixelSize() < 13 ? 14 : iconSize;
}

int Label::extraWidth() const
{
    const int icon = m_icon == Icon::None ? 0 : iconSide() + (iconSide() < iconSize ? gap::tight : gap::normal);
    return icon + (m_pill ? 2 * gap::normal : 0) + contentsMargins().left() + contentsMargins().right();
}

QSize Label::sizeHint() const
{
    const int width = textWidth(text(), m_style) + extraWidth();
    if (wordWrap()) {
        constexpr int comfortable = 480;
        return {std::min(width, comfortable), heightForWidth(std::min(width, comfortable))};
    }
    const int line = m_pill ? pillHeight : fontMetrics().height() + 2;
    return {width, line + contentsMargins().top() + contentsMargins().bottom()};
}

QSize Label::minimumSizeHint() const
{
    return {std::min(sizeHint().width(), extraWidth() + 24), wordWrap() ? fontMetrics().height() : sizeHint().height()};
}

int Label::heightForWidth(int width) const
{
    const int margins = contentsMargins().top() + contentsMargins().bottom();
    return wordWrap() ? paragraphHeight(text(), m_style, width - extraWidth()) + margins : -1;
}

bool Label::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip && toolTip().isEmpty() && !wordWrap() && sizeHint().width() > width()) {
        QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainTip(text()), this);
        return true;
    }
    if (event->type() == QEvent::MouseButtonPress && static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton) {
        emit clicked();
    }
    return QLabel::event(event);
}

void Label::makeOptional()
{
    m_optional = true;
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHorizontalStretch(1);
    setSizePolicy(policy);
}

void Label::paintEvent(QPaintEvent*)
{
    if (m_optional && sizeHint().width() > width()) {
        return;
    }
    QPainter painter(this);
    QRect area = contentsRect();
    if (m_pill) {
        drawBox(painter, area, colours().tint(m_tone), {}, area.height() / 2);
        area.adjust(gap::normal, 0, -gap::normal, 0);
    }
    if (wordWrap()) {
        area.setTop(area.top() + std::max(0, (height() - heightForWidth(width())) / 2));
        area.setHeight(fontMetrics().height());
        drawLeadingIcon(painter, area, m_icon, m_tone, iconSide());
        drawParagraph(painter, area, text(), m_style, m_tone);
        return;
    }
    drawLeadingIcon(painter, area, m_icon, m_tone, iconSide());
    const int width =
        drawText(painter, area, text(), m_style, m_tone, alignment() & Qt::AlignHorizontal_Mask, Qt::ElideMiddle);
    if (m_struck) {
        painter.fillRect(area.left(), area.center().y() + 1, width, 1, colours().ink(m_tone));
    }
}

} // namespace tablewright
