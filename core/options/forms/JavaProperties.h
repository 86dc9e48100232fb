// SPDX-License-Identifier: MIT
#pragma once

#include "options/Tree.h"

#include <deque>

namespace tablewright {

enum class TrailingBlanks { Keep, Drop };

/// The pairs of a text as java.util.Properties loads them, with their spans and no parent. Throws Error.
std::deque<Node> parseJavaProperties(const SourceText& source, TrailingBlanks blanks);
/// Makes one of them a member of `map`, without the prefix that its key starts with.
void adoptProperty(Tree& tree, Node& map, Node pair, std::string_view prefix = {});

} // namespace tablewright
