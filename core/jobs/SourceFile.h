// SPDX-License-Identifier: MIT
#pragma once

#include "options/SourceText.h"

#include <memory>

namespace tablewright {

constexpr std::size_t maxSourceFileBytes = std::size_t{64} << 20;

enum class Language { Other, Python, TypeScript, JavaScript, Jvm, Shell, Yaml, Xml, Properties };

/// By the file's name. A notebook is Python, though each of its cells has a language of its own.
Language languageOf(std::string_view path);

/// Whether it is one that the evaluator follows.
inline bool isProgram(Language language)
{
    return language == Language::Python || language == Language::TypeScript || language == Language::JavaScript;
}

/// A file that jobs are read from. The text of a notebook is its code cells, one after another. Immutable.
class SourceFile {
public:
    struct Cell {
        int number = 0; ///< From 1, counting cells of every kind.
        Span span;
        Language language = Language::Other;
    };

    /// Throws an Error if the bytes are not text, or not the notebook that the name promises.
    SourceFile(std::string name, std::string bytes, Language language);

    const std::string& name() const { return m_stored.name(); }
    const std::string& bytes() const { return m_bytes; }
    Language language() const { return m_language; }
    const SourceText& source() const { return m_code ? *m_code : m_stored; }
    std::string_view text() const { return source().text(); }
    /// Empty unless it is a notebook.
    const std::vector<Cell>& cells() const { return m_cells; }

    /// The line and column as the file is stored, which is where editors and CI systems look.
    Origin originAt(std::size_t offset) const;
    /// "FILE:LINE", or "FILE:CELL:LINE" in a notebook.
    std::string labelAt(std::size_t offset) const;
    /// The cell around the offset, or else the whole text.
    Cell cellAt(std::size_t offset) const;
    /// The file's bytes with the splices made.
    std::string spliced(std::vector<Splice> splices) const;

private:
    /// One JSON string of a notebook's source.
    struct Piece {
        std::size_t inCode = 0;
        Span stored; ///< Between its quotes.
        bool inList = false;
    };

    void readNotebook();
    const Piece& pieceAt(std::size_t offset) const;
    std::size_t storedOffset(std::size_t offset) const;

    std::string m_bytes;
    Language m_language;
    SourceText m_stored;
    std::unique_ptr<const SourceText> m_code;
    std::vector<Cell> m_cells;
    std::vector<Piece> m_pieces;
};

/// A stretch of a file's text. Whatever holds it keeps the file alive.
struct SourcePlace {
    const SourceFile* file = nullptr;
    Span span;

    explicit operator bool() const { return file != nullptr; }
    std::string_view text() const { return file != nullptr ? file->source().slice(span) : std::string_view(); }
    Origin origin() const { return file != nullptr ? file->originAt(span.begin) : Origin{}; }
    std::string label() const { return file->labelAt(span.begin); }
    bool operator==(const SourcePlace& other) const
    {
        return file == other.file && span.begin == other.span.begin && span.end == other.span.end;
    }
};

} // namespace tablewright
