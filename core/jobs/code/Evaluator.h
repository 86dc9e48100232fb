// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/code/Evaluate.h"
#include "jobs/code/Object.h"

#include <deque>
#include <functional>
#include <memory_resource>
#include <utility>

namespace tablewright::code {

/// Goes through both sides of every test that it cannot decide. There is one state, in which each write carries the
/// condition that it was made under, and each read sees the writes that can hold along with the present one.
class Evaluator {
public:
    Evaluator(Repository& repository, const SourceFile& entry, const Document* environment);

    void runAll(Leads leads);
    Evaluation evaluation();
    std::vector<NamedValue> namedValues();

private:
    using Kind = Object::Kind;

    /// The state of one call.
    struct Frame {
        Object* scope = nullptr;
        Object* locals = nullptr; ///< The function's own scope, outside any block's.
        Object* function = nullptr;
        Slot returns;
        std::set<std::string> globals;
        Condition breaks = Condition::Never;
        Condition continues = Condition::Never;
        Object* collection = nullptr; ///< Of the comprehension under way.
    };
    /// What was supposed in order to be where the evaluator is.
    struct Premise {
        std::vector<Definition> assumed;
        bool unreachable = false;
    };
    struct Sighting {
        const JobClient* client = nullptr;
        const ClientCall* call = nullptr; ///< Null for Spark.
        SourcePlace place;
        Object* uri = nullptr;
        Object* options = nullptr; ///< A Map as it stood at the call, or the Spark session.
        Object* variables = nullptr;
        Condition path = Condition::Always;
        Premise premise;
        bool borrowed = false;
        Object* section = nullptr; ///< A Map, for a call that has such an argument.
    };
    /// A function or an instance, to be gone through for itself later.
    struct Pending {
        Object* object = nullptr;
        Premise premise;
        Condition path = Condition::Always;
    };
    struct LoadedModule {
        Object* scope = nullptr; ///< Null where it does not parse.
        Condition exit = Condition::Always;
    };
    struct Named {
        std::string name;
        SourcePlace place;
        Object* value = nullptr;
        Condition path = Condition::Always;
    };

    // Values.cpp
    Object* make(Kind kind, SourcePlace place, std::string text = {});
    Object* unknown(SourcePlace place) { return make(Kind::Unknown, place); }
    Object* boolean(Condition truth, SourcePlace place);
    Object* guess(Object* of, std::string_view name, SourcePlace place);
    Slot alternatives(Object* value);
    Object* choice(const Slot& slot, SourcePlace place = {});
    Object* single(Object* value);
    Object* forEach(Object* value, const std::function<Object*(Object*)>& action, SourcePlace place = {});
    Condition coverage(const Slot& slot);
    Condition truthOf(Object* value);
    Condition isNothing(Object* value);
    Condition equality(Object* left, Object* right);
    Condition membership(Object* item, Object* container);
    Object* concatenate(const std::vector<Object*>& pieces, SourcePlace place);
    void write(Object* owner, const std::string& name, Object* value, OptionSite* site = nullptr);
    void widen(Object* owner);
    void noteChange(const Object* changed)
    {
        m_oldestChanged = std::min<std::size_t>(m_oldestChanged, changed->number);
    }
    void noteJob() { m_oldestChanged = 0; }
    void store(Object* map, Object* key, Object* value, OptionSite* site);
    void merge(Object* into, Object* from);
    Object* copyOf(Object* value, SourcePlace place);
    Object* lookUp(Object* owner, std::string_view name, Object* fallback, SourcePlace place);
    Slot itemsOf(Object* value, bool& complete);
    Object* listOf(Object* map, std::string_view view, SourcePlace place);

