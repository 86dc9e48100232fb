// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Inputs.h"

namespace tablewright {

struct EngineChoice {
    Engine engine;
    std::string reason; ///< To follow "because": "this is a Delta table".
};

/// What reads a table's options where no engine is named: the one that an option file is plainly meant for, or else
/// the format's usual one.
EngineChoice assumeEngine(Format format, const std::vector<Layer>& layers);

/// Gives the inputs the named engine, or else the one that is assumed for their table and option files.
void chooseEngine(Inputs& inputs, const std::optional<Engine>& named);

/// "Spark was assumed, because …"; empty for an engine that was named.
std::string describeAssumption(const Inputs& inputs);

} // namespace tablewright
