// SPDX-License-Identifier: MIT
#pragma once

#include "common/Writing.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace tablewright {

/// Paths that start with ":/" name files built into the program, such as the demo. They are read-only.
inline bool isBuiltIn(std::string_view path)
{
    return path.starts_with(":/");
}

/// The whole of a file, a pipe, a built-in file or, for "-", standard input. Throws an Error that names it if it
/// cannot be read or holds more than `limit` bytes.
std::string readFile(const std::string& path, std::uint64_t limit);

/// The folder that this program was started from; empty where the system does not tell.
std::string programFolder();

} // namespace tablewright
