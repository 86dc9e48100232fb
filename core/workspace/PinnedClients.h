// SPDX-License-Identifier: MIT
#pragma once

#include "common/Progress.h"
#include "engines/Client.h"

namespace tablewright {

/// The clients, of either table format, whose exact versions a source tree pins. Throws Error.
std::vector<Client> pinnedClients(const std::string& folder, Progress& progress);

} // namespace tablewright
