// SPDX-License-Identifier: MIT
#pragma once

#include <string>
#include <string_view>

// Local paths, and those of built-in files.
namespace tablewright {

/// From the current folder, without "." and "..". Links are not followed.
std::string absolutePathOf(const std::string& path);
/// "." for a bare name. The folder of the top is the top.
std::string folderOf(std::string_view path);

bool pathExists(const std::string& path);
bool isRegularFile(const std::string& path);
bool isFolderAt(const std::string& path);
/// Whether both exist and are one file, whatever links lead to it.
bool isSameFile(const std::string& a, const std::string& b);

} // namespace tablewright
