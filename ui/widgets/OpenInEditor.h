// SPDX-License-Identifier: MIT
#pragma once

#include "common/Error.h"

#include <functional>

class QWidget;

namespace tablewright {

class Preferences;
class Session;

/// Asks the window to show a file's line in the user's text editor.
void openInEditor(Session& session, const Origin& origin);
/// Whether it names a file on this machine.
bool canOpenInEditor(const Origin& origin);

/// Starts the editor that the preferences name, and first asks for one if there is none.
void startEditor(QWidget* parent, Session* session, Preferences* preferences, const Origin& origin);
void askForEditor(QWidget* parent, Preferences* preferences, const std::function<void()>& next);

} // namespace tablewright
