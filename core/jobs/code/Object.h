// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/Clients.h"
#include "jobs/code/Conditions.h"
#include "jobs/code/Term.h"

#include <map>

namespace tablewright::code {

struct Object;

struct Alternative {
    Condition when = Condition::Always;
    Object* value = nullptr;
    OptionSite* site = nullptr; ///< Where it was put into a map.
};

/// All that a variable or a key may hold, under conditions that exclude each other. Under any other it is not set.
using Slot = std::vector<Alternative>;

/// Slots by name, in the order in which they were first set.
class Members {
public:
    using Entry = std::pair<std::string, Slot>;

    const Slot* find(std::string_view name) const
    {
        const auto found = m_places.find(name);
        return found == m_places.end() ? nullptr : &m_entries[found->second].second;
    }
    Slot& operator[](const std::string& name)
    {
        const auto [found, isNew] = m_places.try_emplace(name, m_entries.size());
        return (isNew ? m_entries.emplace_back(name, Slot()) : m_entries[found->second]).second;
    }
    const std::vector<Entry>& entries() const { return m_entries; }

private:
    std::vector<Entry> m_entries;
    std::map<std::string, std::size_t, std::less<>> m_places;
};

/// A value as far as it is known without running the code.
struct Object {
    enum class Kind {
        Unknown, ///< `text` is what is known of it as text. It has the members that were set on it.
        Undefined,
        None,
        Text,
        Number,
        Boolean,
        Choice, ///< One of its `items`, none of which is a Choice.
        List,
        Map,
        Scope,    ///< Variables. `link` is the enclosing scope.
        Function, ///< `link` is the scope that it was defined in, and `receiver` what it is bound to.
        Partial,  ///< The function `link`, with `items` and members as its first arguments.
        Class,    ///< `items` are its bases.
        Instance, ///< `link` is its class.
        Super,    ///< The bases of the class `link`, for `receiver`.
        Module,   ///< One of the repository's own; `text` is its path.
        Imported, ///< The member `text` of the Import `link`, until it is first used.
        Import,   ///< The module that `text` names, until it is first used.
        Spark,    ///< A builder, a SparkConf or a session, whose members are its settings, or a view of `link`.
    };

    Kind kind = Kind::Unknown;
    std::uint32_t number = 0; ///< How many were made before it.
    SourcePlace place;        ///< The expression that made it.
    std::string text;
    Condition born = Condition::Always; ///< It exists only under this, so nothing about it need say so again.
    Condition open = Condition::Never;  ///< When it may have more members or items than it lists.
    Members members;
    Slot items;
    const Term* term = nullptr; ///< Of a function, a class, or a literal as it is written.
    Object* link = nullptr;
    Object* receiver = nullptr;
    Object* owner = nullptr;    ///< The class of a method.
    OptionSite* site = nullptr; ///< Of a text that was a key of some map.

    // Of something unknown.
    std::string_view name;    ///< The last name on the way to it; `link` is what had that name.
    std::string_view package; ///< The library that it comes from.
    std::map<std::string, Object*, std::less<>> guesses; ///< What was asked of it, so that it answers alike each time.
    std::optional<Condition> truth;
    std::optional<Condition> none;

    const Term* reader = nullptr; ///< Of a literal: the first name that gave it.
    bool severalReaders = false;
    bool secret = false;
    bool assumed = false; ///< An instance that was made for want of a caller.

    bool is(Kind wanted) const { return kind == wanted; }
    bool isScalar() const { return kind == Kind::Text || kind == Kind::Number || kind == Kind::Boolean; }
    bool isNothing() const { return kind == Kind::None || kind == Kind::Undefined; }
};

/// What a call passes.
struct Passed {
    std::vector<Object*> positional;
    bool morePositional = false;
    Object* keywords = nullptr; ///< A Map, or null without any.
    const Term* call = nullptr;
};

} // namespace tablewright::code
