// SPDX-License-Identifier: MIT
#include "cli/ClientsReport.h"

#include "cli/ManyTables.h"
#include "clients/Matrix.h"

#include <nlohmann/json.hpp>

namespace tablewright::cli {
namespace {

Answer runClients(Invocation& invocation)
{
    const OpenPlan plan = invocation.plan();
    if (plan.workspace.all) {
        return runClientsAll(invocation, plan);
    }
    Workspace workspace = invocation.open(plan);
    Inputs& inputs = workspace.inputs;
    for (const std::string& text : invocation.arguments().values("--client")) {
        // A saved list may serve tables of both formats, but here another format's client is a mistake.
        Engine::parse(Client::parse(text).name, Engine::Role::Client, inputs.table->format);
    }
    if (Progress progress; workspace.source && inputs.writers.empty()) {
        inputs.writers = recentWriters(*workspace.source, progress);
    }
    if (invocation.wantsJson()) {
        invocation.json(clientsJson(inputs, plan.engine.has_value()));
    } else {
        printClients(invocation, inputs, plan.engine.has_value());
    }
    return clientsFail(inputs) ? Answer::No : Answer::Yes;
}

const Registration clientsRegistration([] {
    return Command{
        .name = "clients",
        .summary = "Show who can read the table and append to it, now and after the pending edits",
        .details =
            "Shows the protocol that the engine would leave, the features that the edits add and whether they can "
            "be undone. It lists the clients that --client names, or else every known one, and says of each "
            "answer whether the client was run or is only documented.\n\n"
            "It exits with 1 when a named client cannot read, cannot append although it is named with :write, or loses "
            "access. "
            "While none is named, the table's recent writers must not lose access.",
        .examples = {"tablewright clients --demo delta --engine spark --property delta.enableDeletionVectors=true",
                     "tablewright clients --demo clean --client pylance@0.38.3:write --client lancedb"},
        .takesTable = true,
        .run = runClients};
});

} // namespace
} // namespace tablewright::cli
