// SPDX-License-Identifier: MIT
#pragma once

#include "options/SourceText.h"

#include <optional>

namespace tablewright {

/// A line that is neither blank nor a comment, split at its first separator.
struct ShapedLine {
    enum class Shape { Equals, ColonAndSpace, Colon, Space, Section, Word };

    explicit ShapedLine(std::string_view whole);

    std::string_view text;
    bool indented = false;
    bool exported = false;
    bool spaced = false; ///< White space follows the key.
    Shape shape = Shape::Word;
    std::string_view key;
    std::string_view value;
};

/// What the lines of a text look like, from which its form is guessed.
struct LineShapes {
    explicit LineShapes(const SourceText& source);

    std::optional<ShapedLine> first;
    std::size_t lines = 0;
    std::size_t assignments = 0;
    std::size_t variables = 0;    ///< Assignments such as NAME=text, which no Python script would have.
    std::size_t dictionaries = 0; ///< Assignments of a Python dictionary.
    std::size_t tomlValues = 0;
    std::size_t sparkKeys = 0;
    std::size_t connectionStrings = 0;
    bool tomlTexts = false;
    bool spaced = false;
    bool exports = false;
    bool imports = false;
    bool sections = false;
    bool profiles = false;
    bool javaEscapes = false;
    bool otherSeparators = false;
    bool topAssignments = false;
    bool topColons = false;  ///< "key: value" or "key:" at the start of a line.
    bool yamlBlocks = false; ///< "key:" with an indented line below it.
    bool sparkStorage = false;

private:
    void count(const ShapedLine& line);

    bool m_opensBlock = false;
};

} // namespace tablewright
