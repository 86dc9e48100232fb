// SPDX-License-Identifier: MIT
#include "options/Reading.h"

#include "common/Text.h"
#include "options/Quoting.h"

#include <toml++/toml.h>

#include <algorithm>
#include <map>

namespace tablewright {
namespace {

constexpr Syntax tomlSyntax{
    .key = tomlKey,
    .value = [](std::string_view text, std::string_view) { return doubleQuoted(text); },
    .separator = " = ",
    .comment = "#",
};

/// toml++ recurses once for each part of a dotted key, with no limit of its own.
void refuseDeepKeys(const SourceText& source)
{
    const std::string_view text = source.text();
    int parts = 0;
    int braces = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char next = text[at];
        if (next == '#') {
            at = source.lineEnd(at) - 1;
        } else if (next == '"' || next == '\'') {
            const std::string quote(text.substr(at).starts_with(std::string(3, next)) ? 3 : 1, next);
            for (at += quote.size(); at < text.size() && (text[at] != next || !text.substr(at).starts_with(quote));) {
                at += next == '"' && text[at] == '\\' ? 2 : 1;
            }
            at += quote.size() - 1;
            while (quote.size() > 1 && source.at(at + 1) == next) {
                ++at;
            }
        } else if (next == '{' || next == '[' || next == '}' || next == ']') {
            braces += next == '{' || next == '[' ? 1 : -1;
        } else if (next == '.' || next == '\n' || next == ',') {
            parts = next == '.' ? parts + 1 : 0;
        }
        if (parts > maxNesting || braces > maxNesting) {
            failTooDeep(source, at);
        }
    }
}

/// The library's messages quote what it saw, which may be a part of a secret.
std::string describeTomlError(std::string_view description)
{
    if (contains(description, "cannot redefine") || contains(description, "cannot insert")) {
        return "this key or table is defined twice, which TOML forbids";
    }
    if (contains(description, "value type") || contains(description, "parsing boolean") ||
        contains(description, "parsing floating-point")) {
        return "expected a value, with text in quotes";
    }
    std::string_view cause = description.substr(0, description.find(", saw"));
    cause = cause.substr(0, contains(cause, "expected") ? std::string_view::npos : cause.find('\''));
    return "e" + std::string(trimmed(cause.substr(1)));
}

class TomlConverter {
public:
    TomlConverter(const SourceText& source, Tree& tree) : m_source(source), m_index(source.text()), m_tree(tree) {}

    const Node& convert(const toml::table& table)
    {
        Node& root = m_tree.add(nullptr, 0, Node::Kind::Map);
        root.open = table.empty() ? m_source.afterLastLine() : 0;
        addMembers(root, table, "");
        return root;
    }

    std::size_t offsetOf(toml::source_position position) const
    {
        return m_index.advance(m_source.startOfLine(std::max(position.line, 1U)), std::max(position.column, 1U) - 1);
    }

private:
    Span spanOf(const toml::source_region& region) const { return {offsetOf(region.begin), offsetOf(region.end)}; }

    /// Whether the table was made by a [header], its own or that of a table inside it.
    bool startsAtHeader(const toml::table& table) const { return m_source.at(offsetOf(table.source().begin)) == '['; }

    /// `path` is the table's name as a header would write it, with a dot after it.
    void addMembers(Node& map, const toml::table& table, const std::string& path)
    {
        addPairs(map, table, path, "");
        std::ranges::sort(map.children, {}, &Node::begin);
        if (map.braced) {
            findInlineKeys(map);
        }
    }

    /// Within braces, a dotted key is one member, whose first parts are in `dotted`.
    void addPairs(Node& map, const toml::table& table, const std::string& path, const std::string& dotted)
    {
        for (const auto& [key, value] : table) {
            const toml::table* inner = value.as_table();
            if (map.braced && inner != nullptr && m_source.at(offsetOf(inner->source().begin)) != '{') {
                addPairs(map, *inner, path, dotted + std::string(key.str()) + '.');
                continue;
            }
            const Span keySpan = spanOf(key.source());
            Node& node = m_tree.add(&map, keySpan.begin);
            if (map.braced) {
                m_inlineMembers[&node] = &node;
            } else {
                node.begin = m_source.skipBlanks(m_source.lineStart(keySpan.begin));
            }
            node.key.assign(dotted).append(key.str());
            node.keySpan = {node.begin, m_source.skipBlanksBack(keySpan.end)};
            readValue(node, value, value.is_value() ? std::string() : path + tomlKey(key.str()) + '.');
        }
    }

    /// The library knows where the last part of a key starts, and a member starts after the previous one's comma.
    void findInlineKeys(const Node& map)
    {
        std::size_t offset = map.open;
        for (const Node* child : map.children) {
            Node& member = *m_inlineMembers.at(child);
            member.keySpan.begin = member.begin = m_source.skipBlanks(offset);
            offset = m_source.skipBlanks(member.valueSpan.end);
            if (m_source.at(offset) == ',') {
                member.comma = offset++;
            }
        }
    }

    void readValue(Node& node, const toml::node& value, const std::string& path)
    {
        node.valueSpan = spanOf(value.source());
        if (const toml::table* table = value.as_table()) {
            readTable(node, *table, path);
        } else if (const toml::array* array = value.as_array()) {
            node.kind = Node::Kind::List;
            node.spread = m_source.at(node.begin) == '[';
            for (const toml::node& item : *array) {
                readValue(m_tree.add(&node, offsetOf(item.source().begin)), item, path);
            }
        } else if (const auto* text = value.as_string()) {
            node.text = text->get();
            node.expands = holdsReference(node.text);
        } else {
            node.kind = Node::Kind::Literal;
            node.valueSpan.end = m_source.skipBlanksBack(node.valueSpan.end);
            node.text = replaceAll(m_source.slice(node.valueSpan), "_", "");
        }
    }

    void readTable(Node& node, const toml::table& table, const std::string& path)
    {
        node.kind = Node::Kind::Map;
        node.braced = m_source.at(node.valueSpan.begin) == '{';
        node.spread = !node.braced;
        const bool implied = std::any_of(table.begin(), table.end(), [&](const auto& member) {
            return member.second.source().begin == table.source().begin;
        });
        if (node.braced) {
            node.open = node.valueSpan.begin + 1;
        } else if (!startsAtHeader(table)) {
            node.lead = (m_source.at(node.parent->begin) == '[' ? "" : node.parent->lead) + tomlKey(node.key) + '.';
            node.open = m_source.lineStart(node.begin);
        } else if (implied) {
            node.lead = "\n[" + path.substr(0, path.size() - 1) + "]\n";
            node.open = m_source.afterLastLine();
        } else {
            node.open = m_source.lineEnd(node.valueSpan.begin) + 1;
        }
        addMembers(node, table, path);
    }

    const SourceText& m_source;
    CharacterIndex m_index;
    Tree& m_tree;
    std::map<const Node*, Node*> m_inlineMembers;
};

} // namespace

const Node& parseTomlTree(const SourceText& source, Tree& tree)
{
    refuseDeepKeys(source);
    TomlConverter converter(source, tree);
    try {
        return converter.convert(toml::parse(source.text()));
    } catch (const toml::parse_error& error) {
        source.fail(converter.offsetOf(error.source().begin),
                    "invalid TOML: " + describeTomlError(error.description()));
    }
}

Reading readToml(const SourceText& source, const Selection& selection)
{
    Reading reading(source, "TOML", &tomlSyntax);
    locateOptions(source, selection, {&parseTomlTree(source, reading.tree)}, reading);
    return reading;
}

} // namespace tablewright
