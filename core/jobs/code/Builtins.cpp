// SPDX-License-Identifier: MIT
// The parts of the standard libraries that people build maps and URIs with. Each gives null for what it does not know.
#include "jobs/code/Evaluator.h"

#include "common/Text.h"

namespace tablewright::code {

void Evaluator::update(Object* map, const Passed& passed)
{
    for (Object* source : passed.positional) {
        merge(map, source);
    }
    if (passed.keywords != nullptr) {
        merge(map, passed.keywords);
    }
    if (passed.morePositional) {
        widen(map);
    }
}

Object* Evaluator::callBuiltin(Object* callee, const Passed& passed, SourcePlace place)
{
    const std::string_view name = callee->name;
    const Object* before = callee->link;
    const bool isGlobal = before != nullptr && before->is(Kind::Scope);
    const std::string_view owner = before != nullptr ? before->name : "";
    const auto at = [&](std::size_t position, std::string_view keyword = {}) {
        return argument(passed, position, keyword);
    };
    const auto after = [&](std::size_t first) {
        Passed rest = passed;
        rest.positional.erase(rest.positional.begin(),
                              rest.positional.begin() +
                                  std::min(std::ssize(rest.positional), static_cast<std::ptrdiff_t>(first)));
        return rest;
    };

    if (name == "getenv" && owner == "os") {
        return callMapMethod(m_variables, "get", passed, place);
    }
    if ((isGlobal && name == "dict") || isAmong(name, {"OrderedDict", "MappingProxyType", "SimpleNamespace"})) {
        Object* map = make(Kind::Map, place);
        update(map, passed);
        if (inEntry() && passed.call == m_statement) {
            m_named.push_back({"", place, map, m_path});
        }
        return map;
    }
    if (owner == "copy" || (isGlobal && name == "structuredClone")) {
        return forEach(at(0),
                       [&](Object* value) { return value->is(Kind::Map) ? copyOf(value, place) : unknown(place); });
    }
    if (isGlobal && isAmong(name, {"str", "String"})) {
        return forEach(
            at(0), [&](Object* value) { return value->is(Kind::Text) ? value : concatenate({value}, place); }, place);
    }
    if (isGlobal && isAmong(name, {"bool", "Boolean"})) {
        return boolean(truthOf(at(0)), place);
    }
    if (isGlobal && isAmong(name, {"list", "tuple", "sorted"})) {
        Object* list = make(Kind::List, place);
        callListMethod(list, "extend", passed, place);
        return list;
    }
    if (isGlobal && name == "super" && m_frame->function != nullptr && m_frame->function->owner != nullptr) {
        Object* bases = make(Kind::Super, place);
        bases->link = m_frame->function->owner;
        bases->receiver = m_frame->function->receiver != nullptr ? m_frame->function->receiver : bases->link;
        return bases;
    }
    if (isGlobal && name == "super") {
        return unknown(place);
    }
    if (Object* key = isGlobal && name == "getattr" ? single(at(1)) : nullptr; key != nullptr && key->is(Kind::Text)) {
        const Term& named = m_names.emplace_back(textTerm(Term::Kind::Text, {}, key->text));
        return forEach(at(0), [&](Object* value) { return member(value, named, place); });
    }
    if (name == "asdict" || (isGlobal && name == "vars")) {
        return forEach(at(0), [&](Object* value) {
            return value->is(Kind::Instance) ? callMapMethod(value, "model_dump", {}, place) : unknown(place);
        });
    }
    if (isAmong(name, {"field", "Field"}) && isAmong(callee->package, {"dataclasses", "pydantic", "attrs", "attr"})) {
        Object* factory = single(argument(passed, {}, "default_factory"));
        Object* value = factory->is(Kind::Undefined) ? at(0, "default") : call(factory, {}, place);
        return value->is(Kind::Undefined) ? unknown(place) : value;
    }
    if ((owner == "importlib" && name == "import_module") || (owner == "pytest" && name == "importorskip")) {
        const Object* module = single(at(0));
        if (!module->is(Kind::Text) || !isWordOf(module->text, "._") || module->text.starts_with('.')) {
            return nullptr;
        }
        m_libraries.insert(module->text.substr(0, module->text.find('.')));
        return importModule(*place.file, module->text, place);
    }
    if (name == "cast" && callee->package.starts_with("typing")) {
        return at(1);
    }
    if (name == "SecretStr" || (owner == "Object" && isAmong(name, {"freeze", "seal"})) ||
        (owner == "Promise" && name == "resolve")) {
        return at(0);
    }
    if (owner == "Object" && isAmong(name, {"assign", "fromEntries"})) {
        return forEach(name == "assign" ? at(0) : make(Kind::Map, place), [&](Object* map) {
            update(map, passed);
            return map;
        });
    }
    if (owner == "Object" && isAmong(name, {"keys", "values", "entries"})) {
        return listOf(copyOf(at(0), place), name, place);
    }
    if (name == "join" && inPython() && (owner == "posixpath" || (owner == "path" && callee->package == "os")) &&
        !passed.morePositional) {
        std::vector<Object*> pieces;
        for (Object* each : passed.positional) {
            Object* piece = single(each);
            if (piece->text.starts_with('/')) {
                pieces.clear();
            } else if (!pieces.empty() && !pieces.back()->text.ends_with('/')) {
                pieces.push_back(make(Kind::Text, place, "/"));
            }
            pieces.push_back(piece);
        }
        return concatenate(pieces, place);
    }
    if (name == "partial" && owner == "functools") {
        Object* partial = make(Kind::Partial, place);
        partial->link = at(0);
        partial->receiver = passed.keywords != nullptr ? passed.keywords : make(Kind::Map, place);
        for (Object* each : after(1).positional) {
            partial->items.push_back({Condition::Always, each});
        }
        return partial;
    }
    if (isAmong(name, {"to_thread", "run_in_threadpool", "run_sync", "submit", "run_in_executor"})) {
        const std::size_t position = name == "run_in_executor" ? 1 : 0;
        Object* result =
            forEach(at(position), [&](Object* function) { return call(function, after(position + 1), place); });
        return name == "submit" ? unknown(place) : result;
    }
    return nullptr;
}

/// Also of an instance that has no such method of its own, and of something unknown.
Object* Evaluator::callMapMethod(Object* map, std::string_view name, const Passed& passed, SourcePlace place)
{
    if (map->is(Kind::Instance)) {
        if (!isAmong(name, {"model_dump", "dict", "_asdict"})) {
            return nullptr;
        }
        // Arguments and aliases can leave out or rename any field.
        Object* fields = make(Kind::Map, place);
        const bool plain = passed.keywords == nullptr && !map->link->place.text().empty() &&
                           !contains(map->link->place.text(), "alias");
        fields->members = plain ? map->members : Members();
        fields->open = plain ? Condition::Never : Condition::Always;
        return fields;
    }
    const bool isMap = map->is(Kind::Map);
    const auto site = [&] {
        const Term* call = passed.call;
        return call != nullptr && call->parts.size() == 3 ? siteOf((*call)[1], (*call)[2], call->span, false) : nullptr;
    };
    if (name == "update" && (isMap || map->package.empty())) {
        update(map, passed);
        return unknown(place);
    }
    if (isAmong(name, {"copy", "replace"}) && (isMap || !map->members.entries().empty())) {
        Object* copy = copyOf(map, place);
        update(copy, passed);
        return copy;
    }
    if (isAmong(name, {"keys", "values", "items"})) {
        return listOf(map, name, place);
    }
    if (name == "clear") {
        for (const auto& entry : map->members.entries()) {
            write(map, entry.first, nullptr);
        }
        return unknown(place);
    }
    if (!isAmong(name, {"get", "pop", "setdefault"})) {
        return nullptr;
    }
    Object* fallback = argument(passed, 1, "default");
    fallback = fallback->is(Kind::Undefined) ? make(Kind::None, place) : fallback;
    const auto withKey = [&](Object* key) {
        if (!key->isScalar()) {
            // Any key may be added or gone.
            for (const auto& entry : name == "pop" ? map->members.entries() : std::vector<Members::Entry>()) {
                const Scoped maybe(m_path, m_conditions.both(m_path, m_conditions.fresh()));
                write(map, entry.first, nullptr);
            }
            if (name == "setdefault") {
                widen(map);
            }
            const Condition found = m_conditions.fresh();
            return choice({{found, item(map, key, place)}, {Conditions::negation(found), fallback}}, place);
        }
        Object* value = map == m_variables ? variable(key->text, fallback->isNothing() ? nullptr : fallback, place)
                                           : lookUp(map, key->text, fallback, place);
        if (name == "pop") {
            write(map, key->text, nullptr);
        } else if (name == "setdefault") {
            const Slot* slot = map->members.find(key->text);
            const Scoped unset(m_path, slot != nullptr ? m_conditions.without(m_path, coverage(*slot)) : m_path);
            const bool mayBeSet = !isMap || m_conditions.both(map->open, m_path) != Condition::Never;
            if (m_path != Condition::Never) {
                write(map, key->text, mayBeSet ? unknown(place) : fallback, site());
            }
        }
        return value;
    };
    return forEach(argument(passed, 0, "key"), withKey, place);
}

Object* Evaluator::callListMethod(Object* list, std::string_view name, const Passed& passed, SourcePlace place)
{
    Object* first = argument(passed, 0, "");
    bool complete = true;
    if (isAmong(name, {"append", "push", "add"})) {
        noteChange(list);
        for (Object* each : passed.positional) {
            list->items.push_back({m_path, each});
        }
    } else if (name == "extend") {
        noteChange(list);
        const Slot more = m_steps < m_stepLimit ? itemsOf(first, complete) : Slot();
        list->items.insert(list->items.end(), more.begin(), more.end());
        complete = complete && m_steps < m_stepLimit;
    } else if (isAmong(name, {"insert", "remove", "pop", "clear", "sort", "reverse", "splice", "shift", "unshift"})) {
        list->items.clear();
        complete = false;
    } else if (name == "includes") {
        return boolean(membership(first, list), place);
    } else if (name == "join" && single(first)->is(Kind::Text)) {
        return joinItems(single(first)->text, list, place);
    } else if (isAmong(name, {"filter", "map", "forEach"})) {
        Object* result = make(Kind::List, place);
        for (const Alternative& each : itemsOf(list, complete)) {
            const Scoped present(m_path, each.when);
            Object* answer = forEach(first, [&](Object* function) {
                return call(function, {{each.value}, true, nullptr, passed.call}, place);
            });
            result->items.push_back(name == "filter"
                                        ? Alternative{m_conditions.both(m_path, truthOf(answer)), each.value}
                                        : Alternative{m_path, answer});
        }
        if (!complete) {
            const Scoped maybe(m_path, m_conditions.both(m_path, m_conditions.fresh()));
            forEach(first, [&](Object* function) { return call(function, {{}, true, nullptr, passed.call}, place); });
            result->open = Condition::Always;
        }
        return result;
    }
    if (!complete) {
        widen(list);
    }
    return unknown(place);
}

Object* Evaluator::joinItems(const std::string& separator, Object* list, SourcePlace place)
{
    bool complete = true;
    std::vector<Object*> pieces;
    for (const Alternative& each : itemsOf(list, complete)) {
        if (!pieces.empty()) {
            pieces.push_back(make(Kind::Text, place, separator));
        }
        pieces.push_back(each.when == m_path ? each.value : unknown(place));
    }
    return complete ? concatenate(pieces, place) : unknown(place);
}

/// Also of a text that is partly known.
Object* Evaluator::callTextMethod(Object* text, std::string_view name, const Passed& passed, SourcePlace place)
{
    const std::string& own = text->text;
    Object* first = single(argument(passed, 0, ""));
    const auto derived = [&](std::string result) {
        Object* value = make(text->is(Kind::Unknown) ? Kind::Unknown : Kind::Text, place, std::move(result));
        value->secret = text->secret;
        return value;
    };
    if (isAmong(name, {"get_secret_value", "toString"}) && first->is(Kind::Undefined)) {
        return text->is(Kind::Text) ? text : derived(own);
    }
    if (isAmong(name, {"lower", "toLowerCase", "upper", "toUpperCase"})) {
        return derived(contains(toLower(name), "lower") ? toLower(own) : toUpper(own));
    }
    if (isAmong(name, {"strip", "lstrip", "rstrip", "trim"}) && (first->is(Kind::Text) || first->is(Kind::Undefined))) {
        const std::string shed = first->is(Kind::Text) ? first->text : " \t\r\n";
        const std::size_t end = name == "lstrip" ? own.size() : own.find_last_not_of(shed) + 1;
        const std::size_t begin = name == "rstrip" ? 0 : std::min(own.find_first_not_of(shed), end);
        return derived(own.substr(begin, end - begin));
    }
    if (isAmong(name, {"startswith", "startsWith"})) {
        bool complete = true;
        const std::string_view known =
            std::string_view(own).substr(0, text->is(Kind::Unknown) ? own.find(unknownPart) : own.size());
        for (const Alternative& each : first->is(Kind::List) ? itemsOf(first, complete) : Slot{{m_path, first}}) {
            const std::string& start = each.value->text;
            if (each.value->is(Kind::Text) && known.starts_with(start)) {
                return boolean(Condition::Always, place);
            }
            complete = complete && each.value->is(Kind::Text) && (text->isScalar() || !start.starts_with(known));
        }
        return complete ? boolean(Condition::Never, place) : unknown(place);
    }
    if (!text->is(Kind::Text)) {
        return nullptr;
    }
    if (name == "format") {
        return formatText(own, false, passed, place);
    }
    if (name == "join") {
        return joinItems(own, argument(passed, 0, ""), place);
    }
    if (!first->is(Kind::Text) || first->text.empty()) {
        return nullptr;
    }
    const std::string& part = first->text;
    Object* second = single(argument(passed, 1, ""));
    if (isAmong(name, {"replace", "replaceAll"}) && second->is(Kind::Text) && passed.positional.size() == 2 &&
        own.size() * second->text.size() <= longestText) {
        const std::size_t at = own.find(part);
        const bool once = name == "replace" && !inPython() && at != std::string::npos;
        return derived(once ? std::string(own).replace(at, part.size(), second->text)
                            : replaceAll(own, part, second->text));
    }
    if (name == "removeprefix") {
        return derived(own.substr(own.starts_with(part) ? part.size() : 0));
    }
    if (name == "removesuffix") {
        return derived(own.substr(0, own.size() - (own.ends_with(part) ? part.size() : 0)));
    }
    if (isAmong(name, {"endswith", "endsWith", "includes"})) {
        return boolean((name == "includes" ? contains(own, part) : own.ends_with(part)) ? Condition::Always
                                                                                        : Condition::Never,
                       place);
    }
    if (name == "split" && part.size() == 1 && second->is(Kind::Undefined) && passed.keywords == nullptr) {
        Object* list = make(Kind::List, place);
        for (const std::string_view piece : split(own, part.front())) {
            list->items.push_back({Condition::Always, derived(std::string(piece))});
        }
        return list;
    }
    return nullptr;
}

/// Python's % and str.format. A field that asks for more than plain text is unknown.
Object* Evaluator::formatText(const std::string& pattern, bool percent, const Passed& passed, SourcePlace place)
{
    std::vector<Object*> pieces;
    std::size_t next = 0;
    for (std::size_t at = 0; at < pattern.size();) {
        const std::size_t open = std::min(pattern.find_first_of(percent ? "%" : "{}", at), pattern.size());
        const bool doubled = open + 1 < pattern.size() && pattern[open + 1] == pattern[open];
        pieces.push_back(make(Kind::Text, place, pattern.substr(at, open - at + (doubled ? 1 : 0))));
        if (doubled || open == pattern.size()) {
            at = open + 2;
            continue;
        }
        const bool named = percent && pattern.compare(open, 2, "%(") == 0;
        const std::size_t close = percent
                                      ? pattern.find_first_of("sdifrxXeEgGoca", named ? pattern.find(')', open) : open)
                                      : pattern.find('}', open);
        if (close == std::string::npos) {
            return unknown(place);
        }
        std::string_view field = std::string_view(pattern).substr(open + 1, close - open - 1);
        field = named && field.ends_with(')') ? field.substr(1, field.size() - 2) : field;
        const bool plain = percent ? contains("sdi", pattern.substr(close, 1)) && (named || field.empty()) : true;
        const bool inTurn = !named && (percent || field.empty() || field.find_first_of(":!") == 0);
        Object* value = argument(passed, inTurn ? next++ : parseInteger<std::size_t>(field), field);
        pieces.push_back(plain && (field.empty() || isWordOf(field, "_")) ? value : unknown(place));
        at = close + 1;
    }
    return concatenate(pieces, place);
}

} // namespace tablewright::code
