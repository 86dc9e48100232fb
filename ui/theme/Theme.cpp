// SPDX-License-Identifier: MIT
#include "theme/Theme.h"

#include "theme/FlatStyle.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPalette>
#include <QStyleHints>
#include <QToolTip>

namespace tablewright {
namespace {

const Colours& lightColours()
{
    static const Colours light{
        .window = 0xf5f6f8,
        .surface = 0xffffff,
        .hover = 0xebedf1,
        .line = 0xe0e3e8,
        .outline = 0xbfc5cf,
        .onAccent = 0xffffff,
        .inks = {0x1b1f27, 0x5a6473, 0x2456cf, 0x17693a, 0x1c5c9e, 0x855000, 0xb3261e},
        .tints = {0xebedf1, 0xebedf1, 0xe4ecfd, 0xe1f4e7, 0xe6f1fb, 0xfff2d2, 0xfde9e7},
    };
    return light;
}

const Colours& darkColours()
{
    static const Colours dark{
        .window = 0x16181d,
        .surface = 0x1d2026,
        .hover = 0x292d35,
        .line = 0x2f343d,
        .outline = 0x4c5360,
        .onAccent = 0x0e1526,
        .inks = {0xe7e9ed, 0xa2aab8, 0x86aeff, 0x74d39a, 0x8cc2ff, 0xf0c05a, 0xff9c92},
        .tints = {0x292d35, 0x292d35, 0x24314c, 0x173323, 0x1b2c42, 0x3a2f14, 0x452321},
    };
    return dark;
}

QPalette paletteOf(const Colours& c)
{
    QPalette palette(c.surface, c.window);
    const auto set = [&](std::initializer_list<QPalette::ColorRole> roles, const QColor& colour) {
        for (const QPalette::ColorRole role : roles) {
            palette.setColor(role, colour);
        }
    };
    set({QPalette::Base, QPalette::Button, QPalette::ToolTipBase, QPalette::Light}, c.surface);
    set({QPalette::Window, QPalette::AlternateBase}, c.window);
    set({QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText, QPalette::HighlightedText},
        c.ink(Tone::Plain));
    set({QPalette::PlaceholderText}, c.ink(Tone::Muted));
    set({QPalette::Highlight}, c.tint(Tone::Accent));
    set({QPalette::Link, QPalette::LinkVisited}, c.ink(Tone::Accent));
    set({QPalette::Mid, QPalette::Midlight}, c.line);
    set({QPalette::Dark, QPalette::Shadow}, c.outline);

    QColor disabled = c.ink(Tone::Muted);
    disabled.setAlphaF(0.6F);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, disabled);
    }
    return palette;
}

QFont makeFont(const char* family, int pixels, QFont::Weight weight = QFont::Normal)
{
    QFont font(family);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

/// Before Qt 6.5 the only sign of the desktop's choice is the palette that its platform theme installs.
bool desktopIsDark()
{
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    return QGuiApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark;
#else
    const QPalette palette = QApplication::palette();
    return palette.window().color().lightness() < palette.windowText().color().lightness() ||
           qEnvironmentVariable("GTK_THEME").contains("dark", Qt::CaseInsensitive);
#endif
}

} // namespace

Tone toneOf(Severity severity)
{
    return severity == Severity::Error ? Tone::Error : severity == Severity::Warning ? Tone::Warning : Tone::Note;
}

QFont fontOf(TextStyle style)
{
    static const std::array<QFont, 8> fonts = [] {
        QFont caption = makeFont("Inter", 11, QFont::DemiBold);
        caption.setCapitalization(QFont::AllUppercase);
        caption.setLetterSpacing(QFont::AbsoluteSpacing, 0.5);
        return std::array{makeFont("Inter", 13),
                          makeFont("Inter", 13, QFont::DemiBold),
                          makeFont("Inter", 12),
                          makeFont("Inter", 12, QFont::DemiBold),
                          caption,
                          makeFont("Inter", 15, QFont::DemiBold),
                          makeFont("Inter", 26, QFont::DemiBold),
                          makeFont("DejaVu Sans Mono", 12)};
    }();
    return fonts.at(static_cast<std::size_t>(style));
}

const Colours& colours()
{
    return Theme::instance().isDark() ? darkColours() : lightColours();
}

Theme& Theme::instance()
{
    static Theme theme;
    return theme;
}

Theme::Theme() : m_systemIsDark(desktopIsDark())
{
    for (const char* file : {"Inter-Regular.otf", "Inter-SemiBold.otf", "DejaVuSansMono.ttf"}) {
        QFontDatabase::addApplicationFont(QString(":/fonts/") + file);
    }
    QApplication::setStyle(new FlatStyle);
    QApplication::setFont(fontOf(TextStyle::Body));
    QToolTip::setFont(fontOf(TextStyle::Small));
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, [this] {
        m_systemIsDark = desktopIsDark();
        setMode(m_mode);
    });
#endif
}

void Theme::setMode(Mode mode)
{
    m_mode = mode;
    m_dark = mode == Mode::System ? m_systemIsDark : mode == Mode::Dark;
    const QPalette palette = paletteOf(colours());
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    QPalette headers = palette;
    headers.setColor(QPalette::ButtonText, colours().ink(Tone::Muted));
    QApplication::setPalette(headers, "QHeaderView");
    emit changed();
}

} // namespace tablewright
