// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Editing.h"
#include "resolve/Resolution.h"

// What makes a fix the user's decision, whichever rule proposed it. Private to this subject.
namespace tablewright {

/// A sentence on what the change could break or expose; empty if it is safe.
std::string cautionAbout(const Resolution& resolution, const Change& change);
/// Whether a host, with or without its port, is this machine.
bool isLoopback(std::string_view host);

} // namespace tablewright
