// SPDX-License-Identifier: MIT
// Statements and expressions.
#include "jobs/code/Evaluator.h"

#include "common/Text.h"

namespace tablewright::code {

Evaluator::Evaluator(Repository& repository, const SourceFile& entry, const Document* environment)
    : m_repository(repository), m_entry(entry), m_environment(environment), m_stepLimit(mostStepsFollowed)
{
    m_variables = make(Kind::Map, {});
    m_variables->open = Condition::Always;
    m_defaults = make(Kind::Map, {});
}

Object* Evaluator::evaluate(const Term& term)
{
    m_steps += m_conditions.takeWork();
    if (++m_steps > mostSteps) {
        throw Error("there is more code to follow than the limit of " + counted(mostSteps, "step"));
    }
    const Scoped depth(m_depth, m_depth + 1);
    Object* value = m_path == Condition::Never ? nullptr : dispatch(term);
    return value != nullptr ? value : unknown(placeOf(term));
}

/// Null for what is unknown or has no value.
Object* Evaluator::dispatch(const Term& term)
{
    using enum Term::Kind;
    const SourcePlace place = placeOf(term);
    const auto literal = [&](Kind kind) {
        Object* value = make(kind, place, kind == Kind::None || kind == Kind::Undefined ? "" : term.text);
        value->term = &term;
        return value;
    };
    const auto noteReader = [&term](Object* value) {
        value->severalReaders = value->severalReaders || (value->reader != nullptr && value->reader != &term);
        value->reader = &term;
        return value;
    };
    switch (term.kind) {
    case Undefined:
        return literal(Kind::Undefined);
    case Text:
        return literal(Kind::Text);
    case Number:
        return literal(Kind::Number);
    case Boolean:
        return literal(Kind::Boolean);
    case None:
        return literal(Kind::None);
    case Join: {
        std::vector<Object*> pieces;
        std::ranges::transform(term.parts, std::back_inserter(pieces),
                               [this](const Term& part) { return evaluate(part); });
        return concatenate(pieces, place);
    }
    case Name:
        return noteReader(evaluateName(term));
    case Member:
        if (term.is(Term::Lazy)) {
            Object* imported = make(Kind::Imported, place);
            imported->term = &term[1];
            imported->link = evaluate(term[0]);
            return imported;
        }
        return noteReader(forEach(evaluate(term[0]), [&](Object* owner) { return member(owner, term[1], place); }));
    case Index: {
        Object* owners = evaluate(term[0]);
        Object* keys = evaluate(term[1]);
        return noteReader(forEach(
            owners, [&](Object* owner) { return forEach(keys, [&](Object* key) { return item(owner, key, place); }); },
            place));
    }
    case Call:
        return evaluateCall(term);
    case Map:
    case List:
    case Collect:
        return evaluateCollection(term);
    case Binary:
        return evaluateBinary(term);
    case Not:
        return boolean(Conditions::negation(truthOf(evaluate(term[0]))), place);
    case If:
        return branch(truthOf(evaluate(term[0])), term[1], term[2], place);
    case Function:
        return defineFunction(term);
    case Class:
        return defineClass(term);
    case Assign: {
        const bool onlyAnnotated = term[1].kind == Undefined && inPython();
        Object* value = evaluate(term[1]);
        if (!onlyAnnotated) {
            assign(term[0], value, &term, term.is(Term::Declares));
        }
        return value;
    }
    case Delete:
        remove(term[0]);
        return nullptr;
    case Global:
        m_frame->globals.insert(term.text);
        return nullptr;
    case Block:
        runBlock(term);
        return nullptr;
    case For:
        runLoop(term);
        return nullptr;
    case Emit:
        if (Object* collection = m_frame->collection; term[0].kind == Pair) {
            Object* key = evaluate(term[0][0]);
            store(collection, key, evaluate(term[0][1]), siteOf(term[0][0], term[0][1], term[0].span, true));
        } else {
            Object* value = evaluate(term[0]);
            collection->items.push_back({m_path, value});
        }
        return nullptr;
    case Try:
        runTry(term);
        return nullptr;
    case Return: {
        Object* value = term[0].kind == Undefined && inPython() ? make(Kind::None, place) : evaluate(term[0]);
        m_frame->returns.push_back({std::exchange(m_path, Condition::Never), value});
        ++m_exits;
        return nullptr;
    }
    case Raise:
        ++m_exits;
        ++m_raises;
        m_path = Condition::Never;
        return nullptr;
    case Break:
    case Continue: {
        Condition& left = term.kind == Break ? m_frame->breaks : m_frame->continues;
        left = m_conditions.either(left, std::exchange(m_path, Condition::Never));
        ++m_exits;
        return nullptr;
    }
    case Import:
    case ImportAll: {
        Object* module = make(Kind::Import, place, term.text);
        m_libraries.insert(inPython() ? term.text.substr(0, term.text.find('.')) : term.text);
        if (term.kind == ImportAll) {
            m_frame->scope->items.push_back({Condition::Always, module});
        }
        return module;
    }
    default:
        for (const Term& part : term.parts) {
            evaluate(part);
        }
        return nullptr;
    }
}

Object* Evaluator::evaluateName(const Term& term)
{
    if (Object* value = findVariable(m_frame->scope, term.text)) {
        return value;
    }
    Object* top = m_frame->scope;
    while (top->link != nullptr) {
        top = top->link;
    }
    if (term.text == "__name__") {
        return make(Kind::Text, placeOf(term), inEntry() ? "__main__" : "module");
    }
    if (term.text == "super" && !inPython()) {
        return callBuiltin(guess(top, term.text, placeOf(term)), {}, placeOf(term));
    }
    for (const Alternative& star : top->items) {
        Object* library = force(star.value);
        const JobClient* client = clientImportedAs(library->package);
        if (client != nullptr && (isClientCallName(term.text) || contains(term.text, "Spark"))) {
            return guess(library, term.text, placeOf(term));
        }
    }
    // A built-in, or something that the host supplies.
    return guess(top, term.text, placeOf(term));
}

Object* Evaluator::evaluateBinary(const Term& term)
{
    const SourcePlace place = placeOf(term);
    const std::string& operation = term.text;
    Object* left = force(evaluate(term[0]));
    if (isAmong(operation, {"and", "or", "??"})) {
        const Condition before = m_path;
        const Condition holds = operation == "??" ? Conditions::negation(isNothing(left)) : truthOf(left);
        const Condition settled = m_conditions.both(before, operation == "and" ? Conditions::negation(holds) : holds);
        m_path = m_conditions.without(before, settled);
        Object* right = evaluate(term[1]);
        const Slot results{{settled, left}, {m_path, right}};
        m_path = before;
        return choice(results, place);
    }
    Object* right = force(evaluate(term[1]));
    if (operation == "==" || operation == "in") {
        return boolean(operation == "in" ? membership(left, right) : equality(left, right), place);
    }
    const auto mayBe = [this](Object* value, Kind kind) {
        return std::ranges::any_of(alternatives(value),
                                   [kind](const Alternative& each) { return each.value->is(kind); });
    };
    if ((operation == "|" || operation == "|=") && (mayBe(left, Kind::Map) || mayBe(right, Kind::Map))) {
        return forEach(operation == "|" ? copyOf(left, place) : left, [&](Object* map) {
            merge(map, right);
            return map;
        });
    }
    if (operation == "+" && (mayBe(left, Kind::List) || mayBe(right, Kind::List))) {
        Object* list = make(Kind::List, place);
        callListMethod(list, "extend", {{left}}, place);
        callListMethod(list, "extend", {{right}}, place);
        return list;
    }
    if (operation == "+" && !(mayBe(left, Kind::Number) && !mayBe(right, Kind::Text))) {
        return concatenate({left, right}, place);
    }
    if (Object* pattern = single(left); operation == "%" && pattern->is(Kind::Text)) {
        Passed passed{{right}, false, right->is(Kind::Map) ? right : nullptr};
        if (right->is(Kind::List)) {
            passed.positional.clear();
            std::ranges::transform(right->items, std::back_inserter(passed.positional), &Alternative::value);
        }
        return formatText(pattern->text, true, passed, place);
    }
    return nullptr;
}

Object* Evaluator::evaluateCollection(const Term& term)
{
    const SourcePlace place = placeOf(term);
    if (term.kind == Term::Kind::Collect) {
        Object* scope = make(Kind::Scope, place);
        scope->link = m_frame->scope;
        const Scoped inner(m_frame->scope, scope);
        const Scoped collection(m_frame->collection,
                                make(term[0].kind == Term::Kind::Map ? Kind::Map : Kind::List, place));
        evaluate(term[1]);
        return m_frame->collection;
    }
    Object* result = make(term.kind == Term::Kind::Map ? Kind::Map : Kind::List, place);
    result->term = &term;
    std::map<std::string_view, const OptionSite*> written;
    for (const Term& part : term.parts) {
        if (part.kind == Term::Kind::Pair) {
            Object* key = evaluate(part[0]);
            OptionSite* site = siteOf(part[0], part[1], part.span, true);
            store(result, key, evaluate(part[1]), site);
            const OptionSite* hidden =
                part[0].kind == Term::Kind::Text ? std::exchange(written[part[0].text], site) : nullptr;
            if (hidden != nullptr) {
                m_hiddenLines[site] = m_hiddenLines[hidden];
                m_hiddenLines[site].push_back(hidden->key.origin().line);
            }
        } else if (part.kind == Term::Kind::SpreadKeys) {
            merge(result, force(evaluate(part[0])));
        } else if (part.kind == Term::Kind::Spread) {
            callListMethod(result, "extend", {{evaluate(part[0])}}, place);
        } else {
            result->items.push_back({Condition::Always, evaluate(part)});
        }
    }
    // ("fs.s3a.endpoint", url), as SparkConf.setAll and dict() take it.
    if (result->is(Kind::List) && term.parts.size() == 2 && term[0].kind == Term::Kind::Text) {
        result->site = siteOf(term[0], term[1], term.span, true);
    }
    if (result->is(Kind::List) && inPython()) {
        sightWords(result);
    }
    return result;
}

Object* Evaluator::branch(Condition test, const Term& then, const Term& otherwise, SourcePlace place)
{
    if (m_conditions.both(m_path, test) == Condition::Never) {
        explore(then);
    } else if (m_conditions.implies(m_path, test)) {
        explore(otherwise);
    }
    const Condition before = m_path;
    const std::size_t exits = m_exits;
    Slot results;
    for (const Term* arm : {&then, &otherwise}) {
        m_path = arm == &then ? m_conditions.both(before, test) : m_conditions.without(before, test);
        Object* value = evaluate(*arm);
        results.push_back({m_path, value});
    }
    m_path = m_exits == exits ? before : coverage(results);
    return then.kind == Term::Kind::Block ? nullptr : choice(results, place);
}

/// A call behind a switch that is off is still a job. It is reached under a test that is false ever after.
void Evaluator::explore(const Term& ruledOut)
{
    if (m_muted || m_path == Condition::Never || !inEntry() || m_steps > m_stepLimit ||
        !ruledOut.any(namesClientCall)) {
        return;
    }
    const Condition supposed = m_conditions.fresh();
    {
        Frame frame = *m_frame;
        const Scoped inner(m_frame, &frame);
        const Scoped path(m_path, m_conditions.both(m_path, supposed));
        const Scoped unreachable(m_premise.unreachable, true);
        evaluate(ruledOut);
    }
    m_path = m_conditions.without(m_path, supposed);
    ++m_exits;
}

void Evaluator::runBlock(const Term& term)
{
    const Scoped outer(m_frame->scope, m_frame->scope);
    if (term.is(Term::Declares)) {
        Object* scope = make(Kind::Scope, placeOf(term));
        scope->link = std::exchange(m_frame->scope, scope);
    }
    for (const Term& part : term.parts) {
        const Condition before = m_path;
        const std::size_t returns = m_frame->returns.size();
        const Scoped statement(m_statement, &part);
        if (part.kind == Term::Kind::Map && inEntry()) {
            m_named.push_back({"", placeOf(part), evaluate(part), m_path});
        } else {
            evaluate(part);
        }
        if (m_path == Condition::Never && term.is(Term::Cells)) {
            m_path = before;
        } else if (m_path == Condition::Never) {
            // The rest of a function whose early return is certain.
            if (m_frame->returns.size() > returns && &part != &term.parts.back() && !m_premise.unreachable) {
                const Scoped path(m_path, before);
                const Scoped unreachable(m_premise.unreachable, true);
                std::for_each(&part + 1, term.parts.data() + term.parts.size(),
                              [this](const Term& rest) { explore(rest); });
            }
            return;
        }
    }
}

void Evaluator::runLoop(const Term& term)
{
    Object* iterable = evaluate(term[1]);
    bool complete = true;
    Slot items = itemsOf(iterable, complete);
    const Scoped breaks(m_frame->breaks, Condition::Never);
    const Condition start = m_path;
    const std::size_t departures = m_raises + m_frame->returns.size();
    const auto round = [&](Condition when, Object* value) {
        const Scoped continues(m_frame->continues, Condition::Never);
        const Condition before = m_path;
        const std::size_t exits = m_exits;
        m_path = m_conditions.both(m_path, when);
        assign(term[0], value, nullptr, !inPython() || m_frame->collection != nullptr);
        evaluate(term[2]);
        m_path = m_exits == exits ? before
                                  : m_conditions.either(m_conditions.either(m_path, m_frame->continues),
                                                        m_conditions.without(before, when));
    };
    for (const Alternative& each : items) {
        if (m_steps > m_stepLimit) {
            complete = false;
            break;
        }
        round(each.when, each.value);
    }
    if (!complete) {
        if (m_frame->collection != nullptr) {
            widen(m_frame->collection);
        }
        round(m_conditions.fresh(), unknown(placeOf(term[0])));
    } else if (items.empty()) {
        explore(term[2]);
    }
    m_path = m_raises + m_frame->returns.size() == departures && (!complete || !items.empty())
                 ? start
                 : m_conditions.either(m_path, m_frame->breaks);
}

/// A handler sees all that the body did, which is the most that it can have done.
void Evaluator::runTry(const Term& term)
{
    const Condition before = m_path;
    const std::size_t earlierReturns = m_frame->returns.size();
    const std::size_t exits = m_exits;
    evaluate(term[0]);
    for (const Term& handler : term[1].parts) {
        const Condition fails = m_conditions.fresh();
        for (std::size_t index = earlierReturns; index < m_frame->returns.size(); ++index) {
            m_frame->returns[index].when = m_conditions.without(m_frame->returns[index].when, fails);
        }
        const Condition otherwise = m_conditions.without(m_path, fails);
        m_path = m_conditions.both(before, fails);
        evaluate(handler);
        m_path = m_exits == exits ? before : m_conditions.either(m_path, otherwise);
    }
    evaluate(term[2]);
}

OptionSite* Evaluator::siteOf(const Term& key, const Term& value, Span entry, bool commas)
{
    return &m_sites.emplace_back(
        OptionSite{placeOf(key), value.span, entry, inPython() ? Notation::Python : Notation::Script, commas});
}

/// `statement` is the Assign that says so, if one does.
void Evaluator::assign(const Term& target, Object* value, const Term* statement, bool declares)
{
    using enum Term::Kind;
    if (statement != nullptr && inEntry() && (target.kind == Name || target.kind == Member)) {
        // A keyword argument that was copied with its comma reads as a tuple of one.
        const bool copied = value->is(Kind::List) && value->items.size() == 1 && value->place.text().ends_with(',');
        m_named.push_back({target.kind == Name ? target.text : target[1].text, placeOf(target),
                           copied ? value->items.front().value : value, m_path});
    }
    if (target.kind == Name) {
        Object* scope = declares ? m_frame->scope : m_frame->locals;
        if (!declares && (!inPython() || m_frame->globals.contains(target.text))) {
            Object* holder = inPython() && scope->link != nullptr ? scope->link : m_frame->scope;
            while (holder->link != nullptr && holder->members.find(target.text) == nullptr) {
                holder = holder->link;
            }
            scope = inPython() || holder->members.find(target.text) != nullptr ? holder : scope;
        }
        write(scope, target.text, value);
    } else if (target.kind == Member || target.kind == Index) {
        Object* owners = force(evaluate(target[0]));
        Object* key = evaluate(target[1]);
        OptionSite* site = statement != nullptr ? siteOf(target[1], (*statement)[1], statement->span, false) : nullptr;
        if (owners == m_variables && key->text == "PYSPARK_SUBMIT_ARGS") {
            sightLauncherArguments(value);
        }
        forEach(owners, [&](Object* owner) {
            owner = owner->is(Kind::Module) ? scopeOf(owner->text) : owner;
            if (owner != nullptr && owner->is(Kind::List)) {
                owner->items.clear();
                widen(owner);
            } else if (owner != nullptr && !owner->isNothing()) {
                store(owner, key, value, site);
            }
            return nullptr;
        });
    } else if (target.kind == Default) {
        const Condition missing = truthOf(forEach(value, [&](Object* one) {
            return boolean(one->is(Kind::Undefined)                ? Condition::Always
                           : one->is(Kind::Unknown) && !inPython() ? isNothing(one)
                                                                   : Condition::Never,
                           {});
        }));
        Object* fallback = nullptr;
        {
            const Scoped path(m_path, m_conditions.both(m_path, missing));
            fallback = evaluate(target[1]);
        }
        assign(target[0], choice({{missing, fallback}, {Conditions::negation(missing), value}}), nullptr, declares);
    } else if (target.kind == List || target.kind == Map) {
        unpack(target, force(value), declares);
    }
}

void Evaluator::unpack(const Term& pattern, Object* value, bool declares)
{
    bool inOrder = true;
    Object* rest = pattern.kind == Term::Kind::Map ? copyOf(value, placeOf(pattern)) : nullptr;
    for (std::size_t index = 0; const Term& part : pattern.parts) {
        const SourcePlace place = placeOf(part);
        if (part.kind == Term::Kind::Pair) {
            const bool named = part[0].kind == Term::Kind::Text;
            assign(
                part[1],
                forEach(value, [&](Object* owner) { return named ? member(owner, part[0], place) : unknown(place); }),
                nullptr, declares);
            write(rest, part[0].text, nullptr);
        } else if (part.kind == Term::Kind::SpreadKeys || part.kind == Term::Kind::Spread) {
            inOrder = false;
            assign(part[0], rest != nullptr ? rest : unknown(place), nullptr, declares);
        } else {
            Object* position = inOrder ? make(Kind::Number, place, std::to_string(index++)) : unknown(place);
            assign(part, forEach(value, [&](Object* owner) { return item(owner, position, place); }), nullptr,
                   declares);
        }
    }
}

void Evaluator::remove(const Term& target)
{
    if (target.kind == Term::Kind::List) {
        std::ranges::for_each(target.parts, [this](const Term& part) { remove(part); });
    } else if (target.kind == Term::Kind::Member || target.kind == Term::Kind::Index) {
        Object* owners = evaluate(target[0]);
        Object* key = evaluate(target[1]);
        forEach(owners, [&](Object* owner) { return callMapMethod(owner, "pop", {{key}}, placeOf(target)); });
    }
}

} // namespace tablewright::code
