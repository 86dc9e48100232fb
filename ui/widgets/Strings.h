// SPDX-License-Identifier: MIT
#pragma once

#include <QString>

#include <string_view>

namespace tablewright {

/// Exactly this text, for editors and the clipboard.
QString qt(std::string_view text);
/// For display: control characters are visible, and the text stays on one line.
QString shown(std::string_view text);
/// A message of the core without the command line's flags, which it names in brackets.
QString withoutFlags(QString message);
/// Qt takes a tooltip for rich text if it looks like it. This one stays text, and wraps.
QString plainTip(const QString& text);
/// For menus, buttons and tabs, in which "&" would mark a shortcut.
QString withoutMnemonic(QString text);
/// With its first letter in upper case.
QString capitalised(QString text);

} // namespace tablewright
