// SPDX-License-Identifier: MIT
#pragma once

#include <string>
#include <vector>

namespace tablewright::cli {

/// Becomes tablewright-gui, from this program's own folder, with these arguments. Throws an Error if it cannot.
[[noreturn]] void handOverToWindow(const std::vector<std::string>& arguments);

} // namespace tablewright::cli
