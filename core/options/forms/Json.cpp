// SPDX-License-Identifier: MIT
#include "options/Reading.h"

#include "common/Text.h"
#include "options/Quoting.h"

#include <fmt/core.h>

// Libraries give no spans, no number's text and no repeated keys, and a faithful edit needs all three.
namespace tablewright {
namespace {

constexpr Syntax jsonSyntax{
    .key = doubleQuoted,
    .value = [](std::string_view text, std::string_view) { return doubleQuoted(text); },
    .separator = ": ",
    .comment = "//",
    .breaksBraces = true,
};

/// NaN and Infinity count, since Python writes and reads them.
bool isJsonNumber(std::string_view word)
{
    double number = 0;
    const bool numeral = !word.empty() && word.back() >= '0' && word.back() <= '9';
    return (numeral || word == "NaN" || word.ends_with("Infinity")) &&
           std::from_chars(word.begin(), word.end(), number).ptr == word.end();
}

class JsonParser {
public:
    JsonParser(const SourceText& source, Tree& tree) : m_source(source), m_tree(tree) {}

    const Node& parse()
    {
        skipSpace();
        Node& root = m_tree.add(nullptr, m_at);
        readValue(root);
        skipSpace();
        if (peek() != '\0') {
            failExpecting("the end of the file");
        }
        return root;
    }

private:
    char peek() const { return m_source.at(m_at); }

    [[noreturn]] void fail(const std::string& cause) const
    {
        const std::size_t column = m_at - m_source.lineStart(m_at) + 1;
        m_source.fail(m_at, fmt::format("invalid JSON at column {}: {}", column, cause));
    }

    [[noreturn]] void failExpecting(std::string_view what) const
    {
        fail(fmt::format("expected {}{}", what, peek() == '\0' ? ", but the file ends" : ""));
    }

    void skipSpace()
    {
        while (true) {
            if (peek() == ' ' || peek() == '\n' || peek() == '\t') {
                ++m_at;
            } else if (peek() == '\xC2' && m_source.at(m_at + 1) == '\xA0') { // A web page indents with these.
                m_at += 2;
            } else if (peek() == '/' && m_source.at(m_at + 1) == '/') {
                m_at = m_source.lineEnd(m_at);
            } else if (peek() == '/' && m_source.at(m_at + 1) == '*') {
                const std::size_t close = m_source.text().find("*/", m_at + 2);
                if (close == std::string_view::npos) {
                    fail("a comment is never closed");
                }
                m_at = close + 2;
            } else {
                return;
            }
        }
    }

    void readValue(Node& node)
    {
        node.valueSpan.begin = m_at;
        if (peek() == '{' || peek() == '[') {
            readChildren(node);
        } else if (peek() == '"') {
            node.text = readString();
            node.expands = holdsReference(node.text);
        } else {
            readWord(node);
        }
        node.valueSpan.end = m_at;
    }

    void readChildren(Node& node)
    {
        node.kind = peek() == '{' ? Node::Kind::Map : Node::Kind::List;
        node.braced = true;
        node.open = ++m_at;
        const char close = node.isMap() ? '}' : ']';
        for (skipSpace(); peek() != close; skipSpace()) {
            Node& child = m_tree.add(&node, m_at);
            if (node.isMap()) {
                readKey(child);
            }
            readValue(child);
            skipSpace();
            if (peek() == ',') {
                child.comma = m_at++;
            } else if (peek() != close) {
                failExpecting(fmt::format("a comma or {}", close));
            }
        }
        ++m_at;
    }

    void readKey(Node& node)
    {
        if (peek() != '"') {
            failExpecting("a key in double quotes");
        }
        node.key = readString();
        node.keySpan = {node.begin, m_at};
        skipSpace();
        if (peek() != ':') {
            failExpecting("a colon after the key");
        }
        ++m_at;
        skipSpace();
    }

    void readWord(Node& node)
    {
        std::size_t end = m_at;
        while (isWordOf(m_source.slice({end, end + 1}), "+-.")) {
            ++end;
        }
        node.text = m_source.slice({m_at, end});
        node.kind = node.text == "null" ? Node::Kind::Null : Node::Kind::Literal;
        if (node.text != "null" && node.text != "true" && node.text != "false" && !isJsonNumber(node.text)) {
            failExpecting("a value, with text in double quotes");
        }
        m_at = end;
    }

    std::string readString()
    {
        std::string text;
        for (++m_at;; readEscape(text)) {
            const std::size_t start = m_at;
            for (char next = peek(); next != '"' && next != '\\' && next != '\n' && next != '\0'; next = peek()) {
                ++m_at;
            }
            text += m_source.slice({start, m_at});
            if (peek() == '"') {
                ++m_at;
                return text;
            }
            if (peek() != '\\') {
                fail(peek() == '\n' ? "the line ends inside a string" : "the file ends inside a string");
            }
        }
    }

    void readEscape(std::string& text)
    {
        const std::size_t simple = std::string_view("\"\\/bfnrt").find(m_source.at(m_at + 1));
        std::size_t end = m_at + 2;
        if (simple != std::string_view::npos) {
            text += "\"\\/\b\f\n\r\t"[simple];
        } else if (m_source.at(m_at + 1) != 'u' || !appendEscapedCodePoint(text, m_source.text(), end, 4)) {
            fail("a backslash starts no valid escape; write \\\\ for one that is a part of the text");
        }
        m_at = end;
    }

    const SourceText& m_source;
    Tree& m_tree;
    std::size_t m_at = 0;
};

} // namespace

const Node& parseJsonTree(const SourceText& source, Tree& tree)
{
    return JsonParser(source, tree).parse();
}

Reading readJson(const SourceText& source, const Selection& selection)
{
    Reading reading(source, "JSON", &jsonSyntax);
    locateOptions(source, selection, {&parseJsonTree(source, reading.tree)}, reading);
    return reading;
}

} // namespace tablewright
