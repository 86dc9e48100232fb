// SPDX-License-Identifier: MIT
#pragma once

#include <filesystem>
#include <string>

namespace tablewright::io {

/// The worker's modules and its own roots of trust lie in its folder.
inline std::string besideTheWorker(const std::string& name)
{
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown).replace_filename(name);
}

} // namespace tablewright::io
