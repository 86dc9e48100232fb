// SPDX-License-Identifier: MIT
#pragma once

#include <QString>

namespace tablewright {

// Scenarios that were written for an earlier window keep playing. Each function returns what it does not know as it is.

/// The object name of the control or action that does that one's job now.
QString currentName(const QString& name);

/// An item's label, a state or a sentence, in today's words.
QString currentWords(QString text);

} // namespace tablewright
