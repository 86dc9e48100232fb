// SPDX-License-Identifier: MIT
#pragma once

#include "catalog/KeyCatalog.h"
#include "common/Secret.h"

#include <QString>

class QLineEdit;

namespace tablewright {

/// Fits a line edit to a key: its choices complete, its type or default is the placeholder, and a secret is typed
/// blind. `spec` is null for a key that nothing reads.
void fitEditorToKey(QLineEdit* editor, const KeySpec* spec, bool blind);
/// The values that a key takes, where they are few.
std::vector<std::string> choicesOf(const KeySpec& spec);
/// "A duration with its unit, such as 30s. The default is 30s."
QString describeValues(const KeySpec& spec);

} // namespace tablewright
