// SPDX-License-Identifier: MIT
#pragma once

#include "rules/Finding.h"

#include <QColor>
#include <QFont>
#include <QObject>

#include <array>

namespace tablewright {

/// What a piece of text or an icon means, which decides its colour.
enum class Tone { Plain, Muted, Accent, Good, Note, Warning, Error };

Tone toneOf(Severity severity);

enum class TextStyle {
    Body,
    Strong,
    Small,
    SmallStrong,
    Caption, ///< A section's heading, in small capitals.
    Heading,
    Title,
    Code
};

QFont fontOf(TextStyle style);

/// Every ink has a contrast of at least 4.5:1 on the window, the surface, the selection and its own tint.
struct Colours {
    QColor window;  ///< Bars and side panels.
    QColor surface; ///< Content.
    QColor hover;
    QColor line;    ///< Dividers.
    QColor outline; ///< The edges of controls.
    QColor onAccent;
    std::array<QColor, 7> inks;
    std::array<QColor, 7> tints;

    QColor ink(Tone tone) const { return inks.at(static_cast<std::size_t>(tone)); }
    /// A background for the tone's ink. The accent's is the selection's.
    QColor tint(Tone tone) const { return tints.at(static_cast<std::size_t>(tone)); }
};

/// The current theme's colours. Ask at paint time, since the theme can change.
const Colours& colours();

/// Spacing, in pixels.
namespace gap {
constexpr int tight = 4;
constexpr int normal = 8;
constexpr int wide = 12;
constexpr int section = 16;
} // namespace gap

constexpr int rowHeight = 26;
constexpr int iconSize = 16;

/// The application's look. GUI thread only.
class Theme : public QObject {
    Q_OBJECT

public:
    enum class Mode { System, Light, Dark };

    /// The first call installs the style and the fonts.
    static Theme& instance();

    void setMode(Mode mode);
    Mode mode() const { return m_mode; }
    bool isDark() const { return m_dark; }

signals:
    void changed();

private:
    Theme();

    Mode m_mode = Mode::System;
    bool m_systemIsDark;
    bool m_dark = false;
};

} // namespace tablewright
