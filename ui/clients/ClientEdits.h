// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Client.h"

class QWidget;

// The ways in which the window names a table's clients. Each is one undo step.
namespace tablewright {

class Jobs;
class Session;

void nameClients(Session* session, const std::vector<Client>& clients);
void removeClient(Session* session, const Client& client);
/// A form for one client, which starts at `suggestion` where there is one.
void askForClient(QWidget* parent, Session* session, const Client* suggestion);
/// Asks for a folder, and names the clients that it pins.
void askForPinnedClients(QWidget* parent, Session* session, Jobs* jobs);

} // namespace tablewright
