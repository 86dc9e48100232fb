// SPDX-License-Identifier: MIT
#pragma once

#include "theme/Theme.h"

#include <QIcon>

class QPainter;

namespace tablewright {

/// One set of line icons, drawn as vectors so that they are sharp at any scale.
enum class Icon {
    None,
    Error,
    Warning,
    Note,
    Good,
    Unknown,
    Random,
    Own,
    Lock,
    Key,
    Link,
    Terminal,
    Clock,
    Cloud,
    Disk,
    Table,
    Layers,
    File,
    Folder,
    Paste,
    Copy,
    Save,
    Export,
    Add,
    Remove,
    Close,
    Edit,
    Fix,
    Shield,
    Probe,
    Undo,
    Redo,
    Reload,
    Search,
    Eye,
    More,
    Tick,
    Up,
    Down,
    Right,
    Arrow
};

Icon iconOf(Severity severity);
/// It follows the theme.
QIcon makeIcon(Icon icon, Tone tone = Tone::Muted);
void drawIcon(QPainter& painter, const QRect& rect, Icon icon, const QColor& colour);
QIcon applicationIcon();

} // namespace tablewright
