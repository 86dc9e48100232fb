// SPDX-License-Identifier: MIT
#pragma once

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

enum class Access {
    Keep,     ///< The permissions that the file has, or the usual ones for a new file.
    OwnerOnly ///< For secrets; in force before the first byte is written.
};

/// Replaces or creates a file so that a failure or a crash leaves the old or the new content whole. A symbolic link
/// is followed. Throws an Error that names the file, also where it is read-only.
void writeFile(const std::string& path, std::string_view bytes, Access access = Access::Keep);

} // namespace tablewright
