// SPDX-License-Identifier: MIT
#pragma once

#include "theme/Theme.h"

#include <QIcon>
#include <QObject>

class QPainter;

namespace tablewright {

Q_NAMESPACE

/// Each is the file of its name, in lower case, in resources/icons, and takes the colour that it is drawn in.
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
    Left,
    Right,
    Arrow
};
Q_ENUM_NS(Icon)

Icon iconOf(Severity severity);
/// It follows the theme.
QIcon makeIcon(Icon icon, Tone tone = Tone::Muted);
void drawIcon(QPainter& painter, const QRect& rect, Icon icon, const QColor& colour);
QIcon applicationIcon();

} // namespace tablewright
