// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/code/Parser.h"
#include "jobs/code/Term.h"

#include <unordered_map>

namespace tablewright::code {

/// Turns a grammar's nodes into Terms. A language gives a rule for each type of node that it understands; any other
/// node is Opaque, so that the calls within it are still seen.
class Lowering {
public:
    using Rule = Term (*)(Lowering& lower, SyntaxNode node);
    using Rules = std::unordered_map<std::string_view, Rule>;

    Lowering(const SourceFile& file, const Rules& rules) : m_file(file), m_rules(rules) {}

    const SourceFile& file() const { return m_file; }

    Term operator()(SyntaxNode node)
    {
        if (!node) {
            return {};
        }
        const DepthGuard guard(m_depth, m_file.source(), node.span().begin);
        const auto rule = m_rules.find(node.type());
        return rule != m_rules.end() ? rule->second(*this, node) : all(Term::Kind::Opaque, node);
    }

    /// A term of all the node's children.
    Term all(Term::Kind kind, SyntaxNode node)
    {
        Term term{kind, node ? node.span() : Span{}};
        const std::vector<SyntaxNode> children = node.children();
        term.parts.reserve(children.size());
        for (const SyntaxNode& child : children) {
            term.parts.push_back((*this)(child));
        }
        return term;
    }

    /// A term of the node's fields.
    template <typename... Names>
    Term fields(Term::Kind kind, SyntaxNode node, Names... names)
    {
        return makeTerm(kind, node.span(), (*this)(node.field(names))...);
    }

    /// An If for each pair of a condition and a body, each the else of the one before.
    Term chain(std::vector<std::pair<Term, Term>> arms, Term otherwise, Span span)
    {
        if (m_depth + std::ssize(arms) > maxSyntaxDepth) {
            int beyond = maxSyntaxDepth;
            const DepthGuard refusal(beyond, m_file.source(), span.begin);
        }
        for (auto arm = arms.rbegin(); arm != arms.rend(); ++arm) {
            otherwise =
                makeTerm(Term::Kind::If, span, std::move(arm->first), std::move(arm->second), std::move(otherwise));
        }
        return otherwise;
    }

    Term binary(SyntaxNode node, std::string_view operation)
    {
        Term term = fields(Term::Kind::Binary, node, "left", "right");
        term.text = operation;
        return term;
    }

    // Rules that both languages use.
    template <Term::Kind kind>
    static Term leaf(Lowering&, SyntaxNode node)
    {
        return textTerm(kind, node.span(), node.text());
    }
    template <Term::Kind kind>
    static Term children(Lowering& lower, SyntaxNode node)
    {
        return lower.all(kind, node);
    }
    template <Term::Kind kind>
    static Term wrapper(Lowering& lower, SyntaxNode node)
    {
        return makeTerm(kind, node.span(), lower(node.first()));
    }
    static Term inner(Lowering& lower, SyntaxNode node) { return lower(node.first()); }
    static Term nothing(Lowering&, SyntaxNode) { return {}; }

private:
    const SourceFile& m_file;
    const Rules& m_rules;
    int m_depth = 0;
};

inline Term nameAsText(SyntaxNode node)
{
    return node ? textTerm(Term::Kind::Text, node.span(), node.text()) : Term{Term::Kind::Text};
}

inline Term assignName(Span span, std::string_view name, Term value, std::uint16_t flags = 0)
{
    return flagged(makeTerm(Term::Kind::Assign, span, textTerm(Term::Kind::Name, span, name), std::move(value)), flags);
}

inline Term importedName(Span span, std::string_view module, std::string_view name)
{
    return flagged(makeTerm(Term::Kind::Member, span, textTerm(Term::Kind::Import, span, module),
                            textTerm(Term::Kind::Text, span, name)),
                   Term::Lazy);
}

/// One Text if every piece is, and otherwise a Join.
inline Term joined(Span span, std::vector<Term> pieces)
{
    Term whole{Term::Kind::Text, span};
    for (const Term& piece : pieces) {
        if (piece.kind != Term::Kind::Text) {
            return {Term::Kind::Join, span, std::move(pieces)};
        }
        whole.text += piece.text;
    }
    return whole;
}

/// A loop that may run any number of times.
inline Term repeatedly(Span span, Term condition, Term body)
{
    return makeTerm(Term::Kind::For, span, Term{}, makeTerm(Term::Kind::Opaque, span, std::move(condition)),
                    std::move(body));
}

} // namespace tablewright::code
