// SPDX-License-Identifier: MIT
#pragma once

#include "estate/Overview.h"

// An overview as a file to pass on. Neither form holds a secret, and names stay text in both.
namespace tablewright {

/// A line for each table and job. A cell that a spreadsheet would take for a formula starts with an apostrophe.
std::string overviewCsv(const Overview& overview);
/// One page that loads nothing and runs no script.
std::string overviewHtml(const Overview& overview, const Estate& estate, Millis now);

} // namespace tablewright
