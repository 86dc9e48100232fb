// SPDX-License-Identifier: MIT
#pragma once

#include "options/SourceText.h"

#include <optional>

namespace tablewright {

constexpr int maxNesting = 64;
/// In a file, and again in its map once aliases are expanded.
constexpr std::size_t maxValues = 500'000;

/// A key with its value, and where each stands in the text. Every form is read into these.
struct Node {
    enum class Kind {
        String,
        Literal, ///< A boolean, a number or a date, as text.
        Null,
        Code, ///< An expression, which is never evaluated.
        List,
        Map,
        Alias, ///< Stands for `target`.
    };

    Kind kind = Kind::String;
    std::string key;
    std::string text;
    std::size_t begin = 0; ///< Before the key and whatever leads it, such as "export".
    Span keySpan;
    Span valueSpan;
    std::optional<std::size_t> comma; ///< The one that follows it.
    const Node* parent = nullptr;
    std::vector<const Node*> children;

    bool braced = false;     ///< A map with commas between its members, not line ends.
    bool spread = false;     ///< A map with no span of its own, as a TOML table: only its members have one.
    bool merges = false;     ///< YAML's "<<".
    bool expands = false;    ///< Whatever runs the file would expand a reference in it.
    bool sharesLine = false; ///< In a shell, it follows another member on one line.
    std::size_t open = 0;    ///< Where a map's first member would go.
    const Node* target = nullptr;
    std::vector<const Node*> aliases; ///< Those that stand for it.
    Span comment;                     ///< One inside its value's span, which outlasts the value.
    /// What a spread map writes before each of its keys; a lead that ends a line is a header, written once. For a
    /// shell's variable, the "export " that holds for it.
    std::string lead;

    bool isMap() const { return kind == Kind::Map; }
    bool hasHeader() const { return lead.ends_with('\n'); }
    int depth() const { return parent != nullptr ? parent->depth() + 1 : 0; }
    const Node& resolved() const { return target != nullptr ? *target : *this; }
    /// The last member with this key, with an alias followed; null without one.
    const Node* member(std::string_view name) const;
    /// That member's text, or "".
    std::string_view textOf(std::string_view name) const;
};

/// Owns nodes, which stay where they are as it grows or moves.
class Tree {
public:
    explicit Tree(const SourceText& source) : m_source(&source) {}

    /// A node that starts at `begin`, as the last child of `parent` if there is one. Throws Error beyond the limits.
    Node& add(Node* parent, std::size_t begin, Node::Kind kind = Node::Kind::String);
    /// A member for a form that is not written back, and so needs no more than a line.
    Node& addPair(Node& map, std::size_t begin, std::string_view key, std::string_view text);

private:
    const SourceText* m_source;
    std::vector<std::vector<Node>> m_blocks; ///< None outgrows its first capacity.
    std::size_t m_size = 0;
};

/// Throws an Error if `count` values leave no room for another.
void refuseTooMany(const SourceText& source, std::size_t offset, std::size_t count);
[[noreturn]] void failTooDeep(const SourceText& source, std::size_t offset);

/// A member of a map, which may have come through a merge key.
struct Member {
    const Node* node = nullptr;
    const Node* merge = nullptr; ///< The map's own "<<" that brought it.
    bool shared = false;         ///< It also stands somewhere else in the file.
};

/// Counts the work of walking a tree, in which aliases can multiply a few lines into billions of values.
class ExpansionBudget {
public:
    explicit ExpansionBudget(const SourceText& source) : m_source(source) {}

    /// Throws Error beyond the limits.
    void spend(const Node& node, int depth, std::size_t bytes = 0);
    /// The map's members, merged ones first and without those that are overridden.
    std::vector<Member> membersOf(const Node& map, int depth);

private:
    const SourceText& m_source;
    std::size_t m_values = 0;
    std::size_t m_bytes = 0;
};

} // namespace tablewright
