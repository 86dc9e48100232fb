// SPDX-License-Identifier: MIT
#include "jobs/code/Lowering.h"

#include "common/Text.h"

#include <utility>

namespace tablewright::code {
namespace script {
namespace {

using enum Term::Kind;

Term piece(Lowering& lower, Span span)
{
    const auto text = unescaped(lower.file().source().slice(span), Language::JavaScript);
    return text ? textTerm(Text, span, *text) : Term{Opaque, span};
}

Term string(Lowering& lower, SyntaxNode node)
{
    std::vector<Term> pieces;
    std::size_t done = node.span().begin + 1;
    for (const SyntaxNode& child : node.children()) {
        if (child.type() == "template_substitution") {
            pieces.push_back(piece(lower, {done, child.span().begin}));
            pieces.push_back(lower(child.first()));
            done = child.span().end;
        }
    }
    pieces.push_back(piece(lower, {done, std::max(done, node.span().end - 1)}));
    return joined(node.span(), std::move(pieces));
}

Term call(Lowering& lower, SyntaxNode node)
{
    const SyntaxNode callee = node.field(node.type() == "new_expression" ? "constructor" : "function");
    Term term = lower.all(Call, node.field("arguments"));
    if ((callee.text() == "require" || callee.type() == "import") && term.parts.size() == 1 && term[0].kind == Text) {
        return textTerm(Import, node.span(), term[0].text);
    }
    term.parts.insert(term.parts.begin(), lower(callee));
    term.span = node.span();
    return term;
}

Term operation(Lowering& lower, SyntaxNode node, std::string_view sign)
{
    if (sign.starts_with("!=")) {
        return makeTerm(Not, node.span(), lower.binary(node, "=="));
    }
    const bool modelled = sign == "+" || sign == "??" || sign == "in";
    return lower.binary(node, sign == "&&"             ? "and"
                              : sign == "||"           ? "or"
                              : sign.starts_with("==") ? "=="
                              : modelled               ? sign
                                                       : "");
}

/// `{ name }` and `{ name = fallback }`, in a literal or a pattern, and any other member as it is.
Term object(Lowering& lower, SyntaxNode node)
{
    Term term{Map, node.span()};
    for (const SyntaxNode& child : node.children()) {
        const std::string_view type = child.type();
        if (type == "spread_element" || type == "rest_pattern") {
            term.parts.push_back(makeTerm(SpreadKeys, child.span(), lower(child.first())));
        } else if (type == "pair" || type == "pair_pattern") {
            term.parts.push_back(lower.fields(Pair, child, "key", "value"));
        } else {
            const SyntaxNode name =
                type.starts_with("shorthand") ? child : child.field(child.field("name") ? "name" : "left");
            term.parts.push_back(makeTerm(Pair, child.span(), nameAsText(name), lower(child)));
        }
    }
    return term;
}

Term block(Lowering& lower, SyntaxNode node)
{
    Term term = flagged(lower.all(Block, node), node.type() == "program" ? 0 : Term::Declares);
    std::stable_partition(term.parts.begin(), term.parts.end(), [&](const Term& statement) {
        return statement.kind == Assign && statement[1].kind == Function && !statement[1].text.empty();
    });
    return term;
}

Term declarations(Lowering& lower, SyntaxNode node)
{
    Term statements{Block, node.span()};
    for (const SyntaxNode& child : node.children()) {
        statements.parts.push_back(flagged(lower.fields(Assign, child, "name", "value"),
                                           node.type() == "lexical_declaration" ? Term::Declares : 0));
        // Other files call such a function by the variable's name.
        if (Term& value = statements.parts.back().parts[1]; value.kind == Function) {
            value.text = statements.parts.back()[0].text;
        }
    }
    return statements;
}

Term parameter(Lowering& lower, SyntaxNode node)
{
    Term term = node.field("value") ? lower.fields(Default, node, "pattern", "value") : lower(node.field("pattern"));
    return flagged(std::move(term), node.has("accessibility_modifier") || node.has("readonly") ? Term::Field : 0);
}

Term function(Lowering& lower, SyntaxNode node)
{
    const SyntaxNode body = node.field("body");
    Term term = makeTerm(Function, node.span(),
                         node.field("parameter") ? lower.fields(List, node, "parameter")
                                                 : lower.all(List, node.field("parameters")),
                         body.type() == "statement_block" ? lower(body) : makeTerm(Return, node.span(), lower(body)));
    term.text = node.field("name").text();
    term.flags = node.type() == "arrow_function" ? Term::Static : node.has("get") ? Term::Getter : 0;
    if (node.type().ends_with("_declaration")) {
        return assignName(node.span(), node.field("name").text(), std::move(term), Term::Declares);
    }
    return term;
}

Term classBody(Lowering& lower, SyntaxNode node)
{
    Term body{Block, node.span()};
    Term fields{Block, node.span()};
    for (const SyntaxNode& member : node.children()) {
        const SyntaxNode name = member.field("name");
        if (member.type() == "method_definition" && !member.has("set")) {
            body.parts.push_back(assignName(member.span(), name.text(), lower(member), Term::Declares));
        } else if (member.field("value") && member.has("static")) {
            body.parts.push_back(assignName(member.span(), name.text(), lower(member.field("value")), Term::Declares));
        } else if (member.field("value")) {
            fields.parts.push_back(
                makeTerm(Assign, member.span(),
                         makeTerm(Member, name.span(), textTerm(Name, name.span(), "this"), nameAsText(name)),
                         lower(member.field("value"))));
        }
    }
    body.parts.push_back(assignName(node.span(), fieldInitialiser,
                                    makeTerm(Function, node.span(), Term{List}, std::move(fields)), Term::Declares));
    return body;
}

Term classDefinition(Lowering& lower, SyntaxNode node)
{
    Term term = makeTerm(Class, node.span(), Term{List}, lower(node.field("body")));
    for (const SyntaxNode& child : node.children()) {
        if (child.type() == "class_heritage" && child.first().type() == "extends_clause") {
            term.parts[0].parts.push_back(lower(child.first().field("value")));
        }
    }
    term.text = node.field("name").text();
    return node.type() == "class" ? term
                                  : assignName(node.span(), node.field("name").text(), std::move(term), Term::Declares);
}

Term enumeration(Lowering& lower, SyntaxNode node)
{
    Term members{Map, node.span()};
    for (const SyntaxNode& child : node.field("body").children()) {
        members.parts.push_back(child.field("value")
                                    ? lower.fields(Pair, child, "name", "value")
                                    : makeTerm(Pair, child.span(), lower(child), Term{Opaque, child.span()}));
    }
    return assignName(node.span(), node.field("name").text(), std::move(members), Term::Declares);
}

/// As a loop that runs once, which a break leaves. A case without statements shares those of the next.
Term switchStatement(Lowering& lower, SyntaxNode node)
{
    constexpr std::string_view subject = "<subject>";
    std::vector<std::pair<Term, Term>> arms;
    Term otherwise;
    Term tests{List, node.span()};
    for (const SyntaxNode& clause : node.field("body").children()) {
        Term body = lower.all(Block, clause);
        if (!clause.field("value")) {
            otherwise = std::move(body);
            continue;
        }
        tests.parts.push_back(std::move(body.parts.front()));
        body.parts.erase(body.parts.begin());
        if (!body.parts.empty()) {
            Term test = makeTerm(Binary, clause.span(), textTerm(Name, clause.span(), subject),
                                 std::exchange(tests, Term{List, node.span()}));
            test.text = "in";
            arms.emplace_back(std::move(test), std::move(body));
        }
    }
    return makeTerm(For, node.span(), textTerm(Name, node.span(), subject), lower.fields(List, node, "value"),
                    lower.chain(std::move(arms), std::move(otherwise), node.span()));
}

Term importStatement(Lowering& lower, SyntaxNode node)
{
    const SyntaxNode clause = node.first();
    const std::string module = lower(node.field("source") ? node.field("source") : clause.field("source")).text;
    Term statements{Block, node.span()};
    const auto bind = [&](SyntaxNode name, Term value) {
        statements.parts.push_back(assignName(name.span(), name.text(), std::move(value), Term::Declares));
    };
    for (const SyntaxNode& child : clause.children()) {
        if (child.type() == "identifier") {
            bind(child, importedName(child.span(), module, "default"));
        } else if (child.type() == "namespace_import" && child.first()) {
            bind(child.first(), textTerm(Import, child.span(), module));
        } else if (child.type() == "named_imports") {
            for (const SyntaxNode& name : child.children()) {
                bind(name.children().back(), importedName(name.span(), module, name.field("name").text()));
            }
        }
    }
    return statements;
}

/// Every name at the top of a module is taken as exported, so only new names need a statement.
Term exportStatement(Lowering& lower, SyntaxNode node)
{
    if (node.field("declaration") || node.field("value")) {
        Term term = lower(node.field(node.field("value") ? "value" : "declaration"));
        return node.has("default") ? assignName(node.span(), "default", std::move(term), Term::Declares) : term;
    }
    const std::string module = lower(node.field("source")).text;
    if (node.first().type() == "namespace_export") {
        return assignName(node.span(), node.first().first().text(), textTerm(Import, node.span(), module),
                          Term::Declares);
    }
    if (node.has("*")) {
        return textTerm(ImportAll, node.span(), module);
    }
    Term statements{Block, node.span()};
    for (const SyntaxNode& child : node.first().children()) {
        if (child.type() == "export_specifier" && (child.field("alias") || !module.empty())) {
            statements.parts.push_back(assignName(child.span(), child.children().back().text(),
                                                  module.empty()
                                                      ? lower(child.field("name"))
                                                      : importedName(child.span(), module, child.field("name").text()),
                                                  Term::Declares));
        }
    }
    return statements;
}

const Lowering::Rules& rules()
{
    using L = Lowering;
    const L::Rule ifElse = [](L& lower, SyntaxNode node) {
        return lower.fields(If, node, "condition", "consequence", "alternative");
    };
    const L::Rule loop = [](L& lower, SyntaxNode node) {
        return makeTerm(
            Block, node.span(), lower(node.field("initializer")),
            repeatedly(node.span(), lower.fields(Opaque, node, "condition", "increment"), lower(node.field("body"))));
    };
    const L::Rule withDefault = [](L& lower, SyntaxNode node) { return lower.fields(Default, node, "left", "right"); };
    static const L::Rules table{
        {"program", block},
        {"statement_block", block},
        {"expression_statement",
         [](L& lower, SyntaxNode node) {
             Term statement = lower.all(Block, node);
             // An entry that is removed takes its semicolon along.
             if (statement.parts.size() == 1 && statement[0].kind == Assign) {
                 statement.parts[0].span = node.span();
             }
             return statement;
         }},
        {"identifier", L::leaf<Name>},
        {"this", L::leaf<Name>},
        {"super", L::leaf<Name>},
        {"shorthand_property_identifier", L::leaf<Name>},
        {"shorthand_property_identifier_pattern", L::leaf<Name>},
        {"property_identifier", L::leaf<Text>},
        {"true", L::leaf<Boolean>},
        {"false", L::leaf<Boolean>},
        {"null", L::leaf<None>},
        {"undefined", L::leaf<Undefined>},
        {"number", L::leaf<Number>},
        {"string", string},
        {"template_string", string},
        {"parenthesized_expression", L::inner},
        {"computed_property_name", L::inner},
        {"await_expression", L::inner},
        {"as_expression", L::inner},
        {"satisfies_expression", L::inner},
        {"non_null_expression", L::inner},
        {"else_clause", L::inner},
        {"type_assertion", [](L& lower, SyntaxNode node) { return lower(node.children().back()); }},
        {"interface_declaration", L::nothing},
        {"type_alias_declaration", L::nothing},
        {"ambient_declaration", L::nothing},
        {"function_signature", L::nothing},
        {"member_expression",
         [](L& lower, SyntaxNode node) {
             return makeTerm(Member, node.span(), lower(node.field("object")), nameAsText(node.field("property")));
         }},
        {"subscript_expression",
         [](L& lower, SyntaxNode node) { return lower.fields(Index, node, "object", "index"); }},
        {"call_expression", call},
        {"new_expression", call},
        {"spread_element", L::wrapper<Spread>},
        {"rest_pattern", L::wrapper<Spread>},
        {"object", object},
        {"object_pattern", object},
        {"array", L::children<List>},
        {"array_pattern", L::children<List>},
        {"assignment_pattern", withDefault},
        {"object_assignment_pattern", withDefault},
        {"binary_expression",
         [](L& lower, SyntaxNode node) { return operation(lower, node, node.field("operator").text()); }},
        {"unary_expression",
         [](L& lower, SyntaxNode node) {
             return makeTerm(node.has("!")        ? Not
                             : node.has("delete") ? Delete
                                                  : Opaque,
                             node.span(), lower(node.first()));
         }},
        {"update_expression",
         [](L& lower, SyntaxNode node) {
             return makeTerm(Assign, node.span(), lower(node.first()), Term{Opaque, node.span()});
         }},
        {"ternary_expression", ifElse},
        {"assignment_expression",
         [](L& lower, SyntaxNode node) { return lower.fields(Assign, node, "left", "right"); }},
        {"augmented_assignment_expression",
         [](L& lower, SyntaxNode node) {
             const std::string_view sign = node.field("operator").text();
             return makeTerm(Assign, node.span(), lower(node.field("left")),
                             operation(lower, node, sign.substr(0, sign.size() - 1)));
         }},
        {"lexical_declaration", declarations},
        {"variable_declaration", declarations},
        {"required_parameter", parameter},
        {"optional_parameter", parameter},
        {"function_declaration", function},
        {"generator_function_declaration", function},
        {"function_expression", function},
        {"generator_function", function},
        {"arrow_function", function},
        {"method_definition", function},
        {"class", classDefinition},
        {"class_declaration", classDefinition},
        {"abstract_class_declaration", classDefinition},
        {"class_body", classBody},
        {"enum_declaration", enumeration},
        {"if_statement", ifElse},
        {"switch_statement", switchStatement},
        {"for_in_statement",
         [](L& lower, SyntaxNode node) {
             return flagged(lower.fields(For, node, "left", "right", "body"), node.has("in") ? Term::KeysOnly : 0);
         }},
        {"for_statement", loop},
        {"while_statement", loop},
        {"do_statement", loop},
        {"try_statement",
         [](L& lower, SyntaxNode node) {
             const SyntaxNode handler = node.field("handler");
             return makeTerm(Try, node.span(), lower(node.field("body")),
                             handler ? lower.fields(List, handler, "body") : Term{List},
                             lower(node.field("finalizer").field("body")));
         }},
        {"return_statement", L::wrapper<Return>},
        {"throw_statement", L::children<Raise>},
        {"break_statement", L::children<Break>},
        {"continue_statement", L::children<Continue>},
        {"import_statement", importStatement},
        {"export_statement", exportStatement},
    };
    return table;
}

/// The grammar lacks most uses of the type import("module").Name, so its first part is blanked out. It is never a
/// value, since a promise has no member with a capital.
std::string withoutImportTypes(std::string_view original)
{
    constexpr std::string_view start = "import(";
    constexpr std::size_t longest = 200;
    std::string text(original);
    for (std::size_t at = text.find(start); at != std::string::npos; at = text.find(start, at + 1)) {
        const std::string_view rest = original.substr(at, longest);
        const std::size_t end = std::min(rest.find_first_of(")\n"), rest.size());
        const std::string_view after = rest.substr(end);
        const bool inText = at > 0 && contains("\"'`", original.substr(at - 1, 1));
        if (!inText && after.starts_with(").") && after.size() > 2 && after[2] >= 'A' && after[2] <= 'Z') {
            text.replace(at, end + 2, end + 2, ' ');
        }
    }
    return text;
}

} // namespace
} // namespace script

Program lowerScript(const SourceFile& file)
{
    // The grammar with JSX reads plain JavaScript too, and only TypeScript's <T>value needs the other.
    const bool typeScript = file.language() == Language::TypeScript;
    const std::string text = script::withoutImportTypes(file.text());
    const ParsedText parsed(typeScript ? Grammar::TypeScript : Grammar::Tsx, text, file.source());
    if (const auto error = parsed.root().firstError()) {
        file.source().fail(*error, typeScript || file.name().ends_with(".tsx") ? "not TypeScript" : "not JavaScript");
    }
    return {Lowering(file, script::rules())(parsed.root())};
}

} // namespace tablewright::code
