// SPDX-License-Identifier: MIT
#include "widgets/Banner.h"

#include "widgets/Controls.h"

#include <QAccessible>
#include <QPainter>

namespace tablewright {

Banner::Banner(QWidget* parent)
    : QWidget(parent), m_label(Label::paragraph()), m_row(row({{m_label, 1}}, gap::wide, barMargins))
{
    setLayout(m_row);
    hide();
}

void Banner::say(Icon icon, Tone tone, const QString& message)
{
    const bool isNews = !message.isEmpty() && message != m_label->text();
    m_tone = tone;
    m_label->setState(icon, tone, message);
    setAccessibleName(message);
    setVisible(!message.isEmpty());
    update();
    if (isNews) {
        QAccessibleEvent alert(this, QAccessible::Alert);
        QAccessible::updateAccessibility(&alert);
    }
}

void Banner::addControl(QWidget* control)
{
    m_row->addWidget(control);
}

void Banner::paintEvent(QPaintEvent*)
{
    QPainter(this).fillRect(rect(), colours().tint(m_tone));
}

} // namespace tablewright
