// SPDX-License-Identifier: MIT
#include "cli/Describe.h"
#include "common/Text.h"
#include "rules/SecretReach.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright::cli {
namespace {

Json reachJson(Invocation& invocation, const SecretReach& reach)
{
    Json keys = Json::array();
    for (const Assignment* key : reach.assignments) {
        keys.push_back({{"key", key->key}, {"source", sourceName(key->source)}, {"origin", originJson(key->origin())}});
    }
    Json destinations = Json::array();
    for (const Destination& destination : reach.destinations) {
        destinations.push_back({{"host", destination.host},
                                {"stores", storesJson(destination.stores)},
                                {"how", destination.how},
                                {"unintended", destination.unintended},
                                {"certain", destination.certain}});
    }
    return {{"secret", invocation.show(reach.secret)},
            {"keys", std::move(keys)},
            {"destinations", std::move(destinations)}};
}

void printReach(Invocation& invocation, const SecretReach& reach)
{
    std::vector<std::string> places;
    places.reserve(reach.assignments.size());
    for (const Assignment* key : reach.assignments) {
        places.push_back(fmt::format("{} ({})", key->key, key->origin().text()));
    }
    invocation.line(fmt::format("{}: {}", invocation.show(reach.secret), listInWords(places)));
    Rows rows;
    rows.reserve(reach.destinations.size());
    for (const Destination& destination : reach.destinations) {
        rows.push_back({destination.host, destination.how, "for " + describeStores(destination.stores),
                        destination.unintended ? "NOT MEANT FOR THIS HOST"
                        : destination.certain  ? ""
                                               : "depends on a random pick"});
    }
    invocation.table(rows.empty() ? decltype(rows){{"not used by any store"}} : rows, "  ");
}

Answer runSecrets(Invocation& invocation)
{
    const Resolution resolution(invocation.open().inputs);
    const std::vector<SecretReach> reaches = secretReach(resolution);
    if (invocation.wantsJson()) {
        const auto secrets = [&](const JsonSink& add) {
            for (const SecretReach& reach : reaches) {
                add(reachJson(invocation, reach));
            }
        };
        invocation.json({{"engine", resolution.inputs().engine.text()}, {"secrets", invocation.list(secrets)}});
        return Answer::Yes;
    }
    std::size_t astray = 0;
    for (const SecretReach& reach : reaches) {
        printReach(invocation, reach);
        invocation.line();
        astray += std::ranges::any_of(reach.destinations, &Destination::unintended) ? 1 : 0;
    }
    invocation.line(
        astray == 0
            ? fmt::format("{}; none reaches a host that it was not meant for.", counted(reaches.size(), "secret"))
            : fmt::format("{}; {} would reach a host that {} not meant for.", counted(reaches.size(), "secret"), astray,
                          astray == 1 ? "it was" : "they were"));
    return Answer::Yes;
}

const Registration secretsCommand([] {
    return Command{
        .name = "secrets",
        .summary = "Show which hosts will receive each secret",
        .details =
            "Lists each distinct secret by its label, with the keys that hold it and every host that is sent it or "
            "gets requests signed with it, proxies and sign-in hosts included. No store is contacted.\n\n"
            "Exits with 0 whatever check would find.",
        .examples = {"tablewright secrets --demo conflicts",
                     "tablewright secrets events.lance -f prod.json --env-file job.env"},
        .takesTable = true,
        .run = runSecrets,
    };
});

} // namespace
} // namespace tablewright::cli
