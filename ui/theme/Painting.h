// SPDX-License-Identifier: MIT
#pragma once

#include "theme/Icons.h"

// Strokes that delegates and custom widgets share. Each leaves the painter as it found it.
namespace tablewright {

/// A rounded box. An invalid colour leaves out the fill or the edge.
void drawBox(QPainter& painter, const QRect& rect, const QColor& fill, const QColor& edge = {}, int radius = 5);

/// One line of plain text, centred vertically and elided to fit. Returns the width that it took.
int drawText(QPainter& painter, const QRect& rect, const QString& text, TextStyle style, Tone tone,
             Qt::Alignment alignment = Qt::AlignLeft, Qt::TextElideMode elide = Qt::ElideRight);
int textWidth(const QString& text, TextStyle style);

/// Plain text, wrapped to the rectangle's width from its top.
void drawParagraph(QPainter& painter, const QRect& rect, const QString& text, TextStyle style, Tone tone);
int paragraphHeight(const QString& text, TextStyle style, int width);

/// Draws an icon at the left of `rect`, centred vertically, and moves the left edge past it.
void drawLeadingIcon(QPainter& painter, QRect& rect, Icon icon, Tone tone, int size = iconSize);

} // namespace tablewright
