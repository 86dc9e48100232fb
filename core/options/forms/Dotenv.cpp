// SPDX-License-Identifier: MIT
// Files of variables. A line with "export", and every line of a script, is read as a POSIX shell reads it; any other
// line as the .env libraries do.
#include "options/Reading.h"

#include "common/Text.h"
#include "options/Quoting.h"

#include <algorithm>
#include <unordered_set>

namespace tablewright {
namespace {

constexpr std::string_view exportWord = "export";

bool isExported(std::string_view line)
{
    return line.starts_with("export ") || line.starts_with("export\t");
}

/// Keeps the quotes of the line that it replaces where they can hold the text.
std::string shellValue(std::string_view text, std::string_view like)
{
    if (!isWordOf(text, "_-./:@%+=,")) {
        return shellQuoted(text);
    }
    const std::string quote(like.ends_with('"') || like.ends_with('\'') ? like.substr(like.size() - 1) : "");
    return quote + std::string(text) + quote;
}

std::string dotenvValue(std::string_view text, std::string_view like)
{
    if (isExported(like) || text.find_first_of("'\r") == std::string_view::npos) {
        return shellValue(text, like);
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

constexpr Syntax shellSyntax{
    .key = dotenvSyntax.key,
    .value = shellValue,
    .separator = "=",
    .onlyVariables = true,
};

class DotenvParser {
public:
    DotenvParser(const SourceText& source, Reading& reading, bool script)
        : m_source(source), m_reading(reading), m_map(reading.tree.add(nullptr, 0, Node::Kind::Map)), m_script(script)
    {
    }

    const Node& parse()
    {
        m_map.open = m_source.afterLastLine();
        for (; m_at < m_source.text().size(); m_at = m_source.lineEnd(m_at) + 1) {
            m_at = m_source.skipBlanks(m_at);
            if (atWordEnd() || peek() == '#' || rest().starts_with("set -") || rest().starts_with("set +")) {
                continue;
            }
            if (m_script || isExported(rest())) {
                readShellLine();
            } else {
                readLibraryLine();
            }
        }
        return m_map;
    }

private:
    char peek() const { return m_source.at(m_at); }
    std::string_view rest() const { return m_source.text().substr(m_at); }
    bool atContinuation() const { return rest().starts_with("\\\n") || rest() == "\\"; }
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

    [[noreturn]] void failExpectingAssignment(std::size_t offset) const
    {
        m_source.fail(offset, "expected KEY=VALUE or a # comment; commands are never run");
    }

    void report(Problem::Kind kind, const std::string& key, std::size_t offset, const std::string& message)
    {
        m_reading.problems.push_back({kind, key, m_source.lineAt(offset), message});
    }

    Span readName()
    {
        const std::size_t begin = m_at;
        while (!atWordEnd() && peek() != '=' && peek() != ';') {
            ++m_at;
        }
        return {begin, m_at};
    }

    /// Moves past the "=", and any blanks round it, which only the libraries allow.
    Node& startAssignment(std::size_t begin, Span name)
    {
        m_at = m_source.skipBlanks(m_at);
        if (name.empty() || peek() != '=') {
            failExpectingAssignment(begin);
        }
        Node& node = m_reading.tree.add(&m_map, begin);
        node.keySpan = name;
        node.key = m_source.slice(name);
        m_assigned.insert(m_source.slice(name));
        ++m_at;
        node.valueSpan.begin = m_at = atLineEnd() || startsAssignment(m_at) ? m_at : m_source.skipBlanks(m_at);
        return node;
    }

    /// Whether blanks and then NAME= stand there, on a line that is a shell's.
    bool startsAssignment(std::size_t offset) const
    {
        const std::size_t begin = m_source.skipBlanks(offset);
        const std::size_t end = std::min(m_source.text().find_first_of("= \n", begin), m_source.text().size());
        return m_inShellLine && begin > offset && m_source.at(offset - 2) != ' ' && m_source.at(end) == '=' &&
               isVariableName(m_source.slice({begin, end}));
    }

    void readLibraryLine()
    {
        m_inShellLine = false;
        const std::size_t begin = m_at;
        Node& node = startAssignment(begin, readName());
        if (peek() != '"' && peek() != '\'') {
            for (; !atLineEnd(); ++m_at) {
                m_at = m_source.skipBlanks(m_at);
                node.expands = node.expands || atReference();
            }
            node.valueSpan.end = m_at;
            node.text = m_source.slice(node.valueSpan);
            return;
        }
        readWord(node);
        m_at += peek() == ';' ? 1 : 0;
        if (!atLineEnd()) {
            m_source.fail(m_at, "there is more text after the closing quote of " + node.key);
        }
    }

    /// Commands with ";" or "&&" between them, each of assignments with or without "export" before them.
    void readShellLine()
    {
        m_inShellLine = true;
        Node* last = nullptr;
        for (std::size_t begin = m_at; peek() != '\0' && peek() != '\n' && peek() != '#'; begin = m_at) {
            const bool exported = isExported(rest());
            m_at += exported ? exportWord.size() : 0;
            for (skipSpacing(); !atCommandEnd(); skipSpacing()) {
                const Span name = readName();
                if (exported && m_source.at(m_source.skipBlanks(m_at)) != '=') {
                    passOver(name, last);
                    continue;
                }
                Node& node = startAssignment(last != nullptr ? name.begin : begin, name);
                node.sharesLine = last != nullptr;
                node.lead = exported ? "export " : "";
                readWord(node);
                last = &node;
            }
            const bool cutsValue = last != nullptr && last->valueSpan.end == m_at && peek() == ';';
            m_at += peek() == ';' ? 1 : peek() == '&' ? 2 : 0;
            if (cutsValue && !atWordEnd() && !isExported(rest())) {
                reportUnquoted(*last, "ends the value at the semicolon");
            }
            skipSpacing();
        }
    }

    bool atCommandEnd() const
    {
        return peek() == '\0' || peek() == '\n' || peek() == '#' || peek() == ';' || rest().starts_with("&&");
    }

    /// Blanks, and line ends after a backslash.
    void skipSpacing()
    {
        for (m_at = m_source.skipBlanks(m_at); atContinuation(); m_at = m_source.skipBlanks(m_at)) {
            m_at = std::min(m_at + 2, m_source.text().size());
        }
    }

    void reportUnquoted(const Node& node, const std::string& effect)
    {
        if (m_reading.problems.empty() || m_reading.problems.back().key != node.key) {
            report(Problem::Kind::Unquoted, node.key, node.begin, node.key + " needs quotes: a shell " + effect);
        }
    }

    /// A word after "export" that assigns nothing. It is not repeated, since it may be the rest of a secret.
    void passOver(Span word, const Node* last)
    {
        if (word.empty()) {
            failExpectingAssignment(word.begin);
        }
        if (m_assigned.contains(m_source.slice(word))) {
            return;
        }
        if (last != nullptr) {
            reportUnquoted(*last, "ends the value at the first space");
        } else {
            report(Problem::Kind::PassedOver, "", word.begin,
                   "a variable is exported without a value, so it keeps whatever the shell had");
        }
    }

    /// As in a shell, parts that touch are joined: 'it'\''s'. A value that a shell would cut at an operator is kept
    /// whole, as its writer meant it.
    void readWord(Node& node)
    {
        while (!atWordEnd() && peek() != ';' && !rest().starts_with("&& ")) {
            if (atContinuation()) {
                if (static_cast<unsigned char>(m_source.at(m_at + 2)) <= ' ') {
                    break;
                }
                m_at += 2;
            } else if (peek() == '"' || peek() == '\'') {
                readQuoted(node);
            } else if (atReference()) {
                readReference(node);
            } else {
                if (m_inShellLine && contains("&|<>()", m_source.slice({m_at, m_at + 1}))) {
                    reportUnquoted(node,
                                   std::string("takes the ") + peek() + " for an operator, and sets no such value");
                }
                m_at += peek() == '\\' ? 1 : 0;
                node.text += m_source.at(m_at++);
            }
        }
        node.valueSpan.end = m_at;
    }

    /// $NAME, ${...}, $(...) or `...`, kept as text with the spaces in it.
    void readReference(Node& node)
    {
        const char open = peek() == '`' ? '`' : m_source.at(m_at + 1);
        const char close = open == '{' ? '}' : open == '(' ? ')' : open;
        const std::size_t begin = m_at;
        m_at += open == '`' ? 1 : 2;
        for (int depth = contains("{(`", {&open, 1}) ? 1 : 0; depth > 0 && peek() != '\0' && peek() != '\n'; ++m_at) {
            depth += peek() == close ? -1 : peek() == open ? 1 : 0;
        }
        node.text += m_source.slice({begin, m_at});
        node.expands = true;
    }

    /// A shell leaves \n as it is, and the .env libraries make it a line end.
    void readQuoted(Node& node)
    {
        const std::string_view escapes = m_inShellLine ? "\"\\$`\n" : "\"\\$`\nnrt";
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
    Reading& m_reading;
    Node& m_map;
    bool m_script;
    bool m_inShellLine = false;
    std::size_t m_at = 0;
    std::unordered_set<std::string_view> m_assigned;
};

Reading readVariables(const SourceText& source, const Selection& selection, bool script)
{
    refuseSelection(source, selection);
    Reading reading(source, ".env", &dotenvSyntax);
    reading.options = &DotenvParser(source, reading, script).parse();
    const std::vector<const Node*>& variables = reading.options->children;
    const auto suitsShell = [](const Node* variable) {
        return !variable->lead.empty() && isVariableName(variable->key);
    };
    if (script || (!variables.empty() && std::ranges::all_of(variables, suitsShell))) {
        reading.syntax = &shellSyntax;
    }
    return reading;
}

} // namespace

Reading readDotenv(const SourceText& source, const Selection& selection)
{
    return readVariables(source, selection, source.text().starts_with("#!"));
}

Reading readShellScript(const SourceText& source, const Selection& selection)
{
    return readVariables(source, selection, true);
}

} // namespace tablewright
