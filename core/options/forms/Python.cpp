// SPDX-License-Identifier: MIT
#include "options/Reading.h"

#include "common/Encoding.h"
#include "common/Text.h"
#include "options/Quoting.h"

#include <algorithm>

namespace tablewright {
namespace {

bool namesStorageOptions(std::string_view name)
{
    return equalsIgnoringCase(name, "storage_options") || name == "storageOptions";
}

/// Finds the dictionaries in a piece of Python. It reads literals, and steps over everything else.
class PythonParser {
public:
    PythonParser(const SourceText& source, Tree& tree) : m_source(source), m_tree(tree) {}

    /// A map of the names that are given a dictionary or a string; a bare dictionary has the name "".
    const Node& parse()
    {
        Node& names = m_tree.add(nullptr, 0, Node::Kind::Map);
        for (skipSpace(); peek() != '\0'; skipSpace()) {
            const std::size_t begin = m_at;
            if (atDictionary()) {
                readLiteral(m_tree.add(&names, begin));
            } else if (atString() || word().empty()) {
                skipToken();
            } else if (const std::string_view name = word(); skipToAssignedValue(name)) {
                Node& node = m_tree.add(&names, begin);
                node.key = namesStorageOptions(name) ? "storage_options" : name;
                readLiteral(node);
            }
        }
        return names;
    }

private:
    char peek() const { return m_source.at(m_at); }
    std::string_view rest() const { return m_source.text().substr(std::min(m_at, m_source.text().size())); }
    bool atDictionary() const { return peek() == '{' || rest().starts_with("dict("); }

    std::string_view word() const
    {
        std::size_t end = m_at;
        while (isAsciiAlphanumeric(m_source.at(end)) || m_source.at(end) == '_') {
            ++end;
        }
        return rest().substr(0, end - m_at);
    }

    bool atString() const
    {
        const char next = m_source.at(m_at + word().size());
        return word().size() <= 2 && (next == '"' || next == '\'');
    }

    void skipSpace()
    {
        while (peek() == ' ' || peek() == '\t' || peek() == '\n' || peek() == '#' || peek() == '\\' ||
               rest().starts_with("\xC2\xA0")) {
            m_at = peek() == '#' ? m_source.lineEnd(m_at) : m_at + (peek() == '\xC2' ? 2 : 1);
        }
    }

    void skipToken()
    {
        if (atString()) {
            Node ignored;
            readString(ignored);
        } else {
            m_at += std::max<std::size_t>(word().size(), 1);
        }
    }

    /// Moves past a name, and past "=" or ": dict[str, str] =" if a literal follows.
    bool skipToAssignedValue(std::string_view name)
    {
        m_at = m_source.skipBlanks(m_at + name.size());
        const std::string_view line = rest().substr(0, std::min<std::size_t>(rest().substr(0, 200).find('\n'), 200));
        const bool changed = line.starts_with(".update(") || line.starts_with("|=") ||
                             (line.starts_with('[') && (contains(line, "] = ") || contains(line, "]=")));
        if (changed && namesStorageOptions(name)) {
            m_source.fail(m_at, "code changes storage_options here, and is never evaluated; write the entry into "
                                "the dictionary");
        }
        const std::size_t equals = line.starts_with(':') ? line.find('=') : 0;
        if (equals >= line.size() || line[equals] != '=' || line.substr(equals).starts_with("==")) {
            return false;
        }
        m_at += equals + 1;
        skipSpace();
        return atDictionary() || atString();
    }

    void readLiteral(Node& node)
    {
        if (atDictionary()) {
            readDictionary(node);
        } else if (atString()) {
            for (; atString(); skipSpace()) {
                readString(node);
            }
            node.expands = holdsReference(node.text);
        } else if (peek() == '(') {
            readParenthesised(node);
        } else {
            readConstant(node);
        }
    }

    /// Long text is written as strings side by side within parentheses.
    void readParenthesised(Node& node)
    {
        const std::size_t begin = m_at++;
        skipSpace();
        if (atString()) {
            readLiteral(node);
        }
        if (peek() == ')' && !node.text.empty()) {
            ++m_at;
        } else {
            m_at = begin;
        }
    }

    void readConstant(Node& node)
    {
        const std::size_t begin = m_at;
        while (isWordOf(rest().substr(0, 1), "_.+-")) {
            ++m_at;
        }
        const std::string_view text = m_source.slice({begin, m_at});
        const bool number = isWordOf(text, "_.+-") && text.find_first_not_of("0123456789_.+-eE") == std::string::npos &&
                            text.front() <= '9';
        node.kind = text == "None"                                ? Node::Kind::Null
                    : number || text == "True" || text == "False" ? Node::Kind::Literal
                                                                  : Node::Kind::Code;
        node.text = number ? replaceAll(text, "_", "") : toLower(text);
    }

