// SPDX-License-Identifier: MIT
#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace tablewright {

/// Which rows are in view depends on the fonts, and so on the machine.
enum class ListedRows { InView, All };

/// What a widget and its visible children show, as JSON: each control's name, text and state, and the rows of lists
/// that are in view. Text that is typed blind is left out, and so are the controls that `only` refuses.
std::string describeVisibleState(const QWidget* root, ListedRows rows = ListedRows::InView,
                                 const std::function<bool(const QWidget*)>& only = {});

/// The same as lines of text, for expectations and for showing what changed.
QStringList visibleLines(const std::string& state);

} // namespace tablewright
