// SPDX-License-Identifier: MIT
#pragma once

#include "common/Progress.h"

#include <string>
#include <vector>

// Paths here are absolute and clean, or name something built in.
namespace tablewright {

struct FolderEntry {
    std::string name;
    bool isFolder = false;
};

/// The files, links to files and folders in a folder, by name. None if it cannot be read.
std::vector<FolderEntry> entriesOfFolder(const std::string& folder);

/// The top of the repository that holds a file or a folder: the nearest folder with a .git. Without one it is the
/// folder itself, and for a file its project, the current folder or the folder above its package.
std::string repositoryRootOf(const std::string& path);

/// The files under a folder, in order, without those that git ignores, virtual environments, node_modules and what
/// lies behind links to folders. It stops after `most` files.
std::vector<std::string> listSourceTree(const std::string& folder, const Progress& progress,
                                        std::size_t most = SIZE_MAX);

} // namespace tablewright
