// SPDX-License-Identifier: MIT
// The repository's own functions and classes.
#include "jobs/code/Evaluator.h"

#include "common/Text.h"

namespace tablewright::code {
namespace {

bool definesField(const Term& statement)
{
    return statement.kind == Term::Kind::Block && statement.parts.size() == 1 &&
           statement[0].kind == Term::Kind::Assign && statement[0].is(Term::Field) &&
           statement[0][0].kind == Term::Kind::Name;
}

/// Whether a library's class stands among its bases, and, with `suffix`, one whose name ends so.
bool hasLibraryBase(const Object* type, std::string_view suffix = {})
{
    return std::ranges::any_of(type->items, [suffix](const Alternative& base) {
        const std::string_view name = base.value->name;
        return base.value->is(Object::Kind::Unknown) && name.ends_with(suffix) &&
               !isAmong(name, {"object", "ABC", "Protocol", "T"});
    });
}

/// Most calls that take a map by keyword only read it, as to_parquet(storage_options=…) does.
bool promisesToFill(std::string_view name)
{
    const std::size_t start = std::min(name.find_first_not_of('_'), name.size());
    return isAmong(name.substr(start, name.find('_', start) - start),
                   {"update", "fill", "populate", "add", "set", "apply", "inject", "extend", "merge", "configure"});
}

bool holdsKeys(const Object* value)
{
    return !value->members.entries().empty() ||
           (value->is(Object::Kind::Choice) && std::ranges::any_of(value->items, holdsKeys, &Alternative::value));
}

bool passesKeys(const Passed& passed)
{
    const auto namesKeys = [](const Members::Entry& keyword) {
        return std::ranges::any_of(keyword.second, holdsKeys, &Alternative::value);
    };
    return std::ranges::any_of(passed.positional, holdsKeys) ||
           (passed.keywords != nullptr && std::ranges::any_of(passed.keywords->members.entries(), namesKeys));
}

/// Whether a job that is made from the value may be known any better than one from something unknown.
bool tellsAnything(const Object* value, int depth = 0)
{
    using enum Object::Kind;
    if (value->is(Choice) || value->is(List)) {
        constexpr int mostListsDeep = 4;
        return depth == mostListsDeep || std::ranges::any_of(value->items, [depth](const Alternative& each) {
                   return tellsAnything(each.value, depth + 1);
               });
    }
    if (value->is(Unknown)) {
        return contains(value->text, "://") || holdsKeys(value) || clientImportedAs(value->package) != nullptr;
    }
    return !value->isNothing() && !value->is(Boolean) && !value->is(Number);
}

} // namespace

/// A client's call is worth the few steps that its map takes, even when other code has used up the rest.
std::size_t Evaluator::limitWithReserve() const
{
    return m_steps < mostSteps / 2 ? std::max(m_stepLimit, m_steps + stepsInReserve) : m_stepLimit;
}

Passed Evaluator::evaluateArguments(const Term& call)
{
    const Scoped limit(m_stepLimit, namesClientCall(call[0]) ? limitWithReserve() : m_stepLimit);
    Passed passed{.call = &call};
    for (auto part = call.parts.begin() + 1; part != call.parts.end(); ++part) {
        if (part->kind == Term::Kind::Pair || part->kind == Term::Kind::SpreadKeys) {
            passed.keywords = passed.keywords != nullptr ? passed.keywords : make(Kind::Map, placeOf(call));
        }
        if (part->kind == Term::Kind::Pair) {
            Object* value = evaluate((*part)[1]);
            write(passed.keywords, (*part)[0].text, value, siteOf((*part)[0], (*part)[1], part->span, true));
            const Term& given = (*part)[1];
            const bool writtenOut =
                given.kind == Term::Kind::Map || (given.kind == Term::Kind::Call && given[0].text == "dict");
            if (inEntry() && (*part)[0].text == "storage_options" && writtenOut) {
                m_named.push_back({(*part)[0].text, placeOf(*part), value, m_path});
            }
        } else if (part->kind == Term::Kind::SpreadKeys) {
            merge(passed.keywords, evaluate((*part)[0]));
        } else if (part->kind == Term::Kind::Spread) {
            bool complete = true;
            for (const Alternative& each : itemsOf(evaluate((*part)[0]), complete)) {
                passed.morePositional = passed.morePositional || each.when != m_path;
                if (!passed.morePositional) {
                    passed.positional.push_back(each.value);
                }
            }
            passed.morePositional = passed.morePositional || !complete;
        } else if (Object* value = force(evaluate(*part)); !passed.morePositional) {
            passed.positional.push_back(value);
        }
    }
    return passed;
}

Passed Evaluator::unknownArguments(SourcePlace place)
{
    Passed passed{.morePositional = true, .keywords = make(Kind::Map, place)};
    passed.keywords->open = Condition::Always;
    return passed;
}

/// Undefined where it is not passed.
Object* Evaluator::argument(const Passed& passed, std::optional<std::size_t> position, std::string_view keyword)
{
    if (position && *position < passed.positional.size()) {
        return passed.positional[*position];
    }
    const SourcePlace place = passed.call != nullptr ? placeOf(*passed.call) : SourcePlace{};
    Object* missing = make(position && passed.morePositional ? Kind::Unknown : Kind::Undefined, place);
    return passed.keywords != nullptr && !keyword.empty() ? lookUp(passed.keywords, keyword, missing, place) : missing;
}

Object* Evaluator::evaluateCall(const Term& term)
{
    const SourcePlace place = placeOf(term);
    const Term& callee = term[0];
    if (callee.kind != Term::Kind::Member) {
        Object* functions = evaluate(callee);
        const Passed passed = evaluateArguments(term);
        return forEach(
            functions, [&](Object* function) { return call(function, passed, place); }, place);
    }
    Object* owners = force(evaluate(callee[0]));
    const Passed passed = evaluateArguments(term);
    const std::string& name = callee[1].text;
    const auto callMethod = [&](Object* owner) {
        Object* result = nullptr;
        if (owner->is(Kind::Spark)) {
            result = callSparkMethod(owner, name, passed, place);
        } else if (name == "then" && !inPython() && !passed.positional.empty()) {
            result = forEach(passed.positional[0], [&](Object* then) { return call(then, {{owner}}, place); });
        } else if (owner->isScalar() || (owner->is(Kind::Unknown) && !owner->text.empty())) {
            result = callTextMethod(owner, name, passed, place);
        } else if (owner->is(Kind::List)) {
            result = callListMethod(owner, name, passed, place);
        } else if (inPython() &&
                   (owner->is(Kind::Map) || (owner->members.find(name) == nullptr &&
                                             (owner->is(Kind::Instance) ? memberOfClass(owner->link, name) == nullptr
                                                                        : owner->is(Kind::Unknown))))) {
            result = callMapMethod(owner, name, passed, place);
        }
        return result != nullptr ? result : forEach(member(owner, callee[1], placeOf(callee)), [&](Object* method) {
            return call(method, passed, place);
        });
    };
    return forEach(owners, callMethod, place);
}

Object* Evaluator::call(Object* callee, const Passed& passed, SourcePlace place)
{
    const Scoped depth(m_depth, m_depth + 2);
    if (m_depth > 2 * maxCallNesting) {
        return unknown(place);
    }
    switch (callee->kind) {
    case Kind::Function:
        return invoke(callee, passed, place);
    case Kind::Class:
        return construct(callee, passed, place);
    case Kind::Super: {
        Object* constructor = memberOfClass(callee->link, "constructor", 1);
        return constructor != nullptr ? call(single(bind(constructor, callee->receiver, place)), passed, place)
                                      : unknown(place);
    }
    case Kind::Partial: {
        Passed all{{}, passed.morePositional, copyOf(callee->receiver, place), passed.call};
        std::ranges::transform(callee->items, std::back_inserter(all.positional), &Alternative::value);
        all.positional.insert(all.positional.end(), passed.positional.begin(), passed.positional.end());
        if (passed.keywords != nullptr) {
            merge(all.keywords, passed.keywords);
        }
        return forEach(callee->link, [&](Object* function) { return call(function, all, place); });
    }
    case Kind::Unknown:
        for (const auto attempt : {&Evaluator::callClient, &Evaluator::callSpark, &Evaluator::callBuiltin}) {
            if (Object* result = (this->*attempt)(callee, passed, place)) {
                return result;
            }
        }
        return callUnknown(callee, passed, place);
    default:
        return unknown(place);
    }
}

Object* Evaluator::callUnknown(Object* callee, const Passed& passed, SourcePlace place)
{
    // A map that is the whole business of a call whose result is dropped is probably filled in by it.
    const bool fills = passed.call != nullptr && passed.call == m_statement &&
                       !isAmong(callee->name, {"print", "pprint", "display", "log", "debug", "info", "warn", "warning",
                                               "error", "exception", "dump", "write", "append", "push"});
    std::vector<Object*> filled = fills ? passed.positional : std::vector<Object*>();
    if (fills && passed.keywords != nullptr && promisesToFill(callee->name)) {
        for (const auto& [name, slot] : passed.keywords->members.entries()) {
            std::ranges::transform(slot, std::back_inserter(filled), &Alternative::value);
        }
    }
    for (Object* each : filled) {
        for (const Alternative& one : alternatives(each)) {
            if (one.value->is(Kind::Map) || one.value->is(Kind::Spark)) {
                widen(one.value);
            }
        }
    }
    const auto share = [](const Object* map) {
        for (const auto& [name, slot] : map->members.entries()) {
            for (const Alternative& each : slot) {
                if (each.site != nullptr) {
                    each.site->alsoRead = true;
                }
            }
        }
    };
    if (passed.keywords != nullptr && callee->is(Kind::Unknown)) {
        share(passed.keywords);
        for (const Alternative& one : alternatives(argument(passed, {}, "storage_options"))) {
            share(one.value);
        }
    }
    Object* result = unknown(place);
    result->link = callee;
    result->package = callee->package;
    return result;
}

/// Most of a program has nothing to do with storage, and would use up the steps that the rest needs. Which part that
/// is shows only by going through it: it reaches no client, changes nothing that was there, and returns nothing known.
Object* Evaluator::invoke(Object* function, const Passed& passed, SourcePlace place)
{
    const std::pair attempt(function->term, passesKeys(passed));
    if (m_steps > m_stepLimit || m_depth > maxCallNesting || m_stack.size() >= mostCallsDeep ||
        std::ranges::count(m_stack, function->term) > 0 || (passed.call != nullptr && m_fruitless.contains(attempt))) {
        return callUnknown(function, passed, place);
    }
    const std::size_t firstStep = m_steps;
    const std::size_t firstObject = m_objects.size();
    const std::size_t changedBefore = std::exchange(m_oldestChanged, firstObject);
    Object* result = runFunction(function, passed, place);
    const bool hadItsChance = m_steps <= m_stepLimit || m_steps - firstStep > mostStepsPerCall / 2;
    if (m_steps - firstStep > mostStepsInVain && hadItsChance && m_oldestChanged == firstObject &&
        !tellsAnything(result)) {
        m_fruitless.insert(attempt);
    }
    m_oldestChanged = std::min(m_oldestChanged, changedBefore);
    return result;
}

Object* Evaluator::runFunction(Object* function, const Passed& passed, SourcePlace place)
{
    const Term& term = *function->term;
    if (passed.call != nullptr && !m_muted && !m_premise.unreachable) {
        m_called.try_emplace(&term, function);
    }
    // A costly call must leave enough for those after it.
    const Scoped limit(m_stepLimit,
                       m_stack.size() <= 1 ? std::min(mostStepsFollowed, m_steps + mostStepsPerCall) : m_stepLimit);
    if (m_stack.empty() && !m_muted && term[1].any(namesClientCall)) {
        m_stepLimit = limitWithReserve();
    }
    const Condition before = m_path;
    const std::size_t exits = m_exits;
    const std::size_t raises = m_raises;
    Object* scope = make(Kind::Scope, function->place);
    scope->link = function->link;
    Frame frame{scope, scope, function};
    const Scoped inner(m_frame, &frame);
    m_stack.push_back(&term);
    bindParameters(function, passed);
    evaluate(term[1]);
    m_stack.pop_back();

    // A function that never returns a value is a procedure, a generator, or stands in for one that overrides it.
    const bool hasResult = !frame.returns.empty();
    frame.returns.push_back({m_path, make(inPython() ? Kind::None : Kind::Undefined, place)});
    // That a call did not raise matters only to the keys which it set after checking, and is costly to remember.
    const auto givesKeys = [](const Alternative& each) {
        return !each.value->members.entries().empty() || !each.value->items.empty();
    };
    const bool remembers = m_raises != raises && (term.text == "__init__" || term.text == "constructor" ||
                                                  std::ranges::any_of(frame.returns, givesKeys));
    const Condition returned = remembers ? coverage(frame.returns) : Condition::Never;
    m_path = returned == Condition::Never ? before : returned;
    m_exits = exits + (m_path != before ? 1 : 0);
    m_raises = raises + (m_path != before ? 1 : 0);
    return hasResult ? choice(frame.returns, place) : unknown(place);
}

void Evaluator::bindParameters(Object* function, Passed passed)
{
    passed.call = nullptr;
    if (function->receiver != nullptr && inPython()) {
        passed.positional.insert(passed.positional.begin(), function->receiver);
    } else if (function->receiver != nullptr) {
        write(m_frame->scope, "this", function->receiver);
    }
    Object* rest =
        passed.keywords != nullptr ? copyOf(passed.keywords, function->place) : make(Kind::Map, function->place);
    std::optional<std::size_t> position = 0;
    for (const Term& parameter : (*function->term)[0].parts) {
        const Term& pattern = parameter.kind == Term::Kind::Default ? parameter[0] : parameter;
        if (parameter.kind == Term::Kind::SpreadKeys) {
            assign(parameter[0], rest, nullptr, true);
        } else if (parameter.kind == Term::Kind::Spread) {
            Object* list = make(Kind::List, placeOf(parameter));
            list->open = passed.morePositional ? Condition::Always : Condition::Never;
            for (std::size_t index = position.value_or(SIZE_MAX); index < passed.positional.size(); ++index) {
                list->items.push_back({Condition::Always, passed.positional[index]});
            }
            assign(parameter[0], list, nullptr, true);
            position.reset();
        } else {
            Object* value = argument(passed, position, pattern.text);
            if ((value->is(Kind::Undefined) && inPython() && &pattern == &parameter) ||
                (value->is(Kind::Unknown) && !value->place)) {
                value = unknown(placeOf(pattern));
            }
            assign(parameter, value, nullptr, true);
            write(rest, pattern.text, nullptr);
            position = position ? std::optional(*position + 1) : std::nullopt;
            if (parameter.is(Term::Field) && function->receiver != nullptr && pattern.kind == Term::Kind::Name) {
                write(function->receiver, pattern.text, evaluate(pattern));
            }
        }
    }
}

Object* Evaluator::defineFunction(const Term& term)
{
    Object* function = make(Kind::Function, placeOf(term));
    function->term = &term;
    // A method does not see its class's names.
    const bool isMethod = m_frame->scope->is(Kind::Class);
    function->link = isMethod ? m_frame->scope->link : m_frame->scope;
    function->owner = isMethod ? m_frame->scope : m_frame->function != nullptr ? m_frame->function->owner : nullptr;
    if (!isMethod && inEntry() && !m_muted) {
        m_pending.push_back({function, m_premise, m_path});
    }
    return function;
}

Object* Evaluator::defineClass(const Term& term)
{
    Object* type = make(Kind::Class, placeOf(term));
    type->term = &term;
    type->link = m_frame->scope;
    for (const Term& base : term[0].parts) {
        type->items.push_back({Condition::Always, single(evaluate(base.kind == Term::Kind::Index ? base[0] : base))});
    }
    {
        Frame frame{type, type};
        const Scoped inner(m_frame, &frame);
        evaluate(term[1]);
    }
    if (inEntry() && !m_muted) {
        m_pending.push_back({type, m_premise, m_path});
    }
    return type;
}

/// The class and its bases, as far as they are the repository's own, nearest first.
std::vector<Object*> Evaluator::lineageOf(Object* type)
{
    std::vector<Object*> lineage{type};
    for (std::size_t index = 0; index < lineage.size() && index < mostAlternatives; ++index) {
        for (const Alternative& base : lineage[index]->items) {
            if (base.value->is(Kind::Class) && std::ranges::count(lineage, base.value) == 0) {
                lineage.push_back(base.value);
            }
        }
    }
    return lineage;
}

/// Without a call in `passed`, the instance is one that we suppose.
Object* Evaluator::construct(Object* type, const Passed& passed, SourcePlace place)
{
    Object* instance = make(Kind::Instance, place);
    instance->link = type;
    instance->assumed = passed.call == nullptr;
    const std::vector<Object*> lineage = lineageOf(type);
    if (!m_muted && !m_premise.unreachable) {
        std::for_each(lineage.begin() + (instance->assumed ? 1 : 0), lineage.end(),
                      [this](const Object* each) { m_called.try_emplace(each->term, each); });
    }
    const auto run = [&](Object* method, const Passed& arguments) {
        if (method != nullptr) {
            call(single(bind(method, instance, place)), arguments, place);
        }
    };
    const bool python = type->place.file->language() == Language::Python;
    Object* constructor = memberOfClass(type, python ? "__init__" : "constructor");
    if (python) {
        fillFields(instance, constructor != nullptr ? unknownArguments(place) : passed);
    }
    for (auto each = lineage.rbegin(); !python && each != lineage.rend(); ++each) {
        run(memberOfClass(*each, fieldInitialiser), {});
    }
    run(constructor, passed);
    for (const char* name : {"__post_init__", "model_post_init"}) {
        run(memberOfClass(type, name), {});
    }
    if (!m_muted && !instance->assumed) {
        m_pending.push_back({instance, m_premise, m_path});
    }
    return instance;
}

/// The annotated names of a data class, a pydantic model and their like are its parameters.
void Evaluator::fillFields(Object* instance, const Passed& passed)
{
    const std::vector<Object*> lineage = lineageOf(instance->link);
    if (std::ranges::none_of(lineage,
                             [](const Object* type) { return type->term->is(Term::Record) || hasLibraryBase(type); })) {
        return;
    }
    // Any field of pydantic's settings can come from a variable.
    const bool fromEnvironment =
        std::ranges::any_of(lineage, [](const Object* type) { return hasLibraryBase(type, "Settings"); });
    std::map<std::string_view, std::size_t> positions;
    for (auto type = lineage.rbegin(); type != lineage.rend(); ++type) {
        for (const Term& statement : (*(*type)->term)[1].parts) {
            if (!definesField(statement)) {
                continue;
            }
            const std::string& name = statement[0][0].text;
            const SourcePlace place{(*type)->place.file, statement[0][0].span};
            const std::size_t position = positions.try_emplace(name, positions.size()).first->second;
            Object* value = forEach(argument(passed, position, name), [&](Object* given) {
                if (!given->is(Kind::Undefined)) {
                    return given->is(Kind::Unknown) && passed.morePositional ? unknown(place) : given;
                }
                Object* fallback = fromEnvironment ? nullptr : memberOfClass(instance->link, name);
                return fallback != nullptr ? fallback : unknown(place);
            });
            write(instance, name, value, &m_sites.emplace_back(OptionSite{place}));
        }
    }
}

} // namespace tablewright::code
