// SPDX-License-Identifier: MIT
#pragma once

#include <string>

namespace tablewright {

/// A local path as seen from `folder`. A URI, "-" and an absolute or built-in path stay as they are.
std::string pathFrom(const std::string& folder, const std::string& path);
/// The way from `folder` to a local path. A URI or a built-in path stays as it is.
std::string pathRelativeTo(const std::string& folder, const std::string& path);

} // namespace tablewright
