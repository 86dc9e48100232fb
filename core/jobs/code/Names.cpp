// SPDX-License-Identifier: MIT
// Variables, members and imports.
#include "jobs/code/Evaluator.h"

#include "catalog/Secrecy.h"
#include "common/Log.h"
#include "common/Text.h"

namespace tablewright::code {
namespace {

constexpr int mostLinksDeep = 8;

} // namespace

/// Null for a name that nothing sets.
Object* Evaluator::findVariable(Object* scope, const std::string& name, int depth)
{
    Object* top = scope;
    for (; scope != nullptr; scope = scope->link) {
        top = scope;
        if (const Slot* slot = scope->members.find(name); slot != nullptr && !slot->empty()) {
            // A name that is unset here would have raised, so the code knows something that we do not.
            const bool unset = m_conditions.both(coverage(*slot), m_path) == Condition::Never;
            return unset ? unknown(slot->back().value->place) : choice(Slot(*slot));
        }
    }
    for (std::size_t index = depth < mostLinksDeep ? top->items.size() : 0; index-- > 0 && m_steps++ < m_stepLimit;) {
        Object* module = force(top->items[index].value);
        Object* other = module->is(Kind::Module) ? scopeOf(module->text) : nullptr;
        if (Object* value = other != nullptr ? findVariable(other, name, depth + 1) : nullptr) {
            return value;
        }
    }
    return nullptr;
}

/// Imports are followed only when their names are used, so most of a repository is never parsed.
Object* Evaluator::force(Object* value)
{
    if (value->is(Kind::Import)) {
        return importModule(*value->place.file, value->text, value->place);
    }
    if (!value->is(Kind::Imported)) {
        return value;
    }
    // While it is being followed, an import that leads back to itself is unknown.
    const Scoped following(value->kind, Kind::Unknown);
    const Scoped depth(m_depth, m_depth + 8);
    if (m_depth > maxCallNesting) {
        return unknown(value->place);
    }
    return forEach(force(value->link), [&](Object* module) {
        const bool whole =
            value->term->text == "default" && !module->is(Kind::Module) && module->members.find("default") == nullptr;
        return whole ? module : member(module, *value->term, value->place);
    });
}

Object* Evaluator::importModule(const SourceFile& importer, const std::string& name, SourcePlace place)
{
    const std::string path = m_repository.locateModule(importer, name);
    if (path.empty()) {
        // A library: each part of its name is a member of the one before.
        const bool python = importer.language() == Language::Python;
        const std::string_view plain = std::string_view(name).substr(name.starts_with("node:") ? 5 : 0);
        Object* library = m_defaults;
        for (const std::string_view part : python ? split(plain, '.') : std::vector{plain}) {
            library = guess(library, part, place);
            library->package = library->link == m_defaults ? library->name : library->package;
            library->none = Condition::Never;
            library->truth = Condition::Always;
        }
        return library;
    }
    if (importer.language() != Language::Python) {
        Object* scope = scopeOf(path);
        Object* exports = scope != nullptr ? lookUp(findVariable(scope, "module"), "exports", nullptr, place) : nullptr;
        if (exports != nullptr && (!exports->is(Kind::Map) || !exports->members.entries().empty())) {
            return exports;
        }
    }
    return make(Kind::Module, place, path);
}

/// The variables of a module or a package, once its statements have run. Null if they cannot be had.
Object* Evaluator::scopeOf(const std::string& path)
{
    const auto [found, isNew] = m_modules.try_emplace(path);
    LoadedModule& module = found->second;
    if (isNew) {
        const bool isEntry = path == m_repository.pathOf(m_entry);
        const SourceFile* file =
            isEntry ? &m_entry : m_repository.find(languageOf(path) == Language::Other ? path + "/__init__.py" : path);
        if (!isEntry && (m_steps > mostStepsFollowed || m_depth > maxCallNesting)) {
            m_modules.erase(found);
            return nullptr;
        }
        if (file != nullptr) {
            m_sources.push_back(file);
        }
        const Program* program = nullptr;
        try {
            program = file != nullptr ? m_programs.emplace_back(m_repository.programOf(*file)).get() : nullptr;
        } catch (const Error& error) {
            if (isEntry) {
                throw;
            }
            logDetail(error.what());
        }
        if (program == nullptr) {
            return nullptr;
        }
        const Scoped always(m_path, Condition::Always);
        const Scoped premise(m_premise, Premise{});
        const Scoped muted(m_muted, false);
        const Scoped stack(m_stack, {});
        const Scoped limit(m_stepLimit, mostStepsFollowed);
        module.scope = make(Kind::Scope, {file, {}});
        Frame frame{module.scope, module.scope};
        const Scoped inner(m_frame, &frame);
        if (!inPython()) {
            Object* common = make(Kind::Map, {});
            write(common, "exports", make(Kind::Map, {}));
            write(module.scope, "module", common);
            write(module.scope, "exports", lookUp(common, "exports", nullptr, {}));
        }
        evaluate(program->body);
        module.exit = m_path;
    }
    // Whoever goes on after an import knows that it did not raise.
    if (const Condition after = m_conditions.both(m_path, module.exit); after != Condition::Never && after != m_path) {
        m_path = after;
        ++m_exits;
        ++m_raises;
    }
    return module.scope;
}

Object* Evaluator::memberOfModule(Object* module, const Term& name, SourcePlace place)
{
    Object* scope = scopeOf(module->text);
    Object* value = scope != nullptr ? findVariable(scope, name.text) : nullptr;
    const bool isPackage = languageOf(module->text) == Language::Other;
    const std::string inner = isPackage && (value == nullptr || value->is(Kind::Unknown))
                                  ? m_repository.locateWithin(module->text, name.text)
                                  : "";
    return !inner.empty() ? make(Kind::Module, place, inner) : value != nullptr ? value : unknown(place);
}

/// Null if neither the class nor a base of the repository's own has it.
Object* Evaluator::memberOfClass(Object* type, std::string_view name, int depth)
{
    const std::vector<Object*> lineage = lineageOf(type);
    for (auto each = lineage.begin() + depth; each != lineage.end(); ++each) {
        if (const Slot* slot = (*each)->members.find(name); slot != nullptr && !slot->empty()) {
            return choice(Slot(*slot));
        }
    }
    return nullptr;
}

Object* Evaluator::bind(Object* value, Object* receiver, SourcePlace place)
{
    return forEach(value, [&](Object* function) {
        if (!function->is(Kind::Function) || function->term->is(Term::Static) || function->receiver != nullptr) {
            return function;
        }
        const bool ofClass = function->term->is(Term::OfClass);
        if (receiver->is(Kind::Class) && !ofClass && function->place.file->language() == Language::Python) {
            return function;
        }
        Object* method = make(Kind::Function, function->place);
        method->term = function->term;
        method->link = function->link;
        method->owner = function->owner;
        method->receiver = ofClass && receiver->is(Kind::Instance) ? receiver->link : receiver;
        return function->term->is(Term::Getter) ? invoke(method, {}, place) : method;
    });
}

Object* Evaluator::member(Object* owner, const Term& name, SourcePlace place)
{
    const std::string& text = name.text;
    if (owner->is(Kind::Import)) {
        return forEach(force(owner), [&](Object* module) { return member(module, name, place); });
    }
    if (owner->is(Kind::Module)) {
        return memberOfModule(owner, name, place);
    }
    if (owner->is(Kind::Instance) || owner->is(Kind::Class) || owner->is(Kind::Super)) {
        Object* receiver = owner->is(Kind::Super) ? owner->receiver : owner;
        Object* type = owner->is(Kind::Class) ? owner : owner->link;
        const Slot* own = owner->is(Kind::Instance) ? owner->members.find(text) : nullptr;
        const bool always = own != nullptr && m_conditions.implies(m_path, coverage(*own));
        Object* shared = always ? nullptr : memberOfClass(type, text, owner->is(Kind::Super) ? 1 : 0);
        if (shared == nullptr && text == "__dict__") {
            return callMapMethod(owner, "model_dump", {}, place);
        }
        Object* value = shared != nullptr ? bind(shared, receiver, place) : nullptr;
        if (owner->is(Kind::Instance) || value == nullptr) {
            value = lookUp(owner, text, value, place);
        }
        // A None that waits for whoever makes the instance to replace it.
        return receiver->assumed && value->isNothing() ? guess(owner, text, place) : value;
    }
    if (owner->is(Kind::Spark)) {
        const bool same = isAmong(text, {"conf", "_conf", "sparkContext", "_sc", "_jsc", "spark_session", "builder"});
        return same ? owner : guess(owner, text, place);
    }
    if (owner->isScalar() && text == "value") {
        return owner; // Of an Enum.
    }
    if (owner->is(Kind::Map) && !inPython()) {
        return bind(item(owner, make(Kind::Text, place, text), place), owner, place);
    }
    if (owner->is(Kind::Unknown)) {
        if ((text == "environ" && owner->name == "os") || (text == "env" && isAmong(owner->name, {"process", "Bun"}))) {
            return m_variables;
        }
        if (text == "builder" && owner->name.ends_with("Session") && clientImportedAs(owner->package) != nullptr) {
            return startSpark(place, false);
        }
    }
    return owner->is(Kind::Unknown) || owner->is(Kind::Map) ? lookUp(owner, text, nullptr, place)
                                                            : guess(owner, text, place);
}

Object* Evaluator::item(Object* owner, Object* key, SourcePlace place)
{
    if (!key->isScalar()) {
        // Some value of a table of settings, such as one for each stage.
        Slot all;
        Condition rest = Condition::Always;
        const bool closed = owner->is(Kind::Map) && owner->open == Condition::Never &&
                            owner->members.entries().size() <= mostAlternatives;
        for (const auto& [name, slot] : closed ? owner->members.entries() : std::vector<Members::Entry>()) {
            const bool last = name == owner->members.entries().back().first;
            const Condition picked = last ? rest : m_conditions.both(rest, truthOf(guess(key, "==" + name, {})));
            rest = m_conditions.without(rest, picked);
            all.push_back({picked, choice(slot, place)});
        }
        return choice(all, place);
    }
    if (owner == m_variables) {
        return variable(key->text, nullptr, place);
    }
    if (owner->is(Kind::List)) {
        const auto index = parseInteger<std::ptrdiff_t>(key->text).value_or(PTRDIFF_MAX);
        const std::ptrdiff_t position = index < 0 ? index + std::ssize(owner->items) : index;
        const bool fixed =
            owner->open == Condition::Never && std::ranges::all_of(owner->items, [this](const Alternative& each) {
                return m_conditions.implies(m_path, each.when);
            });
        m_steps += owner->items.size() / 16;
        return fixed && position >= 0 && position < std::ssize(owner->items) ? owner->items[position].value
                                                                             : unknown(place);
    }
    const bool givesUndefined = owner->is(Kind::Map) && !inPython();
    return lookUp(owner, key->text, givesUndefined ? make(Kind::Undefined, place) : nullptr, place);
}

/// One of the job's environment variables.
Object* Evaluator::variable(const std::string& name, Object* fallback, SourcePlace place)
{
    Object* value = unknown(place);
    const Entry* given = m_environment != nullptr ? m_environment->find(name) : nullptr;
    if (given != nullptr && given->value.isKnown() && !isPlaceholder(given->value.reveal())) {
        value->kind = Kind::Text;
        value->text = given->value.reveal();
        value->secret = given->value.isSecret();
    } else if (given == nullptr && m_environment != nullptr && !m_environment->isOpenEnded()) {
        value->none = Condition::Always;
        value = fallback != nullptr ? fallback : value;
    } else if (given != nullptr || (fallback != nullptr && !fallback->isNothing())) {
        value->none = Condition::Never;
    } else {
        // Two look-ups of one variable agree on whether it is set.
        value->none = isNothing(guess(m_variables, name, place));
        value->truth = truthOf(guess(m_variables, name, place));
    }
    const Slot* written = m_variables->members.find(name);
    Slot slot = written != nullptr ? *written : Slot();
    slot.push_back({Conditions::negation(coverage(slot)), value});
    return choice(slot, place);
}

} // namespace tablewright::code
