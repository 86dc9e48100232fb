// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Inputs.h"

namespace tablewright {

/// Edits to the flat map, whose keys carry their scope, and to the table's properties.
struct Change {
    std::vector<KeyEdit> keys;
    PropertyEdits properties;
    std::string into; ///< The name of the document that new keys are to go to, if it can take them.

    bool empty() const { return keys.empty() && properties.empty(); }
};

/// Makes the change in the documents that hold the keys.
///
/// A value is set in the layer that has it in force. A new key goes to the layer that holds its neighbours, and a new
/// secret to one that holds secrets. A removal or a rename reaches every enabled layer, so that no older value
/// resurfaces. A layer that cannot be written back gets a new layer above it. A property edit that restores the stored
/// value is dropped. Throws Error.
Inputs applyChange(const Inputs& inputs, const Change& change);

} // namespace tablewright
