// SPDX-License-Identifier: MIT
#pragma once

#include "options/SourceText.h"

#include <tree_sitter/api.h>

#include <memory>
#include <optional>

namespace tablewright::code {

/// Far beyond written code, even a builder with a few hundred settings, and far within a thread's stack.
constexpr int maxSyntaxDepth = 600;

enum class Grammar { Python, TypeScript, Tsx, Bash };

/// A node of a ParsedText, or none. It lives as long as that.
class SyntaxNode {
public:
    SyntaxNode(TSNode node, std::string_view text, std::size_t offset) : m_node(node), m_text(text), m_offset(offset) {}

    explicit operator bool() const { return !ts_node_is_null(m_node); }
    /// Empty for no node.
    std::string_view type() const { return *this ? ts_node_type(m_node) : ""; }
    Span span() const { return {m_offset + ts_node_start_byte(m_node), m_offset + ts_node_end_byte(m_node)}; }
    std::string_view text() const;
    SyntaxNode field(std::string_view name) const;
    /// The named children, without comments.
    std::vector<SyntaxNode> children() const { return list(true); }
    /// The first of those.
    SyntaxNode first() const;
    /// Whether a child is this keyword or punctuation.
    bool has(std::string_view token) const;
    /// Where the first part that does not parse begins.
    std::optional<std::size_t> firstError() const;
    bool operator==(const SyntaxNode& other) const { return m_node.id == other.m_node.id; }

private:
    std::vector<SyntaxNode> list(bool named) const;

    TSNode m_node;
    std::string_view m_text;
    std::size_t m_offset;
};

/// A text as tree-sitter parses it. The text must outlive it.
class ParsedText {
public:
    /// Spans count from `offset`. Throws an Error for `source` if parsing takes unreasonably long.
    ParsedText(Grammar grammar, std::string_view text, const SourceText& source, std::size_t offset = 0);

    SyntaxNode root() const { return {ts_tree_root_node(m_tree.get()), m_text, m_offset}; }

private:
    std::unique_ptr<TSTree, void (*)(TSTree*)> m_tree;
    std::string_view m_text;
    std::size_t m_offset;
};

/// Counts one level of a recursive walk for as long as it lives.
class DepthGuard {
public:
    /// Throws an Error beyond maxSyntaxDepth.
    DepthGuard(int& depth, const SourceText& source, std::size_t offset);
    DepthGuard(const DepthGuard&) = delete;
    DepthGuard& operator=(const DepthGuard&) = delete;
    ~DepthGuard() { --m_depth; }

private:
    int& m_depth;
};

} // namespace tablewright::code
