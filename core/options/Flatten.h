// SPDX-License-Identifier: MIT
#pragma once

#include "options/Reading.h"

#include <forward_list>

namespace tablewright {

/// One place at which a key is given a value, or null. A key's last leaf is the one in force.
struct Leaf {
    std::string_view key;
    const Node* node = nullptr;
    /// Where the value is also another's: the merge key or alias, in a map of the options' own, that brings it.
    const Node* borrowedThrough = nullptr;
};

/// A map of the options' own, in which new keys can be written.
struct Branch {
    std::string prefix; ///< Empty, or ending in a dot.
    const Node* map = nullptr;
};

struct FlatTree {
    std::vector<Leaf> leaves;
    std::vector<Branch> branches; ///< Each after the one that holds it.
    std::vector<Problem> problems;
    const Node* options = nullptr;
    std::forward_list<std::string> joinedKeys; ///< Of the leaves in nested maps; the others have their nodes' keys.

    /// Whether the node stands in these options, or in those of another section.
    bool isInsideOptions(const Node& node) const;
};

/// Joins the keys of nested maps with dots. Throws an Error for a list or an expression.
FlatTree flatten(const SourceText& source, const Node& options);

/// Adds what is odd about a value that is in force.
void noteProblems(const std::string& key, const Node& value, int line, bool quotesAreData,
                  std::vector<Problem>& problems);

} // namespace tablewright
