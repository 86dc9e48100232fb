// SPDX-License-Identifier: MIT
#pragma once

#include "options/Tree.h"

namespace tablewright {

enum class TrailingBlanks { Keep, Drop };

/// The pairs of a text as java.util.Properties loads them, with their spans and no parent. Throws Error.
std::vector<Node> parseJavaProperties(const SourceText& source, TrailingBlanks blanks);
/// Makes one of them a member of `map`, under `key`.
void adoptProperty(Tree& tree, Node& map, Node pair, std::string key);

} // namespace tablewright