    // Evaluator.cpp
    SourcePlace placeOf(const Term& term) const { return {m_frame->scope->place.file, term.span}; }
    bool inPython() const { return m_frame->scope->place.file->language() == Language::Python; }
    bool inEntry() const { return m_frame->scope->place.file == &m_entry; }
    Object* evaluate(const Term& term);
    Object* dispatch(const Term& term);
    Object* evaluateName(const Term& term);
    Object* evaluateBinary(const Term& term);
    Object* evaluateCollection(const Term& term);
    Object* branch(Condition test, const Term& then, const Term& otherwise, SourcePlace place);
    void explore(const Term& ruledOut);
    void runBlock(const Term& term);
    void runLoop(const Term& term);
    void runTry(const Term& term);
    void assign(const Term& target, Object* value, const Term* statement, bool declares);
    void unpack(const Term& pattern, Object* value, bool declares);
    void remove(const Term& target);
    OptionSite* siteOf(const Term& key, const Term& value, Span entry, bool commas);

    // Names.cpp
    Object* findVariable(Object* scope, const std::string& name, int depth = 0);
    Object* force(Object* value);
    Object* importModule(const SourceFile& importer, const std::string& name, SourcePlace place);
    Object* scopeOf(const std::string& path);
    Object* memberOfModule(Object* module, const Term& name, SourcePlace place);
    Object* memberOfClass(Object* type, std::string_view name, int depth = 0);
    Object* bind(Object* value, Object* receiver, SourcePlace place);
    Object* member(Object* owner, const Term& name, SourcePlace place);
    Object* item(Object* owner, Object* key, SourcePlace place);
    Object* variable(const std::string& name, Object* fallback, SourcePlace place);

    // Calls.cpp
    Object* evaluateCall(const Term& term);
    std::size_t limitWithReserve() const;
    Passed evaluateArguments(const Term& call);
    Object* argument(const Passed& passed, std::optional<std::size_t> position, std::string_view keyword);
    Object* call(Object* callee, const Passed& passed, SourcePlace place);
    Object* invoke(Object* function, const Passed& passed, SourcePlace place);
    Object* runFunction(Object* function, const Passed& passed, SourcePlace place);
    void bindParameters(Object* function, Passed passed);
    Object* defineFunction(const Term& term);
    Object* defineClass(const Term& term);
    Object* construct(Object* type, const Passed& passed, SourcePlace place);
    void fillFields(Object* instance, const Passed& passed);
    std::vector<Object*> lineageOf(Object* type);
    Object* callUnknown(Object* callee, const Passed& passed, SourcePlace place);
    Passed unknownArguments(SourcePlace place);

    // Builtins.cpp
    Object* callBuiltin(Object* callee, const Passed& passed, SourcePlace place);
    Object* callMapMethod(Object* map, std::string_view name, const Passed& passed, SourcePlace place);
    Object* callListMethod(Object* list, std::string_view name, const Passed& passed, SourcePlace place);
    Object* callTextMethod(Object* text, std::string_view name, const Passed& passed, SourcePlace place);
    Object* formatText(const std::string& pattern, bool percent, const Passed& passed, SourcePlace place);
    Object* joinItems(const std::string& separator, Object* list, SourcePlace place);
    void update(Object* map, const Passed& passed);

    // ClientCalls.cpp
    Object* callClient(Object* callee, const Passed& passed, SourcePlace place);
    const JobClient* clientOfMethod(Object* callee);
    Object* sight(const JobClient& client, const ClientCall& spec, Object* callee, const Passed& passed,
                  SourcePlace place);
    Object* startSpark(SourcePlace place, bool borrowed);
    Object* callSpark(Object* callee, const Passed& passed, SourcePlace place);
    Object* callSparkMethod(Object* session, std::string_view name, const Passed& passed, SourcePlace place);

    // Commands.cpp
    void sightCommandIn(const Object* callee, const Passed& passed);
    void sightLauncherArguments(Object* value);
    void sightWords(const Object* list);
    void sightCommand(const std::string& line, SourcePlace place, bool openEnded);

