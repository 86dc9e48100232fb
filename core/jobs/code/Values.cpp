// SPDX-License-Identifier: MIT
// What can be done with values, whichever language asks for it.
#include "jobs/code/Evaluator.h"

#include "common/Text.h"

namespace tablewright::code {

Object* Evaluator::make(Kind kind, SourcePlace place, std::string text)
{
    ++m_steps;
    Object& object = m_objects.emplace_back();
    object.kind = kind;
    object.number = static_cast<std::uint32_t>(m_objects.size() - 1);
    object.place = place;
    object.text = std::move(text);
    object.born = m_path;
    return &object;
}

Object* Evaluator::boolean(Condition truth, SourcePlace place)
{
    return choice({{truth, make(Kind::Boolean, place, inPython() ? "True" : "true")},
                   {Conditions::negation(truth), make(Kind::Boolean, place, inPython() ? "False" : "false")}},
                  place);
}

Object* Evaluator::guess(Object* of, std::string_view name, SourcePlace place)
{
    auto found = of->guesses.find(name);
    if (found == of->guesses.end()) {
        found = of->guesses.emplace(name, unknown(place)).first;
        Object& answer = *found->second;
        answer.born = of->born;
        answer.link = of;
        answer.name = found->first;
        answer.package = of->package;
    }
    return found->second;
}

/// Those that can hold here, each with the whole condition under which it does.
Slot Evaluator::alternatives(Object* value)
{
    if (!value->is(Kind::Choice)) {
        return {{m_path, value}};
    }
    Slot live;
    for (const Alternative& each : value->items) {
        if (const Condition when = m_conditions.both(each.when, m_path); when != Condition::Never) {
            live.push_back({when, each.value});
        }
    }
    return live.empty() ? Slot{{m_path, unknown(value->place)}} : live;
}

/// One value that stands for the slot's, as far as they can hold here.
Object* Evaluator::choice(const Slot& slot, SourcePlace place)
{
    Slot flat;
    Object* only = nullptr;
    const auto add = [&](Condition when, Object* value) {
        const auto same = std::ranges::find(flat, value, &Alternative::value);
        if (same != flat.end()) {
            same->when = m_conditions.either(same->when, when);
        } else if (when != Condition::Never) {
            flat.push_back({when, value});
        }
    };
    int live = 0;
    for (const Alternative& each : slot) {
        const Condition when = m_conditions.both(each.when, m_path);
        if (when == Condition::Never) {
            continue;
        }
        ++live;
        only = force(each.value);
        if (!only->is(Kind::Choice)) {
            add(when, only);
            continue;
        }
        for (const Alternative& inner : only->items) {
            add(m_conditions.both(when, inner.when), inner.value);
        }
    }
    if (flat.empty() || flat.size() > mostAlternatives) {
        return unknown(place || flat.empty() ? place : flat.back().value->place);
    }
    if (flat.size() == 1 || live == 1) {
        return flat.size() == 1 ? flat.front().value : only;
    }
    Object* result = make(Kind::Choice, place);
    result->items = std::move(flat);
    return result;
}

/// The value if there is only one that it can be, and otherwise something unknown.
Object* Evaluator::single(Object* value)
{
    const Slot all = alternatives(value);
    Object* first = all.front().value;
    std::string pattern = first->text;
    bool same = true;
    for (const Alternative& each : all) {
        same = same && (each.value == first ||
                        (first->isScalar() && each.value->is(first->kind) && each.value->text == first->text));
        pattern = commonPattern(pattern, each.value->text);
    }
    return same ? first : make(Kind::Unknown, value->place ? value->place : first->place, pattern);
}

Object* Evaluator::forEach(Object* value, const std::function<Object*(Object*)>& action, SourcePlace place)
{
    if (!value->is(Kind::Choice)) {
        return action(value);
    }
    const Slot all = alternatives(value);
    const Condition before = m_path;
    Slot results;
    for (const Alternative& each : all) {
        m_path = each.when;
        if (Object* result = action(each.value)) {
            results.push_back({m_path, result});
        }
    }
    m_path = before;
    return results.empty() ? nullptr : choice(results, place);
}

Condition Evaluator::coverage(const Slot& slot)
{
    Condition all = Condition::Never;
    for (const Alternative& each : slot) {
        all = m_conditions.either(all, each.when);
    }
    return all;
}

Condition Evaluator::truthOf(Object* value)
{
    const auto constant = [](bool holds) { return holds ? Condition::Always : Condition::Never; };
    const auto undecided = [&] {
        if (!value->truth) {
            value->truth = m_conditions.without(m_conditions.fresh(), isNothing(value));
        }
        return *value->truth;
    };
    Condition truth = Condition::Never;
    switch (value->kind) {
    case Kind::Undefined:
    case Kind::None:
        return Condition::Never;
    case Kind::Text:
        return constant(!value->text.empty());
    case Kind::Number:
        return constant(value->text.find_first_not_of("0._-") != std::string::npos);
    case Kind::Boolean:
        return constant(equalsIgnoringCase(value->text, "true"));
    case Kind::Unknown:
        return replaceAll(value->text, unknownPart, "").empty() ? undecided() : Condition::Always;
    case Kind::Choice:
        for (const Alternative& each : alternatives(value)) {
            truth = m_conditions.either(truth, m_conditions.both(each.when, truthOf(each.value)));
        }
        return truth;
    case Kind::List:
    case Kind::Map:
        truth = inPython() ? coverage(value->items) : Condition::Always;
        for (auto entry = value->members.entries().begin();
             entry != value->members.entries().end() && truth != Condition::Always; ++entry) {
            truth = m_conditions.either(truth, coverage(entry->second));
        }
        return m_conditions.either(truth, m_conditions.both(value->open, undecided()));
    default:
        return Condition::Always;
    }
}

Condition Evaluator::isNothing(Object* value)
{
    Condition nothing = Condition::Never;
    for (const Alternative& each : value->is(Kind::Choice) ? alternatives(value) : Slot{{Condition::Always, value}}) {
        Object& one = *each.value;
        if (one.is(Kind::Unknown) && one.text.empty() && !one.none) {
            one.none = m_conditions.fresh();
        }
        const Condition is = one.isNothing() ? Condition::Always : one.none.value_or(Condition::Never);
        nothing = m_conditions.either(nothing, m_conditions.both(each.when, is));
    }
    return nothing;
}

Condition Evaluator::equality(Object* left, Object* right)
{
    if (left->isNothing() || (left->isScalar() && !right->isNothing())) {
        std::swap(left, right);
    }
    if (right->isNothing()) {
        return isNothing(left);
    }
    if (!right->isScalar()) {
        return m_conditions.fresh();
    }
    Condition equal = Condition::Never;
    for (const Alternative& each : alternatives(left)) {
        Object* one = each.value;
        const bool decided = one->isNothing() || (one->isScalar() && one->is(right->kind) && !one->is(Kind::Number));
        if (one->is(right->kind) && one->text == right->text) {
            equal = m_conditions.either(equal, each.when);
        } else if (!decided) {
            equal =
                m_conditions.either(equal, m_conditions.both(each.when, truthOf(guess(one, "==" + right->text, {}))));
        }
    }
    return equal;
}

Condition Evaluator::membership(Object* item, Object* container)
{
    container = single(container);
    Object* known = single(item);
    if (container->is(Kind::List) && container->open == Condition::Never &&
        container->items.size() <= mostAlternatives) {
        Condition found = Condition::Never;
        for (const Alternative& each : container->items) {
            found = m_conditions.either(found, m_conditions.both(each.when, equality(item, each.value)));
        }
        return found;
    }
    if (!known->is(Kind::Text)) {
        return m_conditions.fresh();
    }
    if (container->is(Kind::Text)) {
        return contains(container->text, known->text) ? Condition::Always : Condition::Never;
    }
    if (container == m_variables) {
        return Conditions::negation(isNothing(variable(known->text, nullptr, {})));
    }
    const Slot* slot = container->members.find(known->text);
    const Condition open = container->is(Kind::Map) ? container->open : Condition::Always;
    return m_conditions.either(slot != nullptr ? coverage(*slot) : Condition::Never,
                               m_conditions.both(open, truthOf(guess(container, "in " + known->text, {}))));
}

Object* Evaluator::concatenate(const std::vector<Object*>& pieces, SourcePlace place)
{
    Object* result = make(Kind::Text, place);
    for (Object* each : pieces) {
        const Object& piece = *single(each);
        const bool known = piece.isScalar() && result->text.size() + piece.text.size() <= longestText;
        const bool partly =
            piece.is(Kind::Unknown) && !piece.text.empty() && result->text.size() + piece.text.size() <= longestText;
        result->text += known || partly ? std::string_view(piece.text) : unknownPart;
        result->kind = known ? result->kind : Kind::Unknown;
        result->secret = result->secret || piece.secret;
    }
    m_steps += result->text.size() / 128;
    return result;
}

/// A null value takes the member away.
void Evaluator::write(Object* owner, const std::string& name, Object* value, OptionSite* site)
{
    ++m_steps;
    noteChange(owner);
    const Condition when =
        m_path == owner->born ? Condition::Always : m_conditions.either(m_path, Conditions::negation(owner->born));
    Slot& slot = owner->members[name];
    for (Alternative& earlier : slot) {
        earlier.when = m_conditions.without(earlier.when, when);
    }
    std::erase_if(slot, [](const Alternative& earlier) { return earlier.when == Condition::Never; });
    if (slot.size() >= mostAlternatives) {
        slot = {{coverage(slot), unknown(slot.back().value->place), slot.back().site}};
    }
    if (value != nullptr) {
        slot.push_back({when, value, site});
    }
}

void Evaluator::widen(Object* owner)
{
    noteChange(owner);
    owner->open = m_conditions.either(owner->open, m_path);
}

void Evaluator::store(Object* map, Object* key, Object* value, OptionSite* site)
{
    forEach(key, [&](Object* one) {
        if (one->isScalar()) {
            write(map, one->text, value, one->site != nullptr ? one->site : site);
        } else {
            widen(map);
        }
        return nullptr;
    });
}

void Evaluator::merge(Object* into, Object* from)
{
    noteChange(into);
    for (const Alternative& source : alternatives(from)) {
        Object* map = source.value;
        const Scoped path(m_path, source.when);
        if (map->isNothing() || map->isScalar() || map == into) {
            continue;
        }
        if (map->is(Kind::List)) {
            for (const Alternative& each : Slot(map->items)) {
                const Scoped present(m_path, m_conditions.both(m_path, each.when));
                Object* pair = single(each.value);
                const bool isPair = pair->is(Kind::List) && pair->items.size() == 2;
                store(into, isPair ? pair->items[0].value : unknown({}), isPair ? pair->items[1].value : pair,
                      pair->site);
            }
        }
        // Something unknown that is false here is empty.
        const Condition open = map->is(Kind::Unknown)                                              ? truthOf(map)
                               : map->is(Kind::Map) || map->is(Kind::List) || map->is(Kind::Spark) ? map->open
                               : map->is(Kind::Instance) && !inPython()                            ? map->open
                                                                                                   : Condition::Always;
        into->open = m_conditions.either(into->open, m_conditions.both(m_path, open));
        if (into->term == nullptr && map->is(Kind::Map) && map->term != nullptr) {
            into->term = map->term;
            into->place = map->place;
        }
        for (const auto& [name, slot] : map->members.entries()) {
            for (const Alternative& each : slot) {
                const Scoped present(m_path, m_conditions.both(m_path, each.when));
                if (m_path != Condition::Never) {
                    write(into, name, each.value, each.site);
                }
            }
        }
    }
}

Object* Evaluator::copyOf(Object* value, SourcePlace place)
{
    Object* copy = make(Kind::Map, place);
    merge(copy, value);
    return copy;
}

/// Where the member is not set the result is `fallback`, or, without one, whatever it is elsewhere.
Object* Evaluator::lookUp(Object* owner, std::string_view name, Object* fallback, SourcePlace place)
{
    const Slot* found = owner->members.find(name);
    Slot slot = found != nullptr ? *found : Slot();
    const Condition unset = m_conditions.without(m_path, coverage(slot));
    const Condition open = m_conditions.both(unset, owner->is(Kind::Unknown) ? Condition::Always : owner->open);
    if (open != Condition::Never || (unset == m_path && fallback == nullptr)) {
        slot.push_back({fallback != nullptr ? open : unset, guess(owner, name, place)});
    }
    if (fallback != nullptr) {
        slot.push_back({m_conditions.without(unset, open), fallback});
    }
    return choice(slot);
}

/// What a loop over the value goes through, each item with the condition under which it is there.
Slot Evaluator::itemsOf(Object* value, bool& complete)
{
    Slot items;
    complete = true;
    for (const Alternative& source : alternatives(value)) {
        Object* list = source.value->is(Kind::Map) ? listOf(source.value, "keys", source.value->place) : source.value;
        complete = complete && (list->isNothing() || (list->is(Kind::List) &&
                                                      m_conditions.both(list->open, source.when) == Condition::Never));
        for (const Alternative& each : list->is(Kind::List) ? list->items : Slot()) {
            if (const Condition when = m_conditions.both(source.when, each.when); when != Condition::Never) {
                items.push_back({when, each.value});
            }
        }
    }
    m_steps += items.size();
    return items;
}

/// A map's "keys", "values" or "items".
Object* Evaluator::listOf(Object* map, std::string_view view, SourcePlace place)
{
    Object* list = make(Kind::List, place);
    list->open = map->is(Kind::Map) ? map->open : Condition::Always;
    for (const auto& [name, slot] : map->members.entries()) {
        for (const Alternative& each : slot) {
            Object* key = make(Kind::Text, each.site != nullptr ? each.site->key : place, name);
            key->site = each.site;
            Object* pair = make(Kind::List, place);
            pair->items = {{Condition::Always, key}, {Condition::Always, each.value}};
            list->items.push_back({each.when, view == "keys" ? key : view == "values" ? each.value : pair});
        }
    }
    return list;
}

} // namespace tablewright::code
