// SPDX-License-Identifier: MIT
#include "engines/writing/FileKind.h"

#include "common/Error.h"
#include "common/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tablewright {
namespace {

constexpr std::array<std::string_view, 3> fileKindNames{"data", "change-data", "deletion-vector"};

} // namespace

std::string_view fileKindName(FileKind kind)
{
    return fileKindNames.at(static_cast<std::size_t>(kind));
}

FileKind parseFileKind(std::string_view name)
{
    const auto* found = std::ranges::find(fileKindNames, name);
    if (found == fileKindNames.end()) {
        throw Error(
            fmt::format("\"{}\" is no kind of file; use data, change-data or deletion-vector", printable(name)));
    }
    return static_cast<FileKind>(found - fileKindNames.begin());
}

} // namespace tablewright