    // Runs.cpp
    void runAlone(const Pending& pending);
    void runEach(const std::vector<Object*>& functions, const Pending& pending);
    std::optional<JobOption> optionOf(const std::string& key, const Slot& slot, int depth);
    Job jobOf(Object* map, int depth = 0);
    Object* flatOptionsOf(const Sighting& sighting, std::map<std::string, std::string>& sections);
    Job jobOf(const Sighting& sighting);
    std::string expressionOf(Object* value);

    Repository& m_repository;
    const SourceFile& m_entry;
    const Document* m_environment;
    std::vector<std::shared_ptr<const Program>> m_programs; ///< Keeps every term alive.
    Conditions m_conditions;
    std::pmr::monotonic_buffer_resource m_memory; ///< The objects are many, and all go at once.
    std::pmr::deque<Object> m_objects{&m_memory};
    std::deque<OptionSite> m_sites;
    std::deque<Term> m_names; ///< That the code computes, and so has no term for.
    std::map<std::string, LoadedModule> m_modules;
    std::vector<const SourceFile*> m_sources;       ///< Of those modules, whether or not they parse.
    std::set<std::string, std::less<>> m_libraries; ///< All that were imported.
    Object* m_variables = nullptr;                  ///< os.environ and process.env.
    Object* m_defaults = nullptr;                   ///< Each client's default options.

    Frame* m_frame = nullptr;
    const Term* m_statement = nullptr;
    Condition m_path = Condition::Always;
    /// How often the path has been narrowed by a raise, a return and their like. Where this has not moved, the paths of
    /// all branches add up to the one before them, which need not be worked out.
    std::size_t m_exits = 0;
    std::size_t m_raises = 0;
    Premise m_premise;
    std::vector<const Term*> m_stack;
    int m_depth = 0;
    std::size_t m_steps = 0;
    std::size_t m_stepLimit = 0; ///< Beyond it, calls and imports are not followed.
    bool m_muted = false;        ///< Nothing is sighted or counted as called.
    /// The number of the oldest object that the call under way has changed; 0 once it has reached a client.
    std::size_t m_oldestChanged = 0;
    /// The functions that took long and gave nothing, each with whether it was passed any keys.
    std::set<std::pair<const Term*, bool>> m_fruitless;

    Leads m_leads;
    std::deque<Pending> m_pending;
    std::map<const Term*, int> m_timesPending;
    std::vector<Sighting> m_sightings;
    std::vector<Run> m_commands;
    std::map<const Term*, const Object*> m_called;
    std::vector<Named> m_named;
    std::map<const OptionSite*, std::vector<int>> m_hiddenLines;
};

/// Gives a variable a value for as long as it lives.
template <typename Type>
class Scoped {
public:
    Scoped(Type& variable, Type value) : m_variable(variable), m_before(std::exchange(variable, std::move(value))) {}
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;
    ~Scoped() { m_variable = std::move(m_before); }

private:
    Type& m_variable;
    Type m_before;
};

inline bool isAmong(std::string_view name, std::initializer_list<std::string_view> names)
{
    return std::ranges::find(names, name) != names.end();
}

inline Definition definitionOf(const Object* functionOrClass)
{
    const Term& term = *functionOrClass->term;
    return {functionOrClass->place.file, term.span.begin, term.text,
            term.kind != Term::Kind::Function || !term[0].parts.empty()};
}

// Each limit is far beyond what it takes to build a map. What lies past one is unknown, and so raises no alarm.
constexpr std::size_t mostStepsInVain = 400; ///< A function that takes more and gives nothing is not followed again.
constexpr std::size_t mostStepsPerCall = 30'000;
constexpr std::size_t stepsInReserve = 3'000;
constexpr std::size_t mostStepsFollowed = 250'000;
constexpr std::size_t mostSteps = 2'000'000; ///< Past this one the file is skipped.
constexpr std::size_t mostAlternatives = 24;
constexpr std::size_t mostCallsDeep = 16;
constexpr int maxCallNesting = 300; ///< In terms under way, which is what fills the stack.
constexpr std::size_t longestText = 1 << 16;

} // namespace tablewright::code
