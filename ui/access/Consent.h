// SPDX-License-Identifier: MIT
#pragma once

#include "probe/Remote.h"

#include <functional>

class QWidget;

// Dialogs that list which secret would go to which host, before anything is sent.
namespace tablewright {

class Preferences;
class Prober;
class Session;

/// Calls `connect` at once where these hosts and credential sources were all agreed to before.
void askToConnect(QWidget* parent, Session* session, Preferences* preferences, const std::vector<Contact>& contacts,
                  std::function<void(bool ambient)> connect);
void askToProbe(QWidget* parent, Session* session, Prober* prober);

} // namespace tablewright
