// SPDX-License-Identifier: MIT
#pragma once

#include <QStringList>

class QWidget;

namespace tablewright {

/// What a widget and its visible children show, as JSON: each control's name, text and state, and the rows of lists
/// that are in view. Text that is typed blind is left out.
std::string describeVisibleState(const QWidget* root);

/// The same as lines of text, for expectations and for showing what changed.
QStringList visibleLines(const std::string& state);

} // namespace tablewright
