// SPDX-License-Identifier: MIT
#pragma once

#include "workspace/JsonFile.h"
#include "workspace/Workspace.h"

namespace tablewright {

constexpr std::uint64_t workspaceFormat = 1;

/// Reads a workspace and the option files that it names into the plan. A new table is described in `table`.
void readWorkspaceFile(const std::string& path, OpenPlan& plan, Table& table,
                       const std::map<std::string, std::string>& substitutes);
/// Planned bases, from a list of them.
std::vector<Base> basesIn(const JsonFile& file, const std::vector<const Node*>& items);
/// Reads a list of bases, or a whole report, as `inspect --json` prints it.
std::vector<Base> readBasesFile(const std::string& path);
/// Throws an Error unless it is "lance" or "delta".
Format formatNamed(std::string_view name, const Origin& origin);

} // namespace tablewright
