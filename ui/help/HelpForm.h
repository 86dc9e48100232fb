// SPDX-License-Identifier: MIT
#pragma once

#include <QString>

class QWidget;

namespace tablewright {

/// Shows the manual, which is built in. `topic` is a page's name in docs/, "shortcuts" or a rule's id.
void showHelp(QWidget* window, const QString& topic);

} // namespace tablewright
