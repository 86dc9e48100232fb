// SPDX-License-Identifier: MIT
// Where the evaluator starts, and how what it saw becomes jobs.
#include "jobs/code/Evaluator.h"

#include "common/Text.h"
#include "options/Quoting.h"

namespace tablewright::code {
namespace {

constexpr int mostRunsAlone = 6;
constexpr std::size_t mostBranches = 16;
constexpr int mostMapsDeep = 8;

/// Whether a function may leave something behind for others: a global, or a member of its receiver.
bool leavesState(const Object* function)
{
    const bool python = function->place.file->language() == Language::Python;
    return (*function->term)[1].any([python](const Term& term) {
        if (term.kind != Term::Kind::Assign) {
            return term.kind == Term::Kind::Global;
        }
        const Term* target = &term[0];
        while (target->kind == Term::Kind::Member || target->kind == Term::Kind::Index) {
            target = &(*target)[0];
        }
        return target == &term[0] ? !python && !term.is(Term::Declares)
                                  : isAmong(target->text, {"self", "cls", "this", "os", "process"});
    });
}

} // namespace

void Evaluator::runAll(Leads leads)
{
    m_leads = std::move(leads);
    Object* top = make(Kind::Scope, {&m_entry, {}});
    Frame frame{top, top};
    const Scoped outermost(m_frame, &frame);
    scopeOf(m_repository.pathOf(m_entry));

    // The functions of one module or one call may leave state for each other, so they are run as a group.
    while (!m_pending.empty()) {
        const Pending first = m_pending.front();
        std::vector<Object*> functions;
        Pending last = first;
        while (!m_pending.empty() && first.object->is(Kind::Function) && m_pending.front().object->is(Kind::Function) &&
               m_pending.front().premise.assumed == first.premise.assumed &&
               m_conditions.implies(m_pending.front().path, last.path)) {
            last = m_pending.front();
            m_pending.pop_front();
            if (++m_timesPending[last.object->term] <= mostRunsAlone) {
                functions.push_back(last.object);
            }
        }
        if (first.object->is(Kind::Function)) {
            runEach(functions, last);
        } else {
            m_pending.pop_front();
            runAlone(first);
        }
    }
}

/// The methods of an instance, or of one that we suppose for a class.
void Evaluator::runAlone(const Pending& pending)
{
    Object* type = pending.object->is(Kind::Class) ? pending.object : pending.object->link;
    const std::vector<Object*> lineage = lineageOf(type);
    const bool matters =
        std::ranges::any_of(lineage, [this](const Object* each) { return leadsToJob(*each->term, m_leads); });
    if (!matters || (pending.object != type && ++m_timesPending[type->term] > mostRunsAlone)) {
        return;
    }
    Pending start = pending;
    if (pending.object == type) {
        const Condition after = m_conditions.both(m_path, pending.path);
        const Scoped path(m_path,
                          m_conditions.both(after == Condition::Never ? pending.path : after, m_conditions.fresh()));
        start.premise.assumed.push_back(definitionOf(type));
        const Scoped premise(m_premise, start.premise);
        start.object = construct(type, unknownArguments({}), type->place);
        start.path = m_path;
    }
    std::vector<Object*> methods;
    std::set<std::string_view> seen{"__init__", "__post_init__", "constructor", fieldInitialiser};
    for (const Object* each : lineage) {
        for (const auto& [name, slot] : each->members.entries()) {
            if (seen.insert(name).second && !slot.empty() && slot.back().value->is(Kind::Function)) {
                Object* method = &m_objects.emplace_back(*slot.back().value);
                method->receiver = method->term->is(Term::Static)    ? nullptr
                                   : method->term->is(Term::OfClass) ? type
                                                                     : start.object;
                methods.push_back(method);
            }
        }
    }
    runEach(methods, start);
}

/// Runs each function with unknown arguments, after those of the others that leave state may have run.
void Evaluator::runEach(const std::vector<Object*>& functions, const Pending& pending)
{
    std::vector<bool> wanted;
    wanted.reserve(functions.size());
    for (const Object* function : functions) {
        wanted.push_back(leadsToJob(*function->term, m_leads));
    }
    if (std::ranges::count(wanted, true) == 0) {
        return;
    }
    const Condition after = m_conditions.both(m_path, pending.path);
    const Condition start = after == Condition::Never ? pending.path : after;
    std::vector<Condition> ranBefore;
    for (Object* function : functions) {
        ranBefore.push_back(functions.size() > 1 && leavesState(function) ? m_conditions.fresh() : Condition::Never);
        if (ranBefore.back() != Condition::Never) {
            const Scoped path(m_path, m_conditions.both(start, ranBefore.back()));
            const Scoped muted(m_muted, true);
            invoke(function, unknownArguments({}), function->place);
        }
    }
    for (std::size_t index = 0; index < functions.size(); ++index) {
        if (!wanted[index]) {
            continue;
        }
        const Condition supposed = m_conditions.fresh();
        const Scoped path(m_path, m_conditions.without(m_conditions.both(start, supposed), ranBefore[index]));
        const Scoped premise(m_premise, pending.premise);
        const Scoped limit(m_stepLimit, std::max(m_stepLimit, m_steps + stepsInReserve));
        m_premise.assumed.push_back(definitionOf(functions[index]));
        invoke(functions[index], unknownArguments({}), functions[index]->place);
    }
}

std::string Evaluator::expressionOf(Object* value)
{
    std::vector<std::string> parts;
    for (const Alternative& each : value->place ? Slot{{m_path, value}} : alternatives(value)) {
        std::string text;
        for (const std::string_view line : split(each.value->place.text(), '\n')) {
            text.append(text.empty() ? "" : " ").append(trimmed(line));
        }
        if (!text.empty() && std::ranges::count(parts, text) == 0) {
            parts.push_back(std::move(text));
        }
    }
    return join(parts, " or ");
}

/// Nothing for a key that is never set here.
std::optional<JobOption> Evaluator::optionOf(const std::string& key, const Slot& slot, int depth)
{
    JobOption option{.key = key};
    Slot set;
    Condition present = coverage(slot);
    for (const Alternative& each : slot) {
        const Scoped path(m_path, m_conditions.both(m_path, each.when));
        for (const Alternative& one : m_path != Condition::Never ? alternatives(each.value) : Slot()) {
            if (one.value->is(Kind::Undefined)) {
                present = m_conditions.without(present, one.when);
            } else {
                set.push_back(one);
                option.secret = option.secret || one.value->secret;
            }
        }
        if (m_path != Condition::Never && each.site != nullptr && std::ranges::count(option.sites, *each.site) == 0) {
            option.sites.push_back(*each.site);
            option.hiddenLines = m_hiddenLines[each.site];
        }
    }
    if (set.empty()) {
        return std::nullopt;
    }
    option.conditional = !m_conditions.implies(m_path, present);
    Object* any = choice(set);
    Object* value = single(any);
    using enum JobOption::Kind;
    option.kind = value->is(Kind::Text)                           ? Text
                  : value->is(Kind::Boolean)                      ? Boolean
                  : value->is(Kind::Number)                       ? Number
                  : value->is(Kind::None)                         ? None
                  : value->is(Kind::Map) || value->is(Kind::List) ? Collection
                                                                  : RunTime;
    option.text = value->isScalar() || value->is(Kind::Unknown) ? value->text : "";
    if (!option.isKnown()) {
        option.expression = expressionOf(any->is(Kind::Choice) && slot.size() == 1 ? slot.front().value : any);
    }
    if (option.expression.empty() && !option.isKnown() && !option.sites.empty()) {
        option.expression = SourcePlace{option.place().file, option.sites.front().value}.text();
    }
    if (any == value && value->term != nullptr && (value->isScalar() || value->is(Kind::None))) {
        option.literal = value->place;
        option.literalShared = value->severalReaders;
    }
    if (value->is(Kind::Map) && depth < mostMapsDeep && m_steps < mostSteps) {
        Job inner = jobOf(value, depth + 1);
        option.nested = std::move(inner.options);
        option.kind = inner.openEnded && option.nested.empty() ? RunTime : option.kind;
    }
    return option;
}

/// The map as it stands on the present path.
Job Evaluator::jobOf(Object* map, int depth)
{
    Job job;
    job.openEnded = m_conditions.both(map->open, m_path) != Condition::Never;
    if (map->term != nullptr && map->term->kind == Term::Kind::Map && map->term->parts.empty()) {
        job.emptyMap = map->place;
    }
    std::vector<Condition> presences;
    std::vector<Condition> ways{m_path};
    for (const auto& [key, slot] : map->members.entries()) {
        m_steps += 4;
        if (std::optional<JobOption> option = optionOf(key, slot, depth)) {
            presences.push_back(option->conditional ? m_conditions.both(coverage(slot), m_path) : m_path);
            if (ways.size() < mostBranches && std::ranges::count(ways, presences.back()) == 0) {
                ways.push_back(presences.back());
            }
            job.options.push_back(std::move(*option));
        }
    }
    if (std::ranges::none_of(job.options, &JobOption::conditional)) {
        return job;
    }
    for (const Condition way : ways) {
        CodeBranch branch;
        Condition narrowed = way;
        for (std::size_t index = 0; index < presences.size(); ++index) {
            if (m_conditions.implies(way, presences[index])) {
                branch.certain.insert(job.options[index].key);
            }
            if (const Condition together = m_conditions.both(narrowed, presences[index]);
                together != Condition::Never) {
                narrowed = together;
                branch.possible.insert(job.options[index].key);
            }
        }
        if (std::ranges::count(job.branches, branch) == 0) {
            job.branches.push_back(std::move(branch));
        }
    }
    return job;
}

/// One map of all that the client passes on. `sections` is told where each key of the client's own comes from.
Object* Evaluator::flatOptionsOf(const Sighting& sighting, std::map<std::string, std::string>& sections)
{
    if (sighting.client->sections.empty()) {
        return sighting.options;
    }
    Object* options = make(Kind::Map, {});
    const auto add = [&](Object* fields, const std::string& section) {
        merge(options, fields);
        for (const auto& entry : fields->members.entries()) {
            sections[entry.first] = section;
        }
    };
    if (sighting.section != nullptr) {
        add(sighting.section, sighting.call->section->keyword);
        add(sighting.options, "");
        return options;
    }
    // Only the section for the URI's provider is passed on, and none for a local path.
    options->open = sighting.options->open;
    const Object* uri = single(sighting.uri);
    const std::string scheme = contains(uri->text, "://") ? uri->text.substr(0, uri->text.find("://")) : "";
    const bool anyScheme = scheme.empty() && !uri->is(Kind::Text) && !uri->text.starts_with('/');
    for (const auto& [name, section] : sighting.client->sections) {
        const Slot* slot = sighting.options->members.find(name);
        if (slot != nullptr && (anyScheme || std::ranges::count(section.schemes, scheme) > 0)) {
            add(copyOf(choice(*slot), {}), name);
        }
    }
    return options;
}

Job Evaluator::jobOf(const Sighting& sighting)
{
    const Scoped path(m_path, sighting.path);
    std::map<std::string, std::string> sections;
    Job job = jobOf(flatOptionsOf(sighting, sections));
    for (JobOption& option : job.options) {
        option.section = sections[option.key];
    }
    job.place = sighting.place;
    job.client = sighting.client->name;
    job.sources = m_sources;
    if (sighting.call != nullptr) {
        const Object* uri = single(sighting.uri);
        job.format = sighting.call->format;
        job.writes = sighting.call->writes;
        job.variables = jobOf(sighting.variables).options;
        job.uri = uri->is(Kind::Text) ? std::optional(uri->text) : std::nullopt;
        job.uriPattern = uri->is(Kind::Unknown) ? uri->text : "";
    }
    return job;
}

Evaluation Evaluator::evaluation()
{
    Evaluation result{.runs = m_commands};
    for (const auto& [term, called] : m_called) {
        result.called.insert(definitionOf(called));
    }
    for (const Sighting& sighting : m_sightings) {
        Object* top = make(Kind::Scope, sighting.place);
        Frame frame{top, top};
        const Scoped inner(m_frame, &frame);
        result.runs.push_back(
            {jobOf(sighting), sighting.premise.assumed, sighting.premise.unreachable, sighting.borrowed});
    }
    return result;
}

std::vector<NamedValue> Evaluator::namedValues()
{
    Object* top = make(Kind::Scope, {&m_entry, {}});
    Frame frame{top, top};
    const Scoped inner(m_frame, &frame);
    std::map<std::size_t, NamedValue> byOffset;
    for (const Named& named : m_named) {
        const Scoped path(m_path, named.path);
        if (named.value->is(Kind::Text)) {
            byOffset.try_emplace(named.place.span.begin, NamedValue{named.name, named.place, named.value->text});
        } else if (named.value->is(Kind::Map) && !byOffset.contains(named.place.span.begin)) {
            byOffset[named.place.span.begin] = {named.name, named.place, std::nullopt, jobOf(named.value)};
            byOffset[named.place.span.begin].map.sources = m_sources;
        }
    }
    std::vector<NamedValue> values;
    values.reserve(byOffset.size());
    for (auto& [offset, value] : byOffset) {
        values.push_back(std::move(value));
    }
    return values;
}

Evaluation evaluateFile(Repository& repository, const SourceFile& file, const Document* environment, const Leads& leads)
{
    Evaluator evaluator(repository, file, environment);
    evaluator.runAll(leads);
    return evaluator.evaluation();
}

std::vector<NamedValue> evaluateNames(Repository& repository, const SourceFile& file, const Document* environment)
{
    Evaluator evaluator(repository, file, environment);
    evaluator.runAll({""});
    return evaluator.namedValues();
}

} // namespace tablewright::code
