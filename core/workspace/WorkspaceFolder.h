// SPDX-License-Identifier: MIT
#pragma once

#include "workspace/Workspace.h"

// A folder of workspaces, taken as many tables that each have options of their own.
namespace tablewright {

struct FoundWorkspace {
    std::string name; ///< Its path from the folder, without ".tablewright.json".
    std::string path;
};

/// The workspaces of one table each under a local folder, in order. What git ignores is left out.
std::vector<FoundWorkspace> findWorkspaces(const std::string& folder, const Progress& progress);

/// Gives a folder's plan the contacts and the input files of those workspaces that can be read.
void coverWorkspaces(OpenPlan& folder);

/// The plan for one of them, with the options, environment, clients and waivers that were given for all. It has
/// consent only for the contacts that the folder's plan has, since its files may have changed. Throws Error.
OpenPlan planOneOf(const OpenPlan& folder, const std::string& path);

} // namespace tablewright
