// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Inputs.h"
#include "workspace/JsonFile.h"

#include <nlohmann/json_fwd.hpp>

// What was read from a table, kept in a workspace so that it can be shown again without connecting.
namespace tablewright {

/// Adds to the description of a table's format and columns all else that a verdict depends on.
void addSnapshot(const Inputs& inputs, nlohmann::ordered_json& described);
void readSnapshot(const JsonFile& file, const Node& described, Table& table, Inputs& inputs);

} // namespace tablewright
