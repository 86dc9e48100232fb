// SPDX-License-Identifier: MIT
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tablewright {

using Properties = std::map<std::string, std::string, std::less<>>;

/// One sentence for each known Delta property whose value no writer can use.
std::vector<std::string> describeInvalidDeltaProperties(const Properties& properties);

} // namespace tablewright
