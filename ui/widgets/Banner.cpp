// SPDX-License-Identifier: MIT
#include "widgets/Banner.h"

#include "widgets/Controls.h"

#include <QAccessible>

#include <utility>

namespace tablewright {

Banner::Banner(QWidget* parent)
    : QWidget(parent), m_label(Label::paragraph()), m_row(row({{m_label, 1}}, gap::wide, barMargins))
{
    setLayout(m_row);
    setBackgroundRole(QPalette::Window);
    setAutoFillBackground(true);
    showTint();
    connect(&Theme::instance(), &Theme::changed, this, &Banner::showTint);
    hide();
}

void Banner::say(Icon icon, Tone tone, const QString& message)
{
    const bool isNews = !message.isEmpty() && message != m_label->text();
    if (std::exchange(m_tone, tone) != tone) {
        showTint();
    }
    m_label->setState(icon, tone, message);
    setAccessibleName(message);
    setVisible(!message.isEmpty());
    if (isNews) {
        QAccessibleEvent alert(this, QAccessible::Alert);
        QAccessible::updateAccessibility(&alert);
    }
}

void Banner::addControl(QWidget* control)
{
    m_row->addWidget(control);
}

void Banner::showTint()
{
    QPalette tinted;
    tinted.setColor(QPalette::Window, colours().tint(m_tone));
    setPalette(tinted);
}

} // namespace tablewright
