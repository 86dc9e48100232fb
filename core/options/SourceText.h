// SPDX-License-Identifier: MIT
#pragma once

#include "common/Error.h"

#include <string>
#include <string_view>
#include <vector>

namespace tablewright {

/// Offsets into a SourceText's text; the end is exclusive.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    bool empty() const { return begin == end; }
};

/// Puts `text` in the place of `span`.
struct Splice {
    Span span;
    std::string text;
};

/// A file as UTF-8 with "\n" for every line end, and the way back to its own encoding and line ends.
class SourceText {
public:
    /// Reads UTF-8, UTF-16 in either byte order, and Windows-1252. Throws an Error for anything else.
    SourceText(std::string name, std::string_view bytes);

    const std::string& name() const { return m_name; }
    std::string_view text() const { return m_text; }
    std::string_view slice(Span span) const { return text().substr(span.begin, span.end - span.begin); }
    /// The character there, or NUL beyond the end.
    char at(std::size_t offset) const { return offset < m_text.size() ? m_text[offset] : '\0'; }

    int lineAt(std::size_t offset) const;
    std::size_t lineStart(std::size_t offset) const { return m_lineStarts[lineAt(offset) - 1]; }
    /// Where the line's "\n" is, or the end of the text.
    std::size_t lineEnd(std::size_t offset) const { return std::min(m_text.find('\n', offset), m_text.size()); }
    std::size_t startOfLine(std::size_t line) const { return m_lineStarts[std::min(line, m_lineStarts.size()) - 1]; }
    /// Where a splice adds a line after the last.
    std::size_t afterLastLine() const { return m_text.size() + (m_text.empty() || m_text.back() == '\n' ? 0 : 1); }
    /// The first offset from there on that holds no space or tab.
    std::size_t skipBlanks(std::size_t offset) const;
    /// Where the blanks that end at the offset begin.
    std::size_t skipBlanksBack(std::size_t offset) const;

    /// Throws an Error for the line, which also points out any character on it that only looks like ASCII.
    [[noreturn]] void fail(std::size_t offset, const std::string& cause) const;

    /// The file's bytes with the splices made. To them, the text always ends with a line end, which is dropped again
    /// if the file had none. Throws an Error if the file's encoding cannot hold the new text.
    std::string spliced(std::vector<Splice> splices) const;

private:
    std::string decode(std::string_view bytes);
    std::string encode(std::string text) const;
    std::string_view unwrap(std::string_view text);
    void splitLines(std::string_view text);

    std::string m_name;
    std::string m_encoding;
    std::string m_prefix; ///< A byte order mark, and the fence of a block that was copied from Markdown.
    std::string m_suffix;
    std::string m_text;
    std::vector<std::size_t> m_lineStarts;
    std::vector<std::string_view> m_lineEnds; ///< As the file has them.
};

/// Turns counts of characters, in which the YAML and TOML libraries give positions, into offsets.
class CharacterIndex {
public:
    explicit CharacterIndex(std::string_view text);

    std::size_t advance(std::size_t offset, std::size_t characters) const;

private:
    std::size_t m_size;
    std::vector<std::size_t> m_tailOffsets;    ///< Of each byte that is not a character's first.
    std::vector<std::size_t> m_charactersUpTo; ///< How many characters start before each of those.
};

} // namespace tablewright
