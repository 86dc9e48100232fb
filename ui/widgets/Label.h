// SPDX-License-Identifier: MIT
#pragma once

#include "theme/Icons.h"

#include <QLabel>

namespace tablewright {

/// Plain text in a style and a tone, with an optional icon before it. Unless it wraps, it is elided where it lacks
/// room, and then has the whole text as its tooltip.
class Label : public QLabel {
    Q_OBJECT

public:
    explicit Label(const QString& text = {}, TextStyle style = TextStyle::Body, Tone tone = Tone::Plain,
                   QWidget* parent = nullptr);
    /// A label that wraps.
    static Label* paragraph(const QString& text = {}, Tone tone = Tone::Muted, TextStyle style = TextStyle::Body);

    void setTone(Tone tone);
    void setIcon(Icon icon);
    void setState(Icon icon, Tone tone, const QString& text);
    /// Puts it on a rounded patch of its tone's tint.
    void setPill(bool pill);
    void setStruckOut(bool struck);
    /// It takes only the room that its neighbours leave, and is blank where that is too little.
    void makeOptional();

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
    int heightForWidth(int width) const override;

signals:
    void clicked();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    int extraWidth() const;
    int iconSide() const;

    TextStyle m_style;
    Tone m_tone;
    Icon m_icon = Icon::None;
    bool m_pill = false;
    bool m_optional = false;
    bool m_struck = false;
};

} // namespace tablewright
