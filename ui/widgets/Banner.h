// SPDX-License-Identifier: MIT
#pragma once

#include "widgets/Label.h"

class QBoxLayout;

namespace tablewright {

/// A tinted strip with a message. It is hidden while it has none.
class Banner : public QWidget {
public:
    explicit Banner(QWidget* parent = nullptr);

    void say(Icon icon, Tone tone, const QString& message);
    void say(Severity severity, const QString& message) { say(iconOf(severity), toneOf(severity), message); }
    void clear() { say(Severity::Note, {}); }
    QString message() const { return m_label->text(); }
    /// Adds a control at its right end.
    void addControl(QWidget* control);

private:
    void showTint();

    Label* m_label;
    QBoxLayout* m_row;
    Tone m_tone = Tone::Note;
};

} // namespace tablewright
