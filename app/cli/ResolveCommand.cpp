// SPDX-License-Identifier: MIT
#include "catalog/Secrecy.h"
#include "catalog/Values.h"
#include "cli/Describe.h"
#include "common/Text.h"
#include "resolve/EngineChoice.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright::cli {
namespace {

/// What became of a key in one store: its state in JSON, and a sentence for people where it is not simply in force.
struct Outcome {
    std::string_view state;
    std::string remark;
};

Outcome outcomeOf(const Resolution& resolution, const ResolvedStore& store, const Assignment& key)
{
    const KeySpec* spec = resolution.specOf(store, key);
    if (!spec) {
        return {"not-read", "not read"};
    }
    const Setting& setting = *store.setting(settingName(*spec, key));
    if (setting.isUndetermined()) {
        return {"undetermined", "AT RANDOM: also set under another name"};
    }
    if (!setting.isInForce()) {
        return {"outranked", "not used: " + setting.reason};
    }
    if (!meanTheSame(*spec, key.value.reveal(), setting.chosen->value.reveal())) {
        return {"outranked", fmt::format("not used: {} wins.", setting.chosen->key)};
    }
    return {"in-force", ""};
}

/// The values that a key replaced in one store, the latest first.
Assignments overriddenBy(const Resolution& resolution, const Assignment& key)
{
    Assignments lost;
    const Assignment* inherited = key.source == Source::Scoped ? resolution.find(key.name) : nullptr;
    for (const Assignment* first : {key.replaced, inherited && !inherited->base ? inherited : nullptr}) {
        for (const Assignment* each = first; each != nullptr; each = each->replaced) {
            lost.push_back(each);
        }
    }
    return lost;
}

Json::object_t optionsJson(Invocation& invocation, const Resolution& resolution, const ResolvedStore& store,
                           const Assignments& keys)
{
    Json::object_t options;
    for (const Assignment* key : keys) {
        Json overrides = Json::array();
        for (const Assignment* lost : overriddenBy(resolution, *key)) {
            overrides.push_back({{"value", invocation.show(lost->value)},
                                 {"source", sourceName(lost->source)},
                                 {"origin", originJson(lost->origin())}});
        }
        options.emplace_back(key->name, Json{{"value", invocation.show(key->value)},
                                             {"source", sourceName(key->source)},
                                             {"secret", key->value.isSecret()},
                                             {"state", outcomeOf(resolution, store, *key).state},
                                             {"origin", originJson(key->origin())},
                                             {"overrides", std::move(overrides)}});
    }
    return options;
}

Json connectionJson(Invocation& invocation, const Connection& connection)
{
    return {{"endpoint", connection.endpoint ? Json(invocation.show(*connection.endpoint)) : Json()},
            {"host", connection.host.empty() ? Json() : Json(connection.host)},
            {"region", jsonOrNull(connection.region)},
            {"credential", connection.credential ? Json(credentialName(*connection.credential)) : Json()},
            {"identity", jsonOrNull(connection.identity)},
            {"undetermined", connection.undetermined}};
}

std::string shownUri(Invocation& invocation, const ResolvedStore& store)
{
    return invocation.masker().reveals() ? store.uri : redact(store.uri);
}

Json storeJson(Invocation& invocation, const Resolution& resolution, const ResolvedStore& store)
{
    return {{"store", store.id.text()},
            {"name", jsonOrNull(store.name)},
            {"uri", shownUri(invocation, store)},
            {"provider", providerName(store.provider)},
            {"planned", store.planned},
            {"expires_at_millis", jsonOrNull(store.expiresAt)},
            {"credential_expires_at_millis", jsonOrNull(store.credentialExpiresAt)},
            {"options", optionsJson(invocation, resolution, store, resolution.overlay(store))},
            {"environment", optionsJson(invocation, resolution, store, resolution.environment(store))},
            {"connection", connectionJson(invocation, store.connection)}};
}

void printResolutionJson(Invocation& invocation, const Resolution& resolution,
                         const std::vector<const ResolvedStore*>& stores)
{
    const auto storeItems = [&](const JsonSink& add) {
        for (const ResolvedStore* store : stores) {
            add(storeJson(invocation, resolution, *store));
        }
    };
    Json report = engineJson(resolution.inputs());
    report.update({{"stores", invocation.list(storeItems)},
                   {"ignored", keysIn(resolution.ignored())},
                   {"expires_at_millis", jsonOrNull(resolution.expiresAt())},
                   {"refresh_at_millis", jsonOrNull(resolution.refreshAt())}});
    invocation.json(report);
}

std::string describeWhen(const Invocation& invocation, Millis instant)
{
    return fmt::format("{}, {}", describeInstant(instant), describeRelative(instant, invocation.now()));
}

void printStoreKeys(Invocation& invocation, const Resolution& resolution, const ResolvedStore& store,
                    bool withInherited)
{
    Assignments keys = resolution.overlay(store);
    std::ranges::copy(resolution.environment(store), std::back_inserter(keys));
    Rows rows;
    std::size_t unread = 0;
    for (const Assignment* key : keys) {
        Outcome outcome = outcomeOf(resolution, store, *key);
        if (!withInherited && outcome.state == "not-read" && key->source == Source::Shared) {
            ++unread;
            continue;
        }
        if (const Assignments lost = overriddenBy(resolution, *key); outcome.remark.empty() && !lost.empty()) {
            outcome.remark = "overrides " + invocation.show(lost.front()->value);
        }
        rows.push_back({std::string(key->name), key->value.empty() ? "(empty)" : invocation.show(key->value),
                        key->source == Source::Scoped    ? "own"
                        : key->source == Source::Binding ? "base_store_params"
                                                         : std::string(sourceName(key->source)),
                        key->origin().text(), std::move(outcome.remark)});
    }
    invocation.table(rows, "    ");
    if (unread > 0) {
        invocation.line(fmt::format("    and {} that it does not read", counted(unread, "shared key")));
    }
}

void printStore(Invocation& invocation, const Resolution& resolution, const ResolvedStore& store, bool withInherited)
{
    invocation.line(fmt::format("{}{}  {}{}", store.id.isPrimary() ? "primary" : store.id.phrase(),
                                store.name ? " (" + *store.name + ')' : "", shownUri(invocation, store),
                                store.planned ? "  (planned)" : ""));
    Rows summary{{"reaches", fmt::format("{} at {}", providerTitle(store.provider), describeServer(store))},
                 {"credential", describeSigner(store.connection)}};
    if (const Assignment* sas = store.inForce("azure_storage_sas_key")) {
        const std::string permissions = readSas(sas->value.reveal()).permissions;
        summary.back().back() += permissions.empty() ? "" : ", permissions " + permissions;
    }
    if (store.credentialExpiresAt) {
        summary.push_back({"expires", describeWhen(invocation, *store.credentialExpiresAt)});
    }
    if (!store.connection.undetermined.empty()) {
        summary.push_back({"at random", join(store.connection.undetermined, ", ")});
    }
    invocation.table(summary, "  ");
    printStoreKeys(invocation, resolution, store, withInherited);
}

void printResolutionText(Invocation& invocation, const Resolution& resolution,
                         const std::vector<const ResolvedStore*>& stores)
{
    if (const std::string assumption = describeAssumption(resolution.inputs()); !assumption.empty()) {
        invocation.line(assumption);
    }
    invocation.line(fmt::format("What {} makes of {}:", resolution.inputs().engine.title(),
                                counted(resolution.flatMap().size(), "key")));
    for (const ResolvedStore* store : stores) {
        invocation.line();
        printStore(invocation, resolution, *store, stores.size() == 1);
    }
    if (!resolution.ignored().empty()) {
        invocation.line();
        printParagraph(invocation,
                       "Ignored, because the table has no such base: " + listInWords(keysIn(resolution.ignored()), 12),
                       0);
    }
    if (const std::optional<Millis> expiry = resolution.expiresAt()) {
        invocation.line();
        invocation.table({{"Earliest expiry", describeWhen(invocation, *expiry)},
                          {"Refresh is due", describeWhen(invocation, *resolution.refreshAt())}});
    }
}

Answer runResolve(Invocation& invocation)
{
    const Resolution resolution(invocation.open().inputs);
    const std::optional<StoreId> only = invocation.store();
    std::vector<const ResolvedStore*> stores;
    for (const ResolvedStore& store : resolution.stores()) {
        if (!only || only == store.id) {
            stores.push_back(&store);
        }
    }
    if (stores.empty()) {
        throw Error("the table has no " + only->phrase());
    }
    (invocation.wantsJson() ? printResolutionJson : printResolutionText)(invocation, resolution, stores);
    return Answer::Yes;
}

const Registration resolveCommand([] {
    return Command{
        .name = "resolve",
        .summary = "Show the options, endpoint and credential that each store really gets",
        .details =
            "Merges each base's own keys with the shared ones, then reads the result as the engine does: with its "
            "aliases, the job's environment and its order of credentials. Each value comes with its file and line. "
            "It says where the engine picks a value at random.\n\n"
            "Exits with 0 whatever check would find.",
        .examples = {"tablewright resolve --demo conflicts", "tablewright resolve events.lance -f prod.json --store 2",
                     "tablewright resolve events.lance -f prod.json --env-file job.env --json"},
        .takesTable = true,
        .flags = {{"--store", "STORE", "Only this store: primary, or a base's id"}},
        .run = runResolve,
    };
});

} // namespace
} // namespace tablewright::cli