    void readDictionary(Node& map)
    {
        const bool call = peek() != '{';
        const char close = call ? ')' : '}';
        m_at += call ? std::string_view("dict(").size() : 1;
        map.kind = Node::Kind::Map;
        for (skipSpace(); peek() != close; skipSpace()) {
            Node& member = m_tree.add(&map, m_at);
            if (readKey(member, call)) {
                const bool list = peek() == '[';
                readLiteral(member);
                skipSpace();
                member.kind = list                               ? Node::Kind::List
                              : peek() == ',' || peek() == close ? member.kind
                                                                 : Node::Kind::Code;
            } else {
                member.kind = Node::Kind::Code;
            }
            skipExpression(close);
            m_at += peek() == ',' ? 1 : 0;
        }
        ++m_at;
    }

    bool readKey(Node& member, bool keyword)
    {
        Node key;
        if (keyword && !atString()) {
            key.text = word();
            m_at += key.text.size();
        } else if (atString()) {
            readString(key);
        }
        skipSpace();
        if (key.text.empty() || key.kind == Node::Kind::Code || peek() != (keyword ? '=' : ':')) {
            return false;
        }
        member.key = key.text;
        ++m_at;
        skipSpace();
        return true;
    }

    /// Up to the comma or the bracket that ends it.
    void skipExpression(char close)
    {
        for (int depth = 0; depth > 0 || (peek() != ',' && peek() != close); skipSpace()) {
            if (peek() == '\0') {
                m_source.fail(m_at, "the text ends inside a dictionary");
            }
            depth += contains("([{", rest().substr(0, 1)) ? 1 : contains(")]}", rest().substr(0, 1)) ? -1 : 0;
            skipToken();
        }
    }

    void readString(Node& node)
    {
        const std::size_t begin = m_at;
        const std::string prefix = toLower(word());
        m_at += prefix.size();
        const std::string quote(rest().starts_with(std::string(3, peek())) ? 3 : 1, peek());
        for (m_at += quote.size(); !rest().starts_with(quote);) {
            if (peek() == '\0' || (peek() == '\n' && quote.size() == 1)) {
                m_source.fail(begin, "a string is never closed");
            }
            if (peek() == '{' && contains(prefix, "f")) {
                node.kind = Node::Kind::Code;
            }
            if (peek() == '\\' && !contains(prefix, "r")) {
                readEscape(node.text);
            } else {
                const std::size_t size = peek() == '\\' ? 2 : 1;
                node.text += rest().substr(0, size);
                m_at += size;
            }
        }
        m_at += quote.size();
    }

    void readEscape(std::string& text)
    {
        const char escaped = m_source.at(m_at + 1);
        const std::size_t simple = std::string_view("\\'\"abfnrtv").find(escaped);
        const std::size_t digits = escaped == 'x' ? 2 : escaped == 'u' ? 4 : escaped == 'U' ? 8 : 0;
        m_at += 2;
        if (simple != std::string_view::npos) {
            text += "\\'\"\a\b\f\n\r\t\v"[simple];
        } else if (escaped >= '0' && escaped <= '7') {
            const std::string_view octal = m_source.text().substr(m_at - 1, 3);
            std::uint32_t point = 0;
            m_at += std::from_chars(octal.begin(), octal.end(), point, 8).ptr - octal.begin() - 1;
            appendUtf8(text, point);
        } else if (digits > 0 || escaped == 'N') {
            if (digits == 0 || !appendEscapedCodePoint(text, m_source.text(), m_at, digits)) {
                m_source.fail(m_at, "a backslash starts no escape that can be read; write \\\\ for one that is a "
                                    "part of the text");
            }
        } else if (escaped != '\n') {
            text += '\\';
            --m_at;
        }
    }

    const SourceText& m_source;
    Tree& m_tree;
    std::size_t m_at = 0;
};

} // namespace

Reading readPython(const SourceText& source, const Selection& selection)
{
    Reading reading(source, "Python dictionary", nullptr);
    const Node& names = PythonParser(source, reading.tree).parse();
    if (names.member("storage_options") != nullptr) {
        locateOptions(source, selection, {&names}, reading);
        return reading;
    }
    std::vector<const Node*> dictionaries;
    std::vector<std::string> labels;
    for (const Node* node : names.children) {
        if (node->isMap()) {
            dictionaries.push_back(node);
            labels.push_back(node->key.empty() ? std::to_string(dictionaries.size()) : node->key);
        }
    }
    if (dictionaries.empty()) {
        throw Error({source.name()}, "holds no dictionary; code is never evaluated");
    }
    const bool several = dictionaries.size() > 1;
    const Node* chosen = dictionaries[several ? choose(source, selection, "section", labels) : 0];
    locateOptions(source, several ? std::nullopt : selection, {chosen}, reading);
    return reading;
}

} // namespace tablewright
