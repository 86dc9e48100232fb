// SPDX-License-Identifier: MIT
#pragma once

#include "widgets/Label.h"

namespace tablewright {

/// Stands where there is nothing to list, and says why and what to do.
class EmptyState : public QWidget {
public:
    EmptyState(Icon icon, const QString& title, const QString& hint, QWidget* parent = nullptr);

    void setContent(Icon icon, const QString& title, const QString& hint, Tone tone = Tone::Muted);
    void addButton(QWidget* button);

private:
    QLabel* m_picture;
    Label* m_title;
    QLabel* m_hint;
    QLayout* m_buttons;
    QIcon m_icon;
};

} // namespace tablewright
