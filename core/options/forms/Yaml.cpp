// SPDX-License-Identifier: MIT
#include "options/Reading.h"

#include "common/Text.h"
#include "options/Quoting.h"

#include <yaml.h>

#include <map>

namespace tablewright {
namespace {

constexpr Syntax yamlSyntax{
    .key = yamlKey,
    .value = [](std::string_view text, std::string_view) { return doubleQuoted(text); },
    .separator = ": ",
    .comment = "#",
    .emptyMap = " {}",
};

std::string_view viewOf(const yaml_char_t* text)
{
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

/// Whether PyYAML, and so most jobs, would load a bare scalar as a boolean or a number.
bool isYamlLiteral(std::string_view text)
{
    if (text.size() <= 5 && contains(" true false yes no on off ", ' ' + toLower(text) + ' ')) {
        return !contains(text, " ");
    }
    text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    return text.find_first_of("0123456789") == 0 && text.find_first_not_of("0123456789_.") == std::string_view::npos &&
           text.find('.') == text.rfind('.');
}

/// Builds the tree from libyaml's events, which keep every scalar's text and every repeated key.
class YamlParser {
public:
    YamlParser(const SourceText& source, Tree& tree) : m_source(source), m_index(source.text()), m_tree(tree)
    {
        yaml_parser_initialize(&m_parser);
        yaml_parser_set_encoding(&m_parser, YAML_UTF8_ENCODING);
        yaml_parser_set_input_string(&m_parser, reinterpret_cast<const unsigned char*>(source.text().data()),
                                     source.text().size());
    }
    YamlParser(const YamlParser&) = delete;
    YamlParser& operator=(const YamlParser&) = delete;
    ~YamlParser()
    {
        yaml_event_delete(&m_event);
        yaml_parser_delete(&m_parser);
    }

    std::vector<const Node*> parse()
    {
        std::vector<const Node*> documents;
        while (next() != YAML_STREAM_END_EVENT) {
            if (m_event.type == YAML_DOCUMENT_START_EVENT) {
                m_anchors.clear();
                next();
                Node& root = m_tree.add(nullptr, eventSpan().begin);
                readValue(root);
                if (root.kind != Node::Kind::Null) {
                    documents.push_back(&root);
                }
            }
        }
        if (documents.empty()) {
            Node& root = m_tree.add(nullptr, 0, Node::Kind::Map);
            root.open = m_source.afterLastLine();
            documents.push_back(&root);
        }
        return documents;
    }

private:
    yaml_event_type_t next()
    {
        yaml_event_delete(&m_event);
        if (yaml_parser_parse(&m_parser, &m_event) == 0) {
            failParsing();
        }
        return m_event.type;
    }

    /// libyaml's messages are fixed sentences, which quote nothing of the text.
    [[noreturn]] void failParsing() const
    {
        const bool located = m_parser.error != YAML_READER_ERROR;
        const std::size_t offset = located ? m_index.advance(0, m_parser.problem_mark.index) : m_parser.problem_offset;
        std::string cause = m_parser.problem != nullptr ? m_parser.problem : "out of memory";
        if (m_source.at(offset) == '\t') {
            cause = "a tab indents this line, and only spaces may";
        } else if (m_parser.context != nullptr) {
            cause += std::string(" ") + m_parser.context + " on line " + std::to_string(m_parser.context_mark.line + 1);
        }
        m_source.fail(offset, "invalid YAML: " + cause);
    }

    Span eventSpan() const
    {
        return {m_index.advance(0, m_event.start_mark.index), m_index.advance(0, m_event.end_mark.index)};
    }

    /// Past the anchor and the tag that start here, if any do.
    std::size_t skipProperties(std::size_t offset) const
    {
        const char first = m_source.at(m_source.skipBlanks(offset));
        if (first != '&' && first != '!') {
            return offset;
        }
        const std::size_t end = m_source.text().find_first_of(" \t\n,}", m_source.skipBlanks(offset));
        return skipProperties(std::min(end, m_source.text().size()));
    }

    void readValue(Node& node)
    {
        node.valueSpan = eventSpan();
        std::string anchor;
        if (m_event.type == YAML_ALIAS_EVENT) {
            readAlias(node);
        } else if (m_event.type == YAML_SCALAR_EVENT) {
            anchor = viewOf(m_event.data.scalar.anchor);
            readScalar(node);
        } else if (m_event.type == YAML_MAPPING_START_EVENT) {
            anchor = viewOf(m_event.data.mapping_start.anchor);
            node.kind = Node::Kind::Map;
            node.braced = m_event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
            readChildren(node, YAML_MAPPING_END_EVENT);
        } else {
            anchor = viewOf(m_event.data.sequence_start.anchor);
            node.kind = Node::Kind::List;
            node.braced = m_event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
            readChildren(node, YAML_SEQUENCE_END_EVENT);
        }
        // Only now, so that nothing can contain itself.
        if (!anchor.empty()) {
            m_anchors[anchor] = &node;
        }
    }

    void readAlias(Node& node)
    {
        const auto found = m_anchors.find(viewOf(m_event.data.alias.anchor));
        if (found == m_anchors.end()) {
            m_source.fail(node.valueSpan.begin, "invalid YAML: an alias (*) names no earlier anchor; put text that "
                                                "starts with * in quotes");
        }
        node.kind = Node::Kind::Alias;
        node.target = found->second;
        found->second->aliases.push_back(&node);
    }

    std::string scalarText() const
    {
        return {reinterpret_cast<const char*>(m_event.data.scalar.value), m_event.data.scalar.length};
    }

    void readScalar(Node& node) const
    {
        node.text = scalarText();
        node.expands = holdsReference(node.text);
        const std::string_view tag = viewOf(m_event.data.scalar.tag);
        const bool untyped = m_event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE && tag.empty();
        const bool nullWord =
            node.text.empty() || node.text == "~" || node.text == "null" || node.text == "Null" || node.text == "NULL";
        if ((untyped && nullWord) || tag == YAML_NULL_TAG) {
            node.kind = Node::Kind::Null;
        } else if (untyped && isYamlLiteral(node.text)) {
            node.kind = Node::Kind::Literal;
        } else if (tag.starts_with('!') && tag.size() > 1) {
            node.kind = node.expands ? Node::Kind::String : Node::Kind::Code;
        }
        // An edit keeps an anchor, which aliases need, and the line ends after a block scalar.
        Span& span = node.valueSpan;
        if (m_event.data.scalar.anchor != nullptr && !node.text.empty()) {
            span.begin = m_source.skipBlanks(skipProperties(span.begin));
        }
        while (!span.empty() && contains(" \t\n", m_source.slice({span.end - 1, span.end}))) {
            --span.end;
        }
        if (m_event.data.scalar.style == YAML_LITERAL_SCALAR_STYLE ||
            m_event.data.scalar.style == YAML_FOLDED_SCALAR_STYLE) {
            const std::size_t lineEnd = m_source.lineEnd(span.begin);
            const std::size_t mark = m_source.slice({span.begin, lineEnd}).find('#');
            node.comment =
                mark == std::string_view::npos ? Span() : Span{m_source.skipBlanksBack(span.begin + mark), lineEnd};
        }
    }

    void readChildren(Node& node, yaml_event_type_t end)
    {
        node.open = node.braced ? node.valueSpan.end : skipProperties(m_source.skipBlanks(node.keySpan.end) + 1);
        while (next() != end) {
            Node& child = m_tree.add(&node, eventSpan().begin);
            if (node.isMap()) {
                readKey(child);
                next();
            }
            readValue(child);
            node.valueSpan.end = child.valueSpan.end;
            if (node.braced) {
                child.comma = commaAfter(child.valueSpan.end);
            }
        }
        if (node.braced) {
            node.valueSpan.end = eventSpan().end;
        }
    }

    void readKey(Node& node) const
    {
        if (m_event.type != YAML_SCALAR_EVENT) {
            m_source.fail(node.begin, "this key is not plain text; put a template such as {{ name }} in quotes");
        }
        node.key = scalarText();
        node.keySpan = eventSpan();
        node.merges = node.key == "<<" && m_event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    }

    std::optional<std::size_t> commaAfter(std::size_t offset) const
    {
        for (offset = m_source.skipBlanks(offset); m_source.at(offset) == '\n' || m_source.at(offset) == '#';) {
            offset = m_source.skipBlanks(m_source.lineEnd(offset) + 1);
        }
        return m_source.at(offset) == ',' ? std::optional(offset) : std::nullopt;
    }

    const SourceText& m_source;
    CharacterIndex m_index;
    Tree& m_tree;
    yaml_parser_t m_parser{};
    yaml_event_t m_event{};
    std::map<std::string, Node*, std::less<>> m_anchors;
};

} // namespace

std::vector<const Node*> parseYamlTree(const SourceText& source, Tree& tree)
{
    return YamlParser(source, tree).parse();
}

Reading readYaml(const SourceText& source, const Selection& selection)
{
    Reading reading(source, "YAML", &yamlSyntax);
    locateOptions(source, selection, parseYamlTree(source, reading.tree), reading);
    return reading;
}

} // namespace tablewright
