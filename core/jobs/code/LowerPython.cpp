// SPDX-License-Identifier: MIT
#include "jobs/code/Lowering.h"

#include "common/Text.h"

#include <fmt/core.h>

namespace tablewright::code {
namespace python {
namespace {

using enum Term::Kind;

Term string(Lowering& lower, SyntaxNode node)
{
    const std::vector<SyntaxNode> children = node.children();
    const std::string prefix = toLower(node.first().text());
    std::vector<Term> pieces;
    for (const SyntaxNode& child : children) {
        if (child.type() == "interpolation") {
            Term value = lower(child.field("expression"));
            const bool plain = !child.field("format_specifier") && !child.has("=") &&
                               (!child.field("type_conversion") || child.field("type_conversion").text() == "!s");
            pieces.push_back(plain ? std::move(value) : makeTerm(Opaque, child.span(), std::move(value)));
        } else if (child.type() == "string_content") {
            std::string raw(child.text());
            if (contains(prefix, "f")) {
                raw = replaceAll(replaceAll(raw, "{{", "{"), "}}", "}");
            }
            const auto text = contains(prefix, "r") ? raw : unescaped(raw, Language::Python);
            pieces.push_back(text ? textTerm(Text, child.span(), *text) : Term{Opaque, child.span()});
        }
    }
    return joined(node.span(), std::move(pieces));
}

Term call(Lowering& lower, SyntaxNode node)
{
    const SyntaxNode arguments = node.field("arguments");
    Term term = arguments.type() == "argument_list" ? lower.all(Call, arguments) : makeTerm(Call, {}, lower(arguments));
    term.parts.insert(term.parts.begin(), lower(node.field("function")));
    term.span = node.span();
    return term;
}

Term comparison(Lowering& lower, SyntaxNode node)
{
    Term term = lower.all(Binary, node);
    const bool member = node.has("in") || node.has("not in");
    const bool negated = node.has("!=") || node.has("is not") || node.has("not in");
    if (term.parts.size() != 2 || !(member || negated || node.has("==") || node.has("is"))) {
        term.kind = Opaque;
    }
    term.text = member ? "in" : "==";
    return negated ? makeTerm(Not, node.span(), std::move(term)) : term;
}

Term block(Lowering& lower, SyntaxNode node)
{
    Term term = lower.all(Block, node);
    if (term.parts.empty()) {
        lower.file().source().fail(node.span().begin, "not Python 3: a block is empty");
    }
    return term;
}

Term ifStatement(Lowering& lower, SyntaxNode node)
{
    std::vector<std::pair<Term, Term>> arms;
    arms.emplace_back(lower(node.field("condition")), lower(node.field("consequence")));
    Term otherwise;
    for (const SyntaxNode& child : node.children()) {
        if (child.type() == "elif_clause") {
            arms.emplace_back(lower(child.field("condition")), lower(child.field("consequence")));
        } else if (child.type() == "else_clause") {
            otherwise = lower(child);
        }
    }
    return lower.chain(std::move(arms), std::move(otherwise), node.span());
}

Term matchStatement(Lowering& lower, SyntaxNode node)
{
    constexpr std::string_view subject = "<subject>";
    std::vector<std::pair<Term, Term>> arms;
    for (const SyntaxNode& clause : node.field("body").children()) {
        const SyntaxNode pattern = clause.first();
        Term test{Opaque, clause.span()};
        if (!clause.field("guard") && pattern.text() == "_") {
            test = textTerm(Boolean, clause.span(), "True");
        } else if (!clause.field("guard") && pattern.first().type() == "string") {
            test = makeTerm(Binary, clause.span(), textTerm(Name, clause.span(), subject), lower(pattern.first()));
            test.text = "==";
        }
        arms.emplace_back(std::move(test), lower(clause.field("consequence")));
    }
    return makeTerm(Block, node.span(), assignName(node.span(), subject, lower(node.field("subject"))),
                    lower.chain(std::move(arms), {}, node.span()));
}

Term tryStatement(Lowering& lower, SyntaxNode node)
{
    Term term = makeTerm(Try, node.span(), makeTerm(Block, node.span(), lower(node.field("body"))), Term{List}, Term{});
    for (const SyntaxNode& child : node.children()) {
        if (child.type().starts_with("except")) {
            term.parts[1].parts.push_back(lower(child.children().back()));
        } else if (child.type() == "else_clause") {
            term.parts[0].parts.push_back(lower(child));
        } else if (child.type() == "finally_clause") {
            term.parts[2] = lower(child.first());
        }
    }
    return term;
}

Term comprehension(Lowering& lower, SyntaxNode node)
{
    const std::vector<SyntaxNode> clauses = node.children();
    if (std::ssize(clauses) > 16) {
        return lower.all(Opaque, node);
    }
    Term body = makeTerm(Emit, node.span(), lower(node.field("body")));
    for (auto clause = clauses.rbegin(); clause != clauses.rend(); ++clause) {
        if (clause->type() == "if_clause") {
            body = makeTerm(If, clause->span(), lower(clause->first()), std::move(body), Term{});
        } else if (clause->type() == "for_in_clause") {
            body = makeTerm(For, clause->span(), lower(clause->field("left")), lower(clause->field("right")),
                            std::move(body));
        }
    }
    return makeTerm(Collect, node.span(), Term{node.type() == "dictionary_comprehension" ? Map : List, node.span()},
                    std::move(body));
}

Term function(Lowering& lower, SyntaxNode node)
{
    Term term = makeTerm(Function, node.span(), lower.all(List, node.field("parameters")), lower(node.field("body")));
    std::erase_if(term.parts[0].parts, [](const Term& parameter) { return parameter.kind == Undefined; });
    if (node.type() == "lambda") {
        term.parts[1] = makeTerm(Return, node.span(), std::move(term.parts[1]));
        return term;
    }
    term.text = node.field("name").text();
    return assignName(node.span(), node.field("name").text(), std::move(term));
}

Term classDefinition(Lowering& lower, SyntaxNode node)
{
    Term term = makeTerm(Class, node.span(), lower.all(List, node.field("superclasses")), lower(node.field("body")));
    std::erase_if(term.parts[0].parts, [](const Term& base) { return base.kind == Pair; });
    term.text = node.field("name").text();
    return assignName(node.span(), node.field("name").text(), std::move(term));
}

Term decorated(Lowering& lower, SyntaxNode node)
{
    Term definition = lower(node.field("definition"));
    Term decorators{Opaque, node.span()};
    for (const SyntaxNode& child : node.children()) {
        if (child.type() != "decorator" || definition.kind != Assign) {
            continue;
        }
        if (child.first().type() == "call") {
            decorators.parts.push_back(lower(child.first()));
        }
        std::string_view name = child.text().substr(0, child.text().find_first_of("( #\n"));
        name = name.substr(name.find_last_of("@.") + 1);
        if (name == "setter" || name == "deleter" || name == "overload") {
            return {};
        }
        definition.parts[1].flags |= name.ends_with("property") ? Term::Getter
                                     : name == "staticmethod"   ? Term::Static
                                     : name == "classmethod"    ? Term::OfClass
                                                                : Term::Record;
    }
    return makeTerm(Block, node.span(), std::move(decorators), std::move(definition));
}

Term importStatement(Lowering&, SyntaxNode node)
{
    const SyntaxNode from = node.field("module_name");
    Term statements{Block, node.span()};
    for (const SyntaxNode& child : node.children()) {
        const bool aliased = child.type() == "aliased_import";
        const std::string_view name = aliased ? child.field("name").text() : child.text();
        const std::string_view bound = aliased ? child.field("alias").text() : name.substr(0, name.find('.'));
        if (child.type() == "wildcard_import") {
            statements.parts.push_back(textTerm(ImportAll, child.span(), from.text()));
        } else if (!from) {
            statements.parts.push_back(
                assignName(child.span(), bound, textTerm(Import, child.span(), aliased ? name : bound)));
        } else if (child != from) {
            statements.parts.push_back(assignName(child.span(), bound, importedName(child.span(), from.text(), name)));
        }
    }
    return statements;
}

Term globals(Lowering& lower, SyntaxNode node)
{
    Term statements = lower.all(Block, node);
    for (Term& name : statements.parts) {
        name.kind = Global;
    }
    return statements;
}

Term python2(Lowering& lower, SyntaxNode node)
{
    // "print >>file, text" is also an expression.
    if (node.first().type() != "chevron") {
        lower.file().source().fail(node.span().begin, "not Python 3");
    }
    return {};
}

const Lowering::Rules& rules()
{
    using L = Lowering;
    static const L::Rules table{
        {"module", L::children<Block>},
        {"block", block},
        {"expression_statement", L::children<Block>},
        {"identifier", L::leaf<Name>},
        {"true", L::leaf<Boolean>},
        {"false", L::leaf<Boolean>},
        {"none", L::leaf<None>},
        {"integer", L::leaf<Number>},
        {"float", L::leaf<Number>},
        {"unary_operator",
         [](L& lower, SyntaxNode node) {
             const bool number = node.first().type() == "integer" || node.first().type() == "float";
             return number && !node.has("~") ? L::leaf<Number>(lower, node) : lower.all(Opaque, node);
         }},
        {"string", string},
        {"concatenated_string",
         [](L& lower, SyntaxNode node) { return joined(node.span(), lower.all(Join, node).parts); }},
        {"parenthesized_expression", L::inner},
        {"await", L::inner},
        {"else_clause", L::inner},
        {"as_pattern_target", L::inner},
        {"typed_parameter", L::inner},
        {"type", L::nothing},
        {"keyword_separator", L::nothing},
        {"positional_separator", L::nothing},
        {"future_import_statement", L::nothing},
        {"attribute",
         [](L& lower, SyntaxNode node) {
             return makeTerm(Member, node.span(), lower(node.field("object")), nameAsText(node.field("attribute")));
         }},
        {"subscript", [](L& lower, SyntaxNode node) { return lower.fields(Index, node, "value", "subscript"); }},
        {"call", call},
        {"keyword_argument",
         [](L& lower, SyntaxNode node) {
             return makeTerm(Pair, node.span(), nameAsText(node.field("name")), lower(node.field("value")));
         }},
        {"pair", [](L& lower, SyntaxNode node) { return lower.fields(Pair, node, "key", "value"); }},
        {"list_splat", L::wrapper<Spread>},
        {"list_splat_pattern", L::wrapper<Spread>},
        {"dictionary_splat", L::wrapper<SpreadKeys>},
        {"dictionary_splat_pattern", L::wrapper<SpreadKeys>},
        {"dictionary", L::children<Map>},
        {"list", L::children<List>},
        {"set", L::children<List>},
        {"tuple", L::children<List>},
        {"expression_list", L::children<List>},
        {"pattern_list", L::children<List>},
        {"list_pattern", L::children<List>},
        {"tuple_pattern", L::children<List>},
        {"list_comprehension", comprehension},
        {"set_comprehension", comprehension},
        {"dictionary_comprehension", comprehension},
        {"generator_expression", comprehension},
        {"binary_operator",
         [](L& lower, SyntaxNode node) { return lower.binary(node, node.field("operator").text()); }},
        {"boolean_operator",
         [](L& lower, SyntaxNode node) { return lower.binary(node, node.field("operator").text()); }},
        {"comparison_operator", comparison},
        {"not_operator", L::wrapper<Not>},
        {"conditional_expression",
         [](L& lower, SyntaxNode node) {
             Term term = lower.all(If, node);
             term.parts.resize(3);
             std::swap(term.parts[0], term.parts[1]);
             return term;
         }},
        {"assignment",
         [](L& lower, SyntaxNode node) {
             return flagged(lower.fields(Assign, node, "left", "right"), node.field("type") ? Term::Field : 0);
         }},
        {"augmented_assignment",
         [](L& lower, SyntaxNode node) {
             const std::string_view operation = node.field("operator").text();
             return makeTerm(Assign, node.span(), lower(node.field("left")),
                             lower.binary(node, operation == "+=" ? "+" : operation));
         }},
        {"named_expression", [](L& lower, SyntaxNode node) { return lower.fields(Assign, node, "name", "value"); }},
        {"as_pattern",
         [](L& lower, SyntaxNode node) {
             return makeTerm(Assign, node.span(), lower(node.field("alias")), lower(node.first()));
         }},
        {"default_parameter", [](L& lower, SyntaxNode node) { return lower.fields(Default, node, "name", "value"); }},
        {"typed_default_parameter",
         [](L& lower, SyntaxNode node) { return lower.fields(Default, node, "name", "value"); }},
        {"delete_statement", L::wrapper<Delete>},
        {"global_statement", globals},
        {"nonlocal_statement", globals},
        {"if_statement", ifStatement},
        {"match_statement", matchStatement},
        {"for_statement",
         [](L& lower, SyntaxNode node) {
             return makeTerm(Block, node.span(), lower.fields(For, node, "left", "right", "body"),
                             lower(node.field("alternative")));
         }},
        {"while_statement",
         [](L& lower, SyntaxNode node) {
             return repeatedly(node.span(), lower(node.field("condition")), lower(node.field("body")));
         }},
        {"try_statement", tryStatement},
        {"with_statement", L::children<Block>},
        {"return_statement", L::wrapper<Return>},
        {"raise_statement", L::children<Raise>},
        {"break_statement", L::children<Break>},
        {"continue_statement", L::children<Continue>},
        {"function_definition", function},
        {"lambda", function},
        {"class_definition", classDefinition},
        {"decorated_definition", decorated},
        {"import_statement", importStatement},
        {"import_from_statement", importStatement},
        {"print_statement", python2},
        {"exec_statement", python2},
    };
    return table;
}

Term lowerStretch(const SourceFile& file, Span span)
{
    const std::string text = withoutMagics(file.source().slice(span));
    const ParsedText parsed(Grammar::Python, text, file.source(), span.begin);
    if (const auto error = parsed.root().firstError()) {
        file.source().fail(*error, "not Python 3");
    }
    return Lowering(file, rules())(parsed.root());
}

} // namespace
} // namespace python

Program lowerDictionaries(const SourceFile& file)
{
    constexpr std::string_view name = "storage_options";
    const SourceText& source = file.source();
    const std::string text = toLower(file.text());
    Program program{Term{Term::Kind::Block}};
    for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
        const std::string_view rest = trimmed(std::string_view(text).substr(at + name.size()));
        const std::string_view value = rest.starts_with('=') ? trimmed(rest.substr(1)) : "";
        if (contains(source.slice({source.lineStart(at), at}), "#")) {
            continue;
        }
        if (rest.find_first_of("[.|") == 0) {
            return {};
        }
        const auto size = value.starts_with('{') || value.starts_with("dict(") ? endOfBrackets(value) : std::nullopt;
        if (size && !trimmed(value.substr(*size)).starts_with('|')) {
            const std::size_t end = value.data() - text.data() + *size;
            program.body.parts.push_back(python::lowerStretch(file, {at, end}));
            at = end;
        }
    }
    return program;
}

Program lowerPython(const SourceFile& file)
{
    if (file.cells().empty()) {
        return {python::lowerStretch(file, {0, file.text().size()})};
    }
    Program program{flagged({Term::Kind::Block}, Term::Cells)};
    for (const SourceFile::Cell& cell : file.cells()) {
        try {
            if (cell.language == Language::Python) {
                program.body.parts.push_back(python::lowerStretch(file, cell.span));
            }
        } catch (const Error&) {
            program.skipped.push_back({file.name(), fmt::format("cell {}: not Python 3", cell.number)});
        }
    }
    return program;
}

} // namespace tablewright::code
