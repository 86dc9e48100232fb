// SPDX-License-Identifier: MIT
#include "options/Rewrite.h"

#include <algorithm>
#include <unordered_set>

namespace tablewright {
namespace {

class RewritePlan {
public:
    RewritePlan(const SourceText& source, const Syntax& syntax, const FlatTree& flat)
        : m_source(source), m_syntax(syntax), m_flat(flat)
    {
        for (const Branch& branch : flat.branches) {
            m_branches.emplace(branch.prefix, branch.map);
        }
    }

    std::vector<Splice> make(const std::vector<Outcome>& outcomes)
    {
        for (const Outcome& outcome : outcomes) {
            m_leaves[outcome.key];
        }
        for (const Leaf& leaf : m_flat.leaves) {
            if (const auto found = m_leaves.find(leaf.key); found != m_leaves.end()) {
                found->second.push_back(&leaf);
            }
        }
        for (const Outcome& outcome : outcomes) {
            if (outcome.value && !writeInPlace(outcome)) {
                add(outcome.key, *outcome.value);
            }
        }
        for (const Outcome& outcome : outcomes) {
            for (const Leaf* leaf : m_leaves[outcome.key]) {
                const bool overridable = leaf->borrowedThrough == nullptr || leaf->borrowedThrough->merges;
                if (!m_kept.contains(leaf) && (outcome.cleared || !overridable)) {
                    remove(leaf->borrowedThrough != nullptr ? *leaf->borrowedThrough : *leaf->node);
                }
            }
        }
        dropEmptiedMaps();
        // Where several maps end at one place, the innermost's new members come first, and a new header last.
        std::ranges::stable_sort(m_changed, {},
                                 [](const Node* map) { return std::pair(map->hasHeader(), -map->depth()); });
        for (const Node* map : m_changed) {
            if (!m_removed.contains(map)) {
                spliceMembers(m_source, m_syntax, *map, m_changes[map], m_splices);
            }
        }
        return std::move(m_splices);
    }

private:
    bool writeInPlace(const Outcome& outcome)
    {
        const auto found = outcome.place ? m_leaves.find(*outcome.place) : m_leaves.end();
        if (found == m_leaves.end() || found->second.empty()) {
            return false;
        }
        const Leaf& leaf = *found->second.back();
        const Node& node = *leaf.node;
        const std::string_view prefix = leaf.key.substr(0, leaf.key.size() - node.key.size());
        if (leaf.borrowedThrough != nullptr || !outcome.key.starts_with(prefix)) {
            return false;
        }
        if (outcome.key != leaf.key) {
            if (branchFor(outcome.key).size() > prefix.size()) {
                return false;
            }
            spareOutsiders(*node.parent);
            m_splices.push_back({node.keySpan, writtenKey(m_syntax, *node.parent, outcome.key.substr(prefix.size()))});
        }
        const Node& old = node.resolved();
        if (outcome.assigned && (old.kind != Node::Kind::String || old.text != *outcome.value)) {
            spareOutsiders(node);
            std::string text = m_syntax.value(*outcome.value, wholeMember(m_source, node));
            text += m_source.slice(node.comment);
            if (node.valueSpan.empty()) {
                m_splices.push_back({{node.keySpan.end, node.valueSpan.end}, text.insert(0, m_syntax.separator)});
            } else {
                m_splices.push_back({node.valueSpan, std::move(text)});
            }
        }
        m_kept.insert(&leaf);
        return true;
    }

    /// What stands outside the options must not change with them through a YAML anchor. An alias of a value gets a copy
    /// of it, and one of a map stops the edit.
    void spareOutsiders(const Node& changed)
    {
        for (const Node* node = &changed; node != nullptr; node = node == m_flat.options ? nullptr : node->parent) {
            for (const Node* alias : node->aliases) {
                if (m_flat.isInsideOptions(*alias) || !m_spared.insert(alias).second) {
                    continue;
                }
                if (node->isMap()) {
                    m_source.fail(alias->begin,
                                  "this line shares the edited options through an anchor and would "
                                  "change with them; give it a copy of its own first. Nothing was changed");
                }
                const bool text = node->kind == Node::Kind::String;
                m_splices.push_back({alias->valueSpan, text ? m_syntax.value(node->text, {}) : node->text});
            }
        }
    }

    /// The prefix of the deepest map that can hold the key.
    std::string_view branchFor(std::string_view key) const
    {
        std::size_t size = key.empty() ? 0 : key.size() - 1;
        while (size > 0 && !(key[size - 1] == '.' && m_branches.contains(key.substr(0, size)))) {
            --size;
        }
        return key.substr(0, size);
    }

    MapChange& changeOf(const Node* map)
    {
        const auto [change, isNew] = m_changes.try_emplace(map);
        if (isNew) {
            spareOutsiders(*map);
            m_changed.push_back(map);
        }
        return change->second;
    }

    void add(const std::string& key, const std::string& value)
    {
        const std::string_view prefix = branchFor(key);
        changeOf(m_branches.at(prefix)).added.push_back({key.substr(prefix.size()), value});
    }

    void remove(const Node& member)
    {
        if (m_removed.insert(&member).second) {
            spareOutsiders(member);
            changeOf(member.parent).removed.push_back(&member);
        }
    }

    /// A nested map goes with its last member, unless an alias needs it.
    void dropEmptiedMaps()
    {
        for (std::size_t index = m_flat.branches.size(); index-- > 1;) {
            const Node& map = *m_flat.branches[index].map;
            const auto change = m_changes.find(&map);
            if (change != m_changes.end() && change->second.added.empty() &&
                change->second.removed.size() == map.children.size() && !map.spread && map.aliases.empty()) {
                remove(map);
            }
        }
    }

    const SourceText& m_source;
    const Syntax& m_syntax;
    const FlatTree& m_flat;
    std::unordered_map<std::string_view, const Node*> m_branches;
    std::unordered_map<std::string_view, std::vector<const Leaf*>> m_leaves; ///< Of the edited keys.
    std::unordered_set<const Leaf*> m_kept;
    std::unordered_set<const Node*> m_removed;
    std::unordered_set<const Node*> m_spared; ///< Aliases outside the options.
    std::unordered_map<const Node*, MapChange> m_changes;
    std::vector<const Node*> m_changed; ///< In a repeatable order.
    std::vector<Splice> m_splices;
};

} // namespace

std::vector<Splice> planRewrite(const SourceText& source, const Syntax& syntax, const FlatTree& flat,
                                const std::vector<Outcome>& outcomes)
{
    return RewritePlan(source, syntax, flat).make(outcomes);
}

} // namespace tablewright
