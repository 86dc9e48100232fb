// SPDX-License-Identifier: MIT
#pragma once

#include "workspace/Workspace.h"

// How the input flags become layers.
namespace tablewright {

/// Puts the layers of --file, --base-file, --vended and --set, in that order, above those of the workspace.
void addLayersOfFlags(const Arguments& arguments, const std::string& folder, Workspace& workspace);
/// What --use-env and then each --env-file give; nothing without them.
std::optional<Layer> environmentOfFlags(const Arguments& arguments, const std::string& folder);
bool isProcessEnvironment(const Layer& layer);
/// Throws an Error that names the flag.
BaseId baseIdOf(std::string_view text, std::string_view flag);

} // namespace tablewright
