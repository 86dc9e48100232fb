// SPDX-License-Identifier: MIT
#include "jobs/code/Parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>

extern "C" {
const TSLanguage* tree_sitter_python();
const TSLanguage* tree_sitter_typescript();
const TSLanguage* tree_sitter_tsx();
const TSLanguage* tree_sitter_bash();
}

namespace tablewright::code {
namespace {

constexpr std::chrono::seconds longestParse{20};

/// Recovering from errors can take time that grows faster than the text, so the text ends when time is up.
struct TimedText {
    std::string_view text;
    std::chrono::steady_clock::time_point deadline;
    bool late = false;

    static const char* read(void* payload, std::uint32_t offset, TSPoint, std::uint32_t* size)
    {
        auto& self = *static_cast<TimedText*>(payload);
        self.late = self.late || std::chrono::steady_clock::now() > self.deadline;
        const std::string_view chunk =
            self.late ? "" : self.text.substr(std::min<std::size_t>(offset, self.text.size()), 4096);
        *size = static_cast<std::uint32_t>(chunk.size());
        return chunk.data();
    }
};

} // namespace

std::string_view SyntaxNode::text() const
{
    return *this ? m_text.substr(ts_node_start_byte(m_node), ts_node_end_byte(m_node) - ts_node_start_byte(m_node))
                 : std::string_view();
}

SyntaxNode SyntaxNode::field(std::string_view name) const
{
    const auto size = static_cast<std::uint32_t>(name.size());
    return {*this ? ts_node_child_by_field_name(m_node, name.data(), size) : m_node, m_text, m_offset};
}

std::vector<SyntaxNode> SyntaxNode::list(bool named) const
{
    std::vector<SyntaxNode> nodes;
    if (!*this || ts_node_child_count(m_node) == 0) {
        return nodes;
    }
    TSTreeCursor cursor = ts_tree_cursor_new(m_node);
    for (bool more = ts_tree_cursor_goto_first_child(&cursor); more; more = ts_tree_cursor_goto_next_sibling(&cursor)) {
        const TSNode child = ts_tree_cursor_current_node(&cursor);
        if (!named || (ts_node_is_named(child) && (!ts_node_is_extra(child) || ts_node_has_error(child)))) {
            nodes.emplace_back(child, m_text, m_offset);
        }
    }
    ts_tree_cursor_delete(&cursor);
    return nodes;
}

SyntaxNode SyntaxNode::first() const
{
    const std::vector<SyntaxNode> nodes = children();
    return nodes.empty() ? SyntaxNode({}, m_text, m_offset) : nodes.front();
}

bool SyntaxNode::has(std::string_view token) const
{
    return std::ranges::any_of(list(false), [token](const SyntaxNode& child) { return child.type() == token; });
}

std::optional<std::size_t> SyntaxNode::firstError() const
{
    if (!ts_node_has_error(m_node)) {
        return std::nullopt;
    }
    for (SyntaxNode node = *this;;) {
        const std::vector<SyntaxNode> all = node.list(false);
        const auto damaged =
            std::ranges::find_if(all, [](const SyntaxNode& each) { return ts_node_has_error(each.m_node); });
        if (damaged == all.end()) {
            return node.span().begin;
        }
        node = *damaged;
    }
}

ParsedText::ParsedText(Grammar grammar, std::string_view text, const SourceText& source, std::size_t offset)
    : m_tree(nullptr, ts_tree_delete), m_text(text), m_offset(offset)
{
    constexpr std::array languages{tree_sitter_python, tree_sitter_typescript, tree_sitter_tsx, tree_sitter_bash};
    const std::unique_ptr<TSParser, void (*)(TSParser*)> parser(ts_parser_new(), ts_parser_delete);
    if (!ts_parser_set_language(parser.get(), languages.at(static_cast<std::size_t>(grammar))())) {
        throw Error({source.name()}, "cannot be parsed: this system's tree-sitter library does not load the grammar");
    }
    TimedText timed{text, std::chrono::steady_clock::now() + longestParse};
    TSInput input{};
    input.payload = &timed;
    input.read = TimedText::read;
    input.encoding = TSInputEncodingUTF8;
    m_tree.reset(ts_parser_parse(parser.get(), nullptr, input));
    if (!m_tree || timed.late) {
        throw Error({source.name()}, fmt::format("takes longer to parse than the limit of {} s", longestParse.count()));
    }
}

DepthGuard::DepthGuard(int& depth, const SourceText& source, std::size_t offset) : m_depth(depth)
{
    if (depth >= maxSyntaxDepth) {
        source.fail(offset, fmt::format("the nesting is deeper than the limit of {}", maxSyntaxDepth));
    }
    ++depth;
}

} // namespace tablewright::code
