// SPDX-License-Identifier: MIT
#pragma once

#include <QString>

class QAction;
class QObject;
class QWidget;

// How a step names a control: by its object name, or by the label that a user sees.
namespace tablewright {

/// A button's or a menu item's text, or the label beside a field, without its ellipsis or colon; empty without one.
QString labelOf(const QObject* control);
/// The first visible control in `root` with this label, in any letter case; null without one.
QWidget* widgetLabelled(const QWidget* root, const QString& label);
QAction* actionLabelled(const QWidget* root, const QString& label);
/// "; did you mean "Review"?" for the nearest name or label in `root`, and "" where none is near.
std::string suggestControl(const QWidget* root, const QString& wanted);

} // namespace tablewright
