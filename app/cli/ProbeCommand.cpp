// SPDX-License-Identifier: MIT
#include "Command.h"
#include "common/Text.h"
#include "probe/Probe.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright::cli {
namespace {

Json probeResultsJson(const std::vector<ProbeResult>& results)
{
    Json stores = Json::array();
    for (const ProbeResult& result : results) {
        stores.push_back({{"store", result.store.text()},
                          {"status", probeStatusName(result.status)},
                          {"cause", result.cause.empty() ? Json() : Json(result.cause)},
                          {"detail", result.detail},
                          {"millis", result.millis}});
    }
    return stores;
}

void printProbeResults(Invocation& invocation, const std::vector<ProbeResult>& results)
{
    Rows rows{{"store", "status", "time", "detail"}};
    for (const ProbeResult& result : results) {
        rows.push_back({result.store.text(), std::string(probeStatusName(result.status)),
                        result.millis > 0 ? groupDigits(result.millis) + " ms" : "", result.detail});
    }
    invocation.table(rows);
}

Answer reportProbe(Invocation& invocation, const std::vector<ProbeResult>& results)
{
    if (invocation.wantsJson()) {
        invocation.json({{"stores", probeResultsJson(results)}});
    } else {
        printProbeResults(invocation, results);
    }
    const bool passed = std::ranges::all_of(results, [](const ProbeResult& result) {
        return result.status == ProbeStatus::Ok || result.status == ProbeStatus::Skipped;
    });
    return passed ? Answer::Yes : Answer::No;
}

Answer reportRehearsal(Invocation& invocation, const ProbeRehearsal& rehearsal)
{
    const auto& [contacts, unsent] = rehearsal;
    Json list = Json::array();
    Rows rows{{"store", "host", "as", "credential", "secrets", "from"}};
    for (const Contact& contact : contacts) {
        std::vector<std::string> secrets(contact.secrets.size());
        std::ranges::transform(contact.secrets, secrets.begin(), [&](const Value& v) { return invocation.show(v); });
        list.push_back({{"store", contact.store.text()},
                        {"host", contact.host},
                        {"role", contact.role},
                        {"credential", contact.credential},
                        {"secrets", secrets},
                        {"sources", contact.sources},
                        {"unintended", contact.unintended}});
        rows.push_back({contact.store.text(), contact.host, contact.role, contact.credential,
                        join(secrets, ", ") + (contact.unintended ? " (meant for another host)" : ""),
                        join(contact.sources, ", ")});
    }
    if (invocation.wantsJson()) {
        invocation.json({{"contacts", list}, {"stores", probeResultsJson(unsent)}});
        return Answer::Yes;
    }
    invocation.line(contacts.empty() ? "A test of access would contact no host."
                                     : "A test of access would contact these hosts:");
    if (!contacts.empty()) {
        invocation.table(rows, "  ");
    }
    rows.clear();
    for (const ProbeResult& result : unsent) {
        rows.push_back({result.store.text(), std::string(probeStatusName(result.status)), result.detail});
    }
    invocation.section("It would send nothing to these stores:", rows);
    return Answer::Yes;
}

Answer runProbe(Invocation& invocation)
{
    const bool dryRun = invocation.arguments().has("--dry-run");
    OpenPlan plan = invocation.plan();
    plan.policy.timeout = invocation.timeout();
    const ProbeRequest request{invocation.store(), plan.policy, invocation.now()};
    if (dryRun && !plan.consented && !plan.contacts.empty()) {
        invocation.warn("the table was not opened, so its bases are not listed; give --connect to open it");
        return reportRehearsal(invocation, {plan.contacts});
    }
    if (!dryRun && !plan.consented) {
        throw Error({plan.workspace.path},
                    "a test of access contacts the hosts that this workspace names; see them with "
                    "--dry-run, and allow it with --connect");
    }

    Workspace workspace;
    try {
        workspace = invocation.open(plan);
    } catch (const Unreached& failure) {
        if (dryRun || failure.status() == ProbeStatus::Skipped || !request.store.value_or(StoreId{}).isPrimary()) {
            throw;
        }
        invocation.warn("the table could not be opened, so any bases that it has were not tried");
        return reportProbe(invocation, {{StoreId{}, failure.status(), failure.cause(), failure.what()}});
    }
    const Resolution resolution(workspace.inputs);
    Progress progress;
    return dryRun ? reportRehearsal(invocation, rehearseProbe(resolution, request))
                  : reportProbe(invocation, probe(resolution, workspace.source.get(), request, progress));
}

const Registration probeRegistration([] {
    return Command{
        .name = "probe",
        .summary = "Test access to every store, read-only, with the credential that the engine would pick",
        .details = "Reads one byte of a data file in each store, or lists one name where the table has no file there. "
                   "A store that depends on a random pick, or would get a secret meant for another host, is sent "
                   "nothing. It exits 1 unless every store is ok or skipped.",
        .examples = {"tablewright probe --demo conflicts --dry-run",
                     "tablewright probe s3://lake/events.lance -f prod.json",
                     "tablewright probe events.tablewright.json --connect --store 2 --timeout 5"},
        .takesTable = true,
        .flags = {{"--store", "STORE",
                   "Only this store, primary or a base's id, even if it would get a secret meant for another host"},
                  timeoutFlag(),
                  {"--dry-run", "", "List which secret would go to which host. A remote table is still opened"}},
        .run = runProbe};
});

} // namespace
} // namespace tablewright::cli
