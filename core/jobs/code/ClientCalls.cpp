// SPDX-License-Identifier: MIT
// The calls that make a job. Each gives null for a call that is not its business.
#include "jobs/code/Evaluator.h"

#include "common/Text.h"

#include <fmt/core.h>

namespace tablewright::code {
namespace {

constexpr std::string_view connectionUri = "<uri>";
constexpr std::string_view connectionOptions = "<options>";
constexpr std::string_view borrowedSession = "<session>";

/// Whether a name is asked of a library itself, and not of something that a call gave.
bool isNamedByImport(const Object* callee)
{
    for (; callee != nullptr && callee->is(Object::Kind::Unknown); callee = callee->link) {
        if (callee->name.empty()) {
            return false;
        }
    }
    return true;
}

const ClientCall* callOf(const JobClient& client, const Object* callee)
{
    const std::string qualified = fmt::format("{}.{}", callee->link->name, callee->name);
    const bool imported = isNamedByImport(callee) && clientImportedAs(callee->package) == &client;
    const auto found = std::ranges::find_if(client.calls, [&](const ClientCall& call) {
        return (call.receiver == ClientCall::Receiver::Package) == imported &&
               std::ranges::count(call.names, callee->name) + std::ranges::count(call.names, qualified) > 0;
    });
    return found == client.calls.end() ? nullptr : &*found;
}

} // namespace

/// A data frame can come from anywhere, so a method of something unknown is known by the libraries that are imported.
const JobClient* Evaluator::clientOfMethod(Object* callee)
{
    if (const JobClient* client = clientImportedAs(callee->package);
        client != nullptr && callOf(*client, callee) != nullptr) {
        return client;
    }
    const Object* receiver = callee->link;
    if (!receiver->is(Kind::Unknown) || (!callee->package.empty() && isNamedByImport(callee))) {
        return nullptr;
    }
    const JobClient* best = nullptr;
    for (const JobClient& client : jobClients()) {
        const bool imported =
            std::ranges::any_of(client.imports, [this](const std::string& name) { return m_libraries.contains(name); });
        const ClientCall* call = client.script != inPython() ? callOf(client, callee) : nullptr;
        if (call != nullptr &&
            (imported || (call->receiver == ClientCall::Receiver::Frame && m_repository.imports(client)))) {
            best = best == nullptr || imported ? &client : best;
        }
    }
    return best;
}

Object* Evaluator::callClient(Object* callee, const Passed& passed, SourcePlace place)
{
    if (callee->link == nullptr || callee->name.empty()) {
        return nullptr;
    }
    if (const JobClient* client = clientImportedAs(callee->package)) {
        if (std::ranges::count(client->records, callee->name) > 0) {
            Object* record = make(Kind::Map, place);
            update(record, passed);
            return record;
        }
        if (callee->name == client->defaultCall) {
            if (Object* given = argument(passed, {}, client->defaultArgument); !given->isNothing()) {
                write(m_defaults, client->name, given);
            }
            return unknown(place);
        }
    }
    const JobClient* client = isClientCallName(callee->name) ? clientOfMethod(callee) : nullptr;
    return client != nullptr ? sight(*client, *callOf(*client, callee), callee, passed, place) : nullptr;
}

Object* Evaluator::sight(const JobClient& client, const ClientCall& spec, Object* callee, const Passed& passed,
                         SourcePlace place)
{
    Object* uri = argument(passed, spec.uri.position, spec.uri.keyword);
    Object* given = argument(passed, spec.options.position, spec.options.keyword);
    if (client.script) {
        // Everything may also stand in one object: connect({uri, storageOptions}).
        const auto from = [&](Object* holder, const std::string& name) {
            return forEach(holder, [&](Object* one) {
                return one->isNothing() ? one : item(one, make(Kind::Text, place, name), place);
            });
        };
        const bool inOne =
            std::ranges::any_of(alternatives(uri), [](const Alternative& each) { return each.value->is(Kind::Map); });
        given = from(inOne ? uri : given, spec.options.keyword);
        uri = inOne ? from(uri, spec.uri.keyword) : uri;
    }
    if (const Slot* fallback = m_defaults->members.find(client.name)) {
        const Condition missing = given->is(Kind::Unknown) ? Condition::Never : isNothing(given);
        given = choice({{Conditions::negation(missing), given},
                        {m_conditions.both(missing, coverage(*fallback)), choice(*fallback)}});
    }
    const auto& opened = uri->guesses;
    Object* options = make(Kind::Map, {});
    if (spec.receiver == ClientCall::Receiver::Connection) {
        const auto& known = callee->link->guesses;
        const auto base = known.find(connectionUri);
        if (base == known.end() && given->isNothing()) {
            return nullptr;
        }
        merge(options, base != known.end() ? known.find(connectionOptions)->second : callee->link);
        Object* root = base != known.end() ? single(base->second) : unknown(place);
        uri = concatenate({root, make(Kind::Text, place, root->text.ends_with('/') ? "" : "/"), uri,
                           make(Kind::Text, place, ".lance")},
                          place);
    } else if (const auto table = opened.find(connectionUri); table != opened.end()) {
        uri = table->second;
    }
    merge(options, given);

    // The job is named by the line of the method, not of the start of a long chain.
    if (passed.call != nullptr && (*passed.call)[0].kind == Term::Kind::Member) {
        place.span.begin = (*passed.call)[0][1].span.begin;
    }
    noteJob();
    if (!m_muted) {
        m_sightings.push_back({&client, &spec, place, uri, options, copyOf(m_variables, place), m_path, m_premise});
        if (spec.section) {
            m_sightings.back().section = copyOf(argument(passed, spec.section->position, spec.section->keyword), {});
        }
    }
    Object* result = unknown(place);
    result->link = callee;
    result->package = client.imports.front();
    result->none = Condition::Never;
    result->truth = Condition::Always;
    result->guesses.emplace(connectionUri, uri);
    result->guesses.emplace(connectionOptions, options);
    return result;
}

Object* Evaluator::startSpark(SourcePlace place, bool borrowed)
{
    Object* session = make(Kind::Spark, place);
    session->open = borrowed ? Condition::Always : Condition::Never;
    noteJob();
    if (!m_muted) {
        m_sightings.push_back(
            {&clientNamed("spark", false), nullptr, place, nullptr, session, nullptr, m_path, m_premise, borrowed});
    }
    return session;
}

Object* Evaluator::callSpark(Object* callee, const Passed& passed, SourcePlace place)
{
    const std::string_view name = callee->name;
    const JobClient* client = clientImportedAs(callee->package);
    if (client != nullptr && client->name == "spark" && isNamedByImport(callee)) {
        if (name == "SparkConf") {
            return make(Kind::Spark, place);
        }
        if (isAmong(name, {"configure_spark_with_delta_pip", "GlueContext"}) ||
            (name == "SparkSession" && !passed.positional.empty())) {
            return argument(passed, 0, name == "GlueContext" ? "sparkContext" : "spark_session_builder");
        }
        const bool existing = name == "getOrCreate" && callee->link->name == "SparkContext";
        if (existing || isAmong(name, {"SparkContext", "Builder"})) {
            Object* session = startSpark(place, false);
            merge(session, argument(passed, existing ? std::optional<std::size_t>(0) : std::nullopt, "conf"));
            return session;
        }
    }
    if (callee->package == "airflow" && isAmong(name, {"SparkSubmitOperator", "SparkSubmitHook"})) {
        merge(startSpark(place, false), argument(passed, {}, "conf"));
        return unknown(place);
    }
    sightCommandIn(callee, passed);
    // Settings for a session that a caller or the host supplies.
    const std::string& key =
        isAmong(name, {"set", "config"}) && inPython() ? single(argument(passed, 0, "key"))->text : "";
    if (!key.starts_with("fs.") && !key.starts_with("spark.")) {
        return nullptr;
    }
    Object* session = callee->link;
    const auto leadsToSettings = [](const Object* step) {
        return step->name.empty()
                   ? step->link != nullptr && isAmong(step->link->name, {"hadoopConfiguration", "getConf"})
                   : isAmong(step->name,
                             {"conf", "_conf", "sparkContext", "_sc", "_jsc", "hadoopConfiguration", "getConf"});
    };
    while (leadsToSettings(session) && session->link->is(Kind::Unknown)) {
        session = session->link;
    }
    if (session == callee->link && name == "set" && !m_libraries.contains("pyspark")) {
        return nullptr;
    }
    const auto [known, isNew] = session->guesses.try_emplace(std::string(borrowedSession));
    if (isNew || m_muted || known->second->assumed) {
        known->second = startSpark(place, true);
        known->second->assumed = m_muted;
    }
    return callSparkMethod(known->second, name, passed, place);
}

Object* Evaluator::callSparkMethod(Object* session, std::string_view name, const Passed& passed, SourcePlace place)
{
    // Hadoop's own configuration is a view of the session in which Spark's prefix means nothing.
    Object* const called = session;
    session = called->link != nullptr ? called->link : session;
    if (name == "hadoopConfiguration") {
        Object* view = make(Kind::Spark, place);
        view->link = session;
        return view;
    }
    if (isAmong(name, {"config", "set", "setIfMissing", "setBoolean", "setInt", "setLong", "setAll"})) {
        Object* key = argument(passed, 0, "key");
        Object* value = argument(passed, 1, "value");
        if (value->is(Kind::Undefined)) {
            for (Object* settings : {key, argument(passed, 2, "conf"), argument(passed, {}, "map")}) {
                merge(session, settings);
            }
            return session;
        }
        OptionSite* site = nullptr;
        if (const Term* call = passed.call;
            call != nullptr && call->parts.size() == 3 && (*call)[0].kind == Term::Kind::Member) {
            const auto written = [call](std::size_t index) -> const Term& {
                return (*call)[index].kind == Term::Kind::Pair ? (*call)[index][1] : (*call)[index];
            };
            // In a chain the entry is ".config(…)", and otherwise it is the whole statement.
            const Term& receiver = (*call)[0][0];
            const bool alone = call == m_statement && !contains(placeOf(receiver).text(), "\n") &&
                               !contains(placeOf(receiver).text(), "\"");
            const std::size_t dot = place.file->text().rfind('.', (*call)[0][1].span.begin);
            site = siteOf(written(1), written(2), {alone ? call->span.begin : dot, call->span.end}, false);
            site->unread = called != session && single(key)->text.starts_with("spark.hadoop.");
        }
        const Slot* slot = session->members.find(single(key)->text);
        if (name != "setIfMissing" || slot == nullptr) {
            store(session, key, value, site);
        }
        return session;
    }
    if (isAmong(name, {"getOrCreate", "create"})) {
        // What is set on every way to here is not conditional.
        for (Sighting& sighting : m_sightings) {
            if (sighting.options == session) {
                sighting.path = session->truth ? m_conditions.either(sighting.path, m_path) : m_path;
            }
        }
        session->truth = Condition::Always;
        return session;
    }
    const bool same =
        name.starts_with("set") || isAmong(name, {"appName", "master", "remote", "enableHiveSupport", "withExtensions",
                                                  "getConf", "sc", "getAll", "serverless", "profile"});
    return same ? session : nullptr;
}

} // namespace tablewright::code
