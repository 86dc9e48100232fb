// SPDX-License-Identifier: MIT
#include "widgets/EmptyState.h"

#include "widgets/Controls.h"

namespace tablewright {

EmptyState::EmptyState(Icon icon, const QString& title, const QString& hint, QWidget* parent)
    : QWidget(parent), m_picture(new QLabel), m_title(new Label({}, TextStyle::Strong)), m_hint(new QLabel),
      m_buttons(row({}))
{
    m_hint->setTextFormat(Qt::PlainText);
    m_hint->setWordWrap(true);
    m_hint->setMaximumWidth(440);
    m_hint->setForegroundRole(QPalette::PlaceholderText);
    for (QLabel* label : std::initializer_list<QLabel*>{m_picture, m_title, m_hint}) {
        label->setAlignment(Qt::AlignCenter);
    }
    setLayout(column({Slot::spring(), m_picture, m_title, row({Slot::spring(), {m_hint, 100}, Slot::spring()}),
                      row({Slot::spring(), m_buttons, Slot::spring()}), Slot::spring()},
                     gap::normal, barMargins));
    fillWithSurface(this);
    setContent(icon, title, hint);
    connect(&Theme::instance(), &Theme::changed, this, [this] { m_picture->setPixmap(m_icon.pixmap(28)); });
}

void EmptyState::setContent(Icon icon, const QString& title, const QString& hint, Tone tone)
{
    m_icon = makeIcon(icon, tone);
    m_picture->setPixmap(m_icon.pixmap(28));
    m_title->setText(title);
    m_hint->setText(hint);
}

void EmptyState::addButton(QWidget* button)
{
    m_buttons->addWidget(button);
}

} // namespace tablewright
