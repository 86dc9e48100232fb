// SPDX-License-Identifier: MIT
// What the grammars leave to us: escapes, and the lines of a notebook that are not Python.
#include "jobs/code/Term.h"

#include "common/Encoding.h"
#include "common/Text.h"
#include "options/Quoting.h"

namespace tablewright::code {
namespace {

/// Whether a line starts a statement, or continues a string, a bracket or the line before.
class LineState {
public:
    bool startsStatement() const { return m_quote.empty() && m_brackets == 0 && !m_continued; }

    /// Returns where the line first closes the last open bracket, if it does.
    std::optional<std::size_t> pass(std::string_view line)
    {
        std::optional<std::size_t> closed;
        m_continued = false;
        for (std::size_t at = 0; at < line.size(); ++at) {
            const std::string_view rest = line.substr(at);
            if (rest.front() == '\\') {
                m_continued = ++at == line.size();
            } else if (!m_quote.empty()) {
                if (rest.starts_with(m_quote)) {
                    at += m_quote.size() - 1;
                    m_quote.clear();
                }
            } else if (rest.front() == '#') {
                break;
            } else if (rest.front() == '"' || rest.front() == '\'') {
                m_quote.assign(rest.starts_with(std::string(3, rest.front())) ? 3 : 1, rest.front());
                at += m_quote.size() - 1;
            } else if (contains("([{", rest.substr(0, 1))) {
                ++m_brackets;
            } else if (contains(")]}", rest.substr(0, 1)) && m_brackets > 0) {
                closed = --m_brackets == 0 && !closed ? at + 1 : closed;
            }
        }
        if (m_quote.size() == 1 && !m_continued) {
            m_quote.clear();
        }
        return closed;
    }

private:
    std::string m_quote;
    int m_brackets = 0;
    bool m_continued = false;
};

/// Where the part of a statement begins that IPython takes for itself.
std::optional<std::size_t> magicIn(std::string_view line)
{
    const auto isEscape = [](std::string_view text) { return text.find_first_of("%!?") == 0; };
    const bool asksForHelp = line.ends_with('?') && isWordOf(line, "_.?*");
    const bool automagic = line.starts_with("pip install ") || line.starts_with("conda install ");
    if (isEscape(line) || asksForHelp || automagic) {
        return 0;
    }
    const std::size_t equals = line.find('=');
    if (equals != std::string_view::npos && isWordOf(line.substr(0, equals), "_., ")) {
        const std::string_view value = trimmed(line.substr(equals + 1));
        if (isEscape(value)) {
            return value.data() - line.data();
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<std::size_t> endOfBrackets(std::string_view text)
{
    LineState state;
    for (const std::string_view line : split(text, '\n')) {
        if (const auto end = state.pass(line)) {
            return line.data() - text.data() + *end;
        }
    }
    return std::nullopt;
}

std::string withoutMagics(std::string_view text)
{
    std::string result(text);
    LineState state;
    bool continuesMagic = false;
    for (const std::string_view whole : split(text, '\n')) {
        const std::string_view line = trimmed(whole);
        const auto magic = continuesMagic ? 0 : state.startsStatement() ? magicIn(line) : std::nullopt;
        if (!magic || line.empty()) {
            continuesMagic = false;
            state.pass(whole);
            continue;
        }
        const auto begin = static_cast<std::size_t>(line.data() - text.data()) + *magic;
        constexpr std::string_view timed = "%time ";
        if (line.starts_with(timed)) {
            result.replace(begin, timed.size(), "_;    ");
            state.pass(whole);
            continue;
        }
        result.replace(begin, line.size() - *magic, line.size() - *magic, ' ');
        result[begin] = continuesMagic ? ' ' : '_';
        continuesMagic = line.ends_with('\\');
    }
    return result;
}

std::optional<std::string> unescaped(std::string_view text, Language language)
{
    const bool python = language == Language::Python;
    std::string out;
    for (std::size_t at = 0; at < text.size();) {
        if (text[at++] != '\\' || at == text.size()) {
            out += text[at - 1];
            continue;
        }
        const char escaped = text[at++];
        const std::size_t simple = std::string_view(python ? "\\'\"bfnrtva" : "\\'\"bfnrtv").find(escaped);
        std::size_t digits = escaped == 'x' ? 2 : escaped == 'u' ? 4 : escaped == 'U' && python ? 8 : 0;
        const bool braced = escaped == 'u' && !python && text.substr(at).starts_with('{');
        if (braced) {
            ++at;
            digits = std::min(text.find('}', at), text.size()) - at;
        }
        if (simple != std::string_view::npos) {
            out += "\\'\"\b\f\n\r\t\v\a"[simple];
        } else if (escaped >= '0' && escaped <= '7') {
            const std::string_view octal = text.substr(at - 1, 3);
            std::uint32_t point = 0;
            at += std::from_chars(octal.begin(), octal.end(), point, 8).ptr - octal.begin() - 1;
            appendUtf8(out, point);
        } else if (digits > 0 || (escaped == 'N' && python)) {
            if (digits == 0 || !appendEscapedCodePoint(out, text, at, digits)) {
                return std::nullopt;
            }
            at += braced ? 1 : 0;
        } else if (escaped != '\n') {
            out += python ? "\\" : "";
            out += escaped;
        }
    }
    return out;
}

} // namespace tablewright::code
