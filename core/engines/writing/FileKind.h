// SPDX-License-Identifier: MIT
#pragma once

#include <string_view>

namespace tablewright {

enum class FileKind { Data, ChangeData, DeletionVector };

/// In flags: "data", "change-data", "deletion-vector".
std::string_view fileKindName(FileKind kind);
/// Throws an Error that lists the names.
FileKind parseFileKind(std::string_view name);

} // namespace tablewright
