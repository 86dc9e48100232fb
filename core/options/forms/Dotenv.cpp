// SPDX-License-Identifier: MIT
#include "options/Reading.h"

#include "common/Text.h"
#include "options/Quoting.h"

namespace tablewright {
namespace {

bool isExported(std::string_view line)
{
    return line.starts_with("export ") || line.starts_with("export\t");
}

/// Keeps the quotes of the line that it replaces where they can hold the text.
std::string dotenvValue(std::string_view text, std::string_view like)
{
    if (isWordOf(text, "_-./:@%+=,")) {
        const std::string quote(like.ends_with('"') || like.ends_with('\'') ? like.substr(like.size() - 1) : "");
        return quote + std::string(text) + quote;
    }
    if (isExported(like) || text.find_first_of("'\r") == std::string_view::npos) {
        return shellQuoted(text);
    }
    std::string escaped(text);
    for (const auto& [from, to] :
         {std::pair{"\\", "\\\\"}, {"\"", "\\\""}, {"$", "\\$"}, {"`", "\\`"}, {"\r", "\\r"}}) {
        escaped = replaceAll(escaped, from, to);
    }
    return '"' + escaped + '"';
}

constexpr Syntax dotenvSyntax{
    .key = [](std::string_view name) { return std::string(name); },
    .value = dotenvValue,
    .separator = "=",
};

class DotenvParser {
public:
    DotenvParser(const SourceText& source, Tree& tree) : m_source(source), m_tree(tree) {}

    const Node& parse()
    {
        Node& map = m_tree.add(nullptr, 0, Node::Kind::Map);
        map.open = m_source.afterLastLine();
        for (; m_at < m_source.text().size(); m_at = m_source.lineEnd(m_at) + 1) {
            m_at = m_source.skipBlanks(m_at);
            const std::string_view line = m_source.slice({m_at, m_source.lineEnd(m_at)});
            const bool shellOnly =
                line.starts_with("set -") || line.starts_with("set +") || (isExported(line) && isWordOf(line, "_ \t"));
            if (!line.empty() && !line.starts_with('#') && !shellOnly) {
                readAssignment(m_tree.add(&map, m_at), isExported(line));
            }
        }
        return map;
    }

private:
    char peek() const { return m_source.at(m_at); }
    bool atWordEnd() const { return peek() == '\0' || peek() == '\n' || peek() == ' ' || peek() == '\t'; }

    bool atLineEnd() const
    {
        const std::size_t next = m_source.skipBlanks(m_at);
        return m_source.at(next) == '\0' || m_source.at(next) == '\n' || (m_source.at(next) == '#' && next > m_at);
    }

    bool atReference() const
    {
        const char next = m_source.at(m_at + 1);
        return peek() == '`' || (peek() == '$' && (next == '{' || next == '(' || next == '_' ||
                                                   (isAsciiAlphanumeric(next) && next > '9')));
    }

    void readAssignment(Node& node, bool exported)
    {
        m_at = m_source.skipBlanks(exported ? m_at + std::string_view("export").size() : m_at);
        node.keySpan.begin = m_at;
        while (!atWordEnd() && peek() != '=') {
            ++m_at;
        }
        node.keySpan.end = m_at;
        node.key = m_source.slice(node.keySpan);
        m_at = m_source.skipBlanks(m_at);
        if (node.key.empty() || peek() != '=') {
            m_source.fail(node.begin, "expected KEY=VALUE or a # comment; commands are never run");
        }
        ++m_at;
        node.valueSpan.begin = m_at = atLineEnd() ? m_at : m_source.skipBlanks(m_at);
        if (peek() == '"' || peek() == '\'') {
            readQuotedWord(node, exported);
        } else {
            for (; !atLineEnd(); ++m_at) {
                m_at = m_source.skipBlanks(m_at);
                node.expands = node.expands || atReference();
            }
            node.text = m_source.slice({node.valueSpan.begin, m_at});
        }
        node.valueSpan.end = m_at;
    }

    /// As in a shell, parts that touch are joined: 'it'\''s'.
    void readQuotedWord(Node& node, bool exported)
    {
        while (!atWordEnd() && peek() != ';') {
            if (peek() == '"' || peek() == '\'') {
                readQuoted(node, exported);
            } else {
                m_at += peek() == '\\' && m_source.at(m_at + 1) != '\0' ? 1 : 0;
                node.text += m_source.at(m_at++);
            }
        }
        const std::size_t end = m_at;
        m_at += peek() == ';' ? 1 : 0;
        if (!atLineEnd()) {
            m_source.fail(m_at, "there is more text after the closing quote of " + node.key);
        }
        m_at = end;
    }

    /// A line with "export" is a shell's, which leaves \n as it is; the .env libraries make it a line end.
    void readQuoted(Node& node, bool exported)
    {
        const std::string_view escapes = exported ? "\"\\$`\n" : "\"\\$`\nnrt";
        const char quote = m_source.at(m_at++);
        for (; peek() != quote; ++m_at) {
            if (peek() == '\0') {
                m_source.fail(node.begin, "the quote that opens the value of " + node.key + " is never closed");
            }
            const bool escaping = quote == '"' && peek() == '\\';
            const std::size_t escape = escaping ? escapes.find(m_source.at(m_at + 1)) : std::string_view::npos;
            if (escape == std::string_view::npos) {
                node.expands = node.expands || (quote == '"' && atReference());
                node.text += peek();
            } else if (m_source.at(++m_at) != '\n') {
                node.text += "\"\\$`\n\n\r\t"[escape];
            }
        }
        ++m_at;
    }

    const SourceText& m_source;
    Tree& m_tree;
    std::size_t m_at = 0;
};

} // namespace

Reading readDotenv(const SourceText& source, const Selection& selection)
{
    refuseSelection(source, selection);
    Reading reading(source, ".env", &dotenvSyntax);
    reading.options = &DotenvParser(source, reading.tree).parse();
    return reading;
}

} // namespace tablewright
