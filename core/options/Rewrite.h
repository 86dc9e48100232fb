// SPDX-License-Identifier: MIT
#pragma once

#include "options/Flatten.h"

#include <unordered_map>

namespace tablewright {

/// What a series of edits makes of one key.
struct Outcome {
    std::string key;
    std::optional<std::string> value; ///< Nothing if the key is to be absent.
    std::optional<std::string> place; ///< The key whose place in the text it takes, its own unless it was renamed.
    bool assigned = false;            ///< The value is to be written anew, even if it is the same text.
    bool cleared = false;             ///< What the key had before must go, shadowed duplicates included.
};

/// The splices that bring about the outcomes and touch nothing else. Through YAML anchors they can reach further
/// keys or uncover older values, so the caller reads the result back.
std::vector<Splice> planRewrite(const SourceText& source, const Syntax& syntax, const FlatTree& flat,
                                const std::vector<Outcome>& outcomes);

/// The members that one map loses and gains.
struct MapChange {
    struct Addition {
        std::string name; ///< Within the map.
        std::string value;
    };

    std::vector<const Node*> removed;
    std::vector<Addition> added;
};

/// A member from its first word to the end of its value, with the "export" that holds for it.
std::string wholeMember(const SourceText& source, const Node& member);
/// A member's key as it is written in its map.
std::string writtenKey(const Syntax& syntax, const Node& map, std::string_view name);
/// Adds the splices for a change, with the commas, lines and indentation that the map's other members have.
void spliceMembers(const SourceText& source, const Syntax& syntax, const Node& map, const MapChange& change,
                   std::vector<Splice>& splices);

} // namespace tablewright
