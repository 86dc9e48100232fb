// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/Job.h"

#include <algorithm>

namespace tablewright::code {

/// Python and TypeScript reduced to the few forms that decide what a map holds, so that one evaluator serves both.
/// Each kind lists its parts.
struct Term {
    enum class Kind : std::uint8_t {
        Undefined, ///< JavaScript's, and any part that is left out.
        Opaque,    ///< Gives an unknown value once its parts have run.
        Text,
        Number,
        Boolean,
        None,
        Join, ///< The pieces of an f-string or a template.
        Name,
        Member,     ///< Object, name as Text.
        Index,      ///< Object, key.
        Call,       ///< Callee, arguments; a keyword argument is a Pair.
        Pair,       ///< Key, value.
        Spread,     ///< Value.
        SpreadKeys, ///< Value.
        Map,        ///< Pairs and SpreadKeys. Also a pattern.
        List,       ///< Items. Also a pattern.
        Binary,     ///< Left, right. The text is Python's operator, or "??".
        Not,        ///< Value.
        If,         ///< Condition, then, else. A statement or an expression.
        Function,   ///< List of patterns, body.
        Default,    ///< Pattern, value.
        Class,      ///< List of bases, body.
        Assign,     ///< Pattern, value.
        Delete,     ///< Targets.
        Global,
        Block,
        For,     ///< Pattern, iterable, body.
        Collect, ///< Empty Map or List, a For that Emits into it.
        Emit,    ///< Item or Pair.
        Try,     ///< Body, List of handlers, finally.
        Return,  ///< Value.
        Raise,
        Break,
        Continue,
        Import, ///< Gives the module that the text names.
        ImportAll,
    };

    enum Flag : std::uint16_t {
        Declares = 1,   ///< An Assign that makes a variable of its block, or a Block that has variables of its own.
        Field = 2,      ///< An annotated Assign, or a parameter that becomes a member.
        Lazy = 4,       ///< A Member of an Import, which is read when it is first used.
        Getter = 8,     ///< A Function that runs when it is named.
        Static = 16,    ///< A Function without a receiver.
        OfClass = 32,   ///< A Function whose receiver is the class.
        Record = 64,    ///< A Class whose fields are its parameters.
        KeysOnly = 128, ///< A For over an object's keys.
        Cells = 256,    ///< A Block whose parts run even after one has raised.
    };

    Kind kind = Kind::Undefined;
    Span span;
    std::vector<Term> parts;
    std::string text;
    std::uint16_t flags = 0;

    bool is(Flag flag) const { return (flags & flag) != 0; }
    const Term& operator[](std::size_t index) const { return parts[index]; }

    /// Whether it or any term within it passes the test.
    template <typename Test>
    bool any(const Test& test) const
    {
        return test(*this) || std::ranges::any_of(parts, [&](const Term& part) { return part.any(test); });
    }
};

template <typename... Parts>
Term makeTerm(Term::Kind kind, Span span, Parts&&... parts)
{
    Term term{kind, span};
    term.parts.reserve(sizeof...(parts));
    (term.parts.push_back(std::forward<Parts>(parts)), ...);
    return term;
}

inline Term textTerm(Term::Kind kind, Span span, std::string_view text)
{
    return {kind, span, {}, std::string(text)};
}

inline Term flagged(Term term, std::uint16_t flags)
{
    term.flags |= flags;
    return term;
}

/// The method that a JavaScript class's field initialisers become.
constexpr std::string_view fieldInitialiser = "<fields>";

struct Program {
    Term body;
    std::vector<SkippedFile> skipped; ///< A notebook's cells that do not parse.
};

// Each throws an Error for a file that does not parse.
Program lowerPython(const SourceFile& file);
Program lowerScript(const SourceFile& file);

/// Only the dictionaries given to storage_options, for a fragment or a Python 2 file. Throws an Error if one does not
/// parse, and gives nothing if other code may change them.
Program lowerDictionaries(const SourceFile& file);

/// Just past the bracket that closes the first one in the text; nothing if none does.
std::optional<std::size_t> endOfBrackets(std::string_view text);
/// The text with IPython's magics, shell lines and help requests blanked out, every other byte in its place.
std::string withoutMagics(std::string_view text);
/// The text between a string literal's quotes, with its escapes decoded. Nothing if one cannot be.
std::optional<std::string> unescaped(std::string_view text, Language language);

} // namespace tablewright::code
