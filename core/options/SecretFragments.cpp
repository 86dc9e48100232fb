// SPDX-License-Identifier: MIT
#include "options/SecretFragments.h"

#include "catalog/Secrecy.h"
#include "common/Text.h"

#include <algorithm>

namespace tablewright {
namespace {

bool hasCharacterIn(std::string_view text, char first, char last)
{
    return std::ranges::any_of(text, [=](char c) { return c >= first && c <= last; });
}

/// Names have words, with underscores or dots between them.
bool hasFewWordBreaks(std::string_view key)
{
    return std::ranges::count_if(key, [](char c) { return c == '_' || c == '.' || c == '-'; }) * 16 < std::ssize(key);
}

bool isEncodedText(std::string_view key)
{
    return key.size() >= 32 && hasCharacterIn(key, '0', '9') && hasFewWordBreaks(key) && isWordOf(key, "+/_-.%");
}

/// The end of a secret may be short. Its padding is taken for the separator, so it has no value but more padding.
bool continuesSecret(const Leaf& leaf, const Leaf& previous, bool previousWasDropped)
{
    const Node& node = *leaf.node;
    if (node.kind != Node::Kind::String || (!node.text.empty() && node.text != "=") || !isWordOf(node.key, "+/_-%")) {
        return false;
    }
    const bool mixed = hasCharacterIn(node.key, 'a', 'z') && hasCharacterIn(node.key, 'A', 'Z');
    const bool unlikeName = node.text == "=" || !isWordOf(node.key, "_-") ||
                            (hasFewWordBreaks(node.key) && (mixed || hasCharacterIn(node.key, '0', '9')));
    return unlikeName && (previousWasDropped || classifyValue(previous.key, previous.node->text).isSecret());
}

} // namespace

void dropSecretFragments(const SourceText& source, FlatTree& flat)
{
    std::size_t kept = 0;
    for (bool dropped = false; Leaf & leaf : flat.leaves) {
        const std::string& key = leaf.node->key;
        const bool holdsValue = (contains(key, ":") || contains(key, "=")) && redact(key) != key;
        // A key that stands behind a prefix, such as spark.hadoop., is a name however long its words are.
        const bool prefixed = !leaf.node->parent->lead.empty() && !leaf.node->parent->hasHeader();
        const bool bare = source.at(leaf.node->begin) != '"' && !prefixed;
        const bool piece = bare && (key.starts_with("-----") || isEncodedText(key) ||
                                    (kept > 0 && continuesSecret(leaf, flat.leaves[kept - 1], dropped)));
        if (holdsValue || (piece && !dropped)) {
            flat.problems.push_back({Problem::Kind::PassedOver, "", source.lineAt(leaf.node->begin),
                                     holdsValue ? "a key and its secret are written as one word, so neither is read; "
                                                  "put a space after the colon"
                                                : "this looks like the rest of a secret that was broken over several "
                                                  "lines, and is not read; join it to the line above"});
        }
        dropped = holdsValue || piece;
        if (!dropped && &flat.leaves[kept++] != &leaf) {
            flat.leaves[kept - 1] = leaf;
        }
    }
    flat.leaves.resize(kept);
}

} // namespace tablewright
