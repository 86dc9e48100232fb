// SPDX-License-Identifier: MIT
#include "options/Tree.h"

#include "common/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace tablewright {

const Node* Node::member(std::string_view name) const
{
    const auto found =
        std::find_if(children.rbegin(), children.rend(), [&](const Node* child) { return child->key == name; });
    return found == children.rend() ? nullptr : &(*found)->resolved();
}

std::string_view Node::textOf(std::string_view name) const
{
    const Node* found = member(name);
    return found != nullptr ? std::string_view(found->text) : std::string_view();
}

Node& Tree::add(Node* parent, std::size_t begin, Node::Kind kind)
{
    refuseTooMany(*m_source, begin, m_size);
    if (parent != nullptr && parent->depth() >= maxNesting) {
        failTooDeep(*m_source, begin);
    }
    constexpr std::size_t blockSize = 128;
    if (m_size++ % blockSize == 0) {
        m_blocks.emplace_back().reserve(blockSize);
    }
    Node& node = m_blocks.back().emplace_back();
    node.kind = kind;
    node.begin = begin;
    node.parent = parent;
    if (parent != nullptr) {
        parent->children.push_back(&node);
    }
    return node;
}

Node& Tree::addPair(Node& map, std::size_t begin, std::string_view key, std::string_view text)
{
    Node& node = add(&map, begin);
    node.key = key;
    node.text = text;
    return node;
}

void refuseTooMany(const SourceText& source, std::size_t offset, std::size_t count)
{
    if (count >= maxValues) {
        source.fail(offset, fmt::format("there are more values than the limit of {}", groupDigits(maxValues)));
    }
}

void failTooDeep(const SourceText& source, std::size_t offset)
{
    source.fail(offset, fmt::format("the nesting is deeper than the limit of {}", maxNesting));
}

void ExpansionBudget::spend(const Node& node, int depth, std::size_t bytes)
{
    constexpr std::size_t maxBytes = std::size_t{64} << 20;
    if (depth > maxNesting) {
        failTooDeep(m_source, node.begin);
    }
    m_bytes += bytes;
    if (++m_values > maxValues || m_bytes > maxBytes) {
        m_source.fail(node.begin, fmt::format("aliases and nested keys expand beyond the limit of {} values or {}",
                                              groupDigits(maxValues), describeBytes(maxBytes)));
    }
}

std::vector<Member> ExpansionBudget::membersOf(const Node& map, int depth)
{
    std::vector<Member> own;
    std::vector<const Node*> merges;
    own.reserve(map.children.size());
    for (const Node* child : map.children) {
        spend(*child, depth);
        if (child->merges) {
            merges.push_back(child);
        } else {
            own.push_back({child});
        }
    }
    if (merges.empty()) {
        return own;
    }

    std::unordered_set<std::string_view> taken;
    for (const Member& member : own) {
        taken.insert(member.node->key);
    }
    std::vector<Member> all;
    for (const Node* merge : merges) {
        const bool several = merge->resolved().kind == Node::Kind::List;
        for (const Node* source : several ? merge->resolved().children : std::vector{merge}) {
            const Node& merged = source->resolved();
            spend(*source, depth);
            if (!merged.isMap()) {
                m_source.fail(merge->begin, "a merge key (<<) needs a map or a list of maps");
            }
            for (const Member& member : membersOf(merged, depth + 1)) {
                if (taken.insert(member.node->key).second) {
                    all.push_back({member.node, merge, member.shared || merged.aliases.size() > 1});
                }
            }
        }
    }
    all.insert(all.end(), own.begin(), own.end());
    return all;
}

} // namespace tablewright
