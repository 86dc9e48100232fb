// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Inputs.h"

#include <QString>

#include <functional>

class QWidget;

// Dialogs that show each store's effective change before it is made.
namespace tablewright {

class Session;

/// "Make this map safe": every safe fix and the canonical spellings, as one undo step.
void reviewRepair(QWidget* parent, Session* session);
void reviewSave(QWidget* parent, Session* session, std::function<void()> save);
/// "prod.json and edits"; empty where no layer has unsaved edits.
QString editedLayerNames(const Inputs& inputs);

} // namespace tablewright
