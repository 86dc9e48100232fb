// SPDX-License-Identifier: MIT
#include "Command.h"
#include "common/Text.h"
#include "probe/Probe.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright::cli {
namespace {

Flag timeoutFlag()
{
    return {"--timeout", "SECONDS", "How long a server may stay silent (default 15)"};
}

Millis timeoutOf(const Arguments& arguments)
{
    constexpr double longest = 3600;
    const std::optional<std::string> text = arguments.value("--timeout");
    if (!text) {
        return ConnectPolicy().timeout;
    }
    double seconds = 0;
    const char* end = text->data() + text->size();
    const bool inRange =
        std::from_chars(text->data(), end, seconds).ptr == end && seconds >= 0.01 && seconds <= longest;
    if (!inRange) {
        throw Error("--timeout takes a number of seconds from 0.01 to 3600");
    }
    return static_cast<Millis>(seconds * 1000);
}

std::optional<StoreId> probedStore(const Arguments& arguments)
{
    const std::optional<std::string> text = arguments.value("--store");
    const std::optional<StoreId> store = text ? StoreId::parse(*text) : std::nullopt;
    if (text && !store) {
        throw Error("--store takes primary or a base's id");
    }
    return store;
}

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
    std::vector<std::vector<std::string>> rows{{"store", "status", "time", "detail"}};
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

Answer reportContacts(Invocation& invocation, const std::vector<Contact>& contacts,
                      const std::vector<ProbeResult>& notContacted)
{
    Json list = Json::array();
    std::vector<std::vector<std::string>> rows{{"store", "host", "as", "credential", "secrets", "from"}};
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
        invocation.json({{"contacts", list}, {"stores", probeResultsJson(notContacted)}});
        return Answer::Yes;
    }
    invocation.line(contacts.empty() ? "A probe would contact no host." : "A probe would contact these hosts:");
    if (!contacts.empty()) {
        invocation.table(rows, "  ");
    }
    if (!notContacted.empty()) {
        invocation.line();
        invocation.line("It would send nothing to these stores:");
        rows.clear();
        for (const ProbeResult& result : notContacted) {
            rows.push_back({result.store.text(), std::string(probeStatusName(result.status)), result.detail});
        }
        invocation.table(rows, "  ");
    }
    return Answer::Yes;
}

Answer rehearseProbe(Invocation& invocation, const Resolution& resolution, const ProbeRequest& request)
{
    const std::vector<ProbeResult> foreseen = foreseeProbe(resolution, request);
    std::vector<StoreId> stores;
    for (const ResolvedStore& store : resolution.stores()) {
        if (request.store.value_or(store.id) == store.id &&
            !std::ranges::binary_search(foreseen, store.id, {}, &ProbeResult::store)) {
            stores.push_back(store.id);
        }
    }
    return reportContacts(invocation, plannedContacts(resolution, stores), foreseen);
}

Answer runProbe(Invocation& invocation)
{
    const Arguments& arguments = invocation.arguments();
    const bool dryRun = arguments.has("--dry-run");
    OpenPlan plan = planOpen(arguments);
    plan.policy.timeout = timeoutOf(arguments);
    const ProbeRequest request{probedStore(arguments), plan.policy, invocation.now()};
    for (const std::string& notice : plan.workspace.notices) {
        invocation.warn(notice);
    }
    if (dryRun && !plan.consented && !plan.contacts.empty()) {
        invocation.warn("the table was not opened, so its bases are not listed; give --connect to open it");
        return reportContacts(invocation, plan.contacts, {});
    }
    if (!dryRun && !plan.consented) {
        throw Error({plan.workspace.path}, "a probe contacts the hosts that this workspace names; see them with "
                                           "--dry-run, and allow it with --connect");
    }

    Progress progress;
    Workspace workspace;
    try {
        workspace = openWorkspace(plan, progress);
    } catch (const Unreached& failure) {
        if (dryRun || failure.status() == ProbeStatus::Skipped || !request.store.value_or(StoreId{}).isPrimary()) {
            throw;
        }
        invocation.warn("the table could not be opened, so any bases that it has were not tried");
        return reportProbe(invocation, {{StoreId{}, failure.status(), failure.cause(), failure.what()}});
    }
    const Resolution resolution(workspace.inputs);
    return dryRun ? rehearseProbe(invocation, resolution, request)
                  : reportProbe(invocation, probe(resolution, workspace.source.get(), request, progress));
}

const Registration probeRegistration([] {
    return Command{
        .name = "probe",
        .summary = "Try every store, read-only, with the credential that the engine would pick",
        .details = "Reads one byte of a data file in each store, or lists one name where the table has no file there. "
                   "A store that depends on a random pick, or would get a secret meant for another host, is sent "
                   "nothing. It exits 1 unless every store is ok or skipped.",
        .examples = {"tablewright probe --demo conflicts --dry-run",
                     "tablewright probe s3://lake/events.lance -f prod.json",
                     "tablewright probe events.tablewright.json --connect --store 2 --timeout 5"},
        .takesTable = true,
        .flags = {{"--store", "STORE", "Only this store, primary or a base's id, even if it would be withheld"},
                  timeoutFlag(),
                  {"--dry-run", "", "List which secret would go to which host. A remote table is still opened"}},
        .run = runProbe};
});

Answer runTables(Invocation& invocation)
{
    const Arguments& arguments = invocation.arguments();
    Progress progress;
    const std::vector<std::string> tables = listNamespaceTables(
        {.url = *arguments.value("URL"), .headerFile = arguments.value("--header-file").value_or("")},
        {.timeout = timeoutOf(arguments)}, progress);
    if (invocation.wantsJson()) {
        invocation.json({{"tables", tables}});
        return Answer::Yes;
    }
    for (const std::string& table : tables) {
        invocation.line(table);
    }
    return Answer::Yes;
}

const Registration tablesRegistration([] {
    return Command{.name = "tables",
                   .summary = "List the tables of a Lance REST namespace",
                   .details = "Prints each table's id on a line, as --table-id takes it.",
                   .examples = {"tablewright tables https://catalog.example.com --header-file headers.json"},
                   .flags = {{.names = "URL", .help = "The namespace's address", .required = true},
                             {"--header-file", "FILE", "An option file of HTTP headers for the namespace"},
                             timeoutFlag()},
                   .run = runTables};
});

} // namespace
} // namespace tablewright::cli
