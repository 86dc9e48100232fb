// SPDX-License-Identifier: MIT
#include "options/forms/JavaProperties.h"

#include "options/Quoting.h"
#include "options/Reading.h"

namespace tablewright {
namespace {

constexpr Syntax propertiesSyntax{
    .key = propertiesKey,
    .value = [](std::string_view text, std::string_view) { return propertiesValue(text); },
    .separator = "=",
};

class PropertiesParser {
public:
    PropertiesParser(const SourceText& source, TrailingBlanks blanks) : m_source(source), m_blanks(blanks) {}

    std::deque<Node> parse()
    {
        std::deque<Node> pairs;
        for (; m_at < m_source.text().size(); m_at = m_source.lineEnd(m_at) + 1) {
            skipBlanks();
            if (!atLineEnd() && peek() != '#' && peek() != '!') {
                refuseTooMany(m_source, m_at, pairs.size());
                readPair(pairs.emplace_back());
            }
        }
        return pairs;
    }

private:
    /// The next character of the logical line, which a backslash at the end of a line continues.
    char peek()
    {
        while (m_source.at(m_at) == '\\' && (m_source.at(m_at + 1) == '\n' || m_source.at(m_at + 1) == '\0')) {
            m_at = m_source.skipBlanks(std::min(m_at + 2, m_source.text().size()));
        }
        return m_source.at(m_at);
    }

    bool atLineEnd() { return peek() == '\n' || peek() == '\0'; }
    bool atBlank() { return peek() == ' ' || peek() == '\t' || peek() == '\f'; }
    bool atSeparator() { return peek() == '=' || peek() == ':'; }

    void skipBlanks()
    {
        while (atBlank()) {
            ++m_at;
        }
    }

    void readCharacter(std::string& out)
    {
        const char first = m_source.at(m_at++);
        const char escaped = first == '\\' ? m_source.at(m_at++) : '\0';
        const std::size_t control = std::string_view("tnrf").find(escaped);
        if (first != '\\') {
            out += first;
        } else if (escaped != 'u') {
            out += control == std::string_view::npos ? escaped : "\t\n\r\f"[control];
        } else if (!appendEscapedCodePoint(out, m_source.text(), m_at, 4)) {
            m_source.fail(m_at, R"(\u starts no valid escape; write \\ for a backslash that is a part of the text)");
        }
    }

    /// Takes at once a run of characters that mean only themselves, or else one other.
    void readSome(std::string& out)
    {
        const std::size_t start = m_at;
        for (char c = peek(); static_cast<unsigned char>(c) > ' ' && c != '\\' && c != '=' && c != ':';) {
            c = m_source.at(++m_at);
        }
        if (m_at > start) {
            out += m_source.slice({start, m_at});
        } else {
            readCharacter(out);
        }
    }

    void readPair(Node& node)
    {
        node.begin = m_at;
        while (!atLineEnd() && !atBlank() && !atSeparator()) {
            readSome(node.key);
        }
        node.keySpan = {node.begin, m_at};
        skipBlanks();
        m_at += atSeparator() ? 1 : 0;
        skipBlanks();

        node.valueSpan = {m_at, m_at};
        std::size_t kept = 0;
        while (!atLineEnd()) {
            const bool droppable = atBlank() && m_blanks == TrailingBlanks::Drop;
            readSome(node.text);
            kept = droppable ? kept : node.text.size();
        }
        node.text.resize(kept);
        node.valueSpan.end = m_at;
        node.expands = holdsReference(node.text);
    }

    const SourceText& m_source;
    TrailingBlanks m_blanks;
    std::size_t m_at = 0;
};

} // namespace

std::deque<Node> parseJavaProperties(const SourceText& source, TrailingBlanks blanks)
{
    return PropertiesParser(source, blanks).parse();
}

void adoptProperty(Tree& tree, Node& map, Node pair, std::string_view prefix)
{
    pair.parent = &map;
    pair.key.erase(0, prefix.size());
    Node& member = tree.add(&map, pair.begin);
    member = std::move(pair);
}

Reading readJavaProperties(const SourceText& source, const Selection& selection)
{
    refuseSelection(source, selection);
    Reading reading(source, "Java properties", &propertiesSyntax);
    Node& map = reading.tree.add(nullptr, 0, Node::Kind::Map);
    map.open = source.afterLastLine();
    for (Node& pair : parseJavaProperties(source, TrailingBlanks::Keep)) {
        adoptProperty(reading.tree, map, std::move(pair));
    }
    reading.options = &map;
    reading.quotesAreData = true;
    return reading;
}

} // namespace tablewright
