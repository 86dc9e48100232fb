// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/Documents.h"
#include "workspace/Workspace.h"

// How the input flags become layers.
namespace tablewright {

/// Fills in the planned changes, the waivers and what other flags add to a list, in the order in which they were typed.
void readListFlags(const Arguments& arguments, const std::string& folder, OpenRequest& request);
/// Fills in the files of --file, --base-file and --vended, in that order, the layer of --set, and the environment.
void readOptionFlags(const Arguments& arguments, const std::string& folder, OpenRequest& request);

/// Throws Error, or ChoiceNeeded.
Layer loadLayerFor(const std::string& path, const DocumentRequest& request);
/// Each file's own selection takes the place of the request's.
std::vector<Layer> loadFiles(const std::vector<FileRequest>& files, DocumentRequest request = {});
/// What the process's environment, if it is asked for, and then each file give; nothing without them.
std::optional<Layer> loadEnvironment(const OpenRequest& request);
bool isProcessEnvironment(const Layer& layer);
/// Throws an Error that names the flag.
BaseId baseIdOf(std::string_view text, std::string_view flag);

} // namespace tablewright
