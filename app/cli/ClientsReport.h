// SPDX-License-Identifier: MIT
#pragma once

#include "cli/Command.h"

// Who can use one table, as `clients` prints it.
namespace tablewright::cli {

/// Unless the engine was named, the problems say where another would leave a different protocol.
Json clientsJson(const Inputs& inputs, bool engineNamed);
void printClients(Invocation& invocation, const Inputs& inputs, bool engineNamed);
/// Whether a client that counts is shut out or loses a right.
bool clientsFail(const Inputs& inputs);

} // namespace tablewright::cli
