// SPDX-License-Identifier: MIT
#include "cli/CheckReports.h"
#include "cli/Describe.h"
#include "cli/ManyTables.h"
#include "cli/Waiting.h"
#include "common/Text.h"
#include "estate/Clones.h"
#include "resolve/EngineChoice.h"
#include "rules/Check.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright::cli {
namespace {

void printFindingsText(Invocation& invocation, const Resolution& resolution, const std::vector<Finding>& findings)
{
    for (const Finding& finding : findings) {
        printFinding(invocation, finding);
        invocation.line();
    }
    invocation.line(fmt::format("{} in {}, checked against {}.", describeCounts(findings),
                                counted(resolution.stores().size(), "store"), resolution.inputs().engine.title()));
    if (const std::string assumption = describeAssumption(resolution.inputs()); !assumption.empty()) {
        invocation.line(assumption + " --engine names another, or a version.");
    }
    const auto fixable = std::ranges::count_if(findings, [](const Finding& each) { return each.hasSafeFix(); });
    if (fixable > 0) {
        invocation.line(fmt::format("{} a safe fix; see `tablewright fix`.",
                                    fixable == 1 ? "1 problem has" : fmt::format("{} problems have", fixable)));
    }
    invocation.line("Access was not tested; `tablewright probe` tests each store.");
}

/// Ignored findings stand apart, so that a script which counts errors agrees with the exit status.
void printFindingsJson(Invocation& invocation, const Resolution& resolution, const std::vector<Finding>& findings)
{
    Json report = engineJson(resolution.inputs());
    for (const bool waived : {false, true}) {
        report[waived ? "waived" : "findings"] = invocation.list([&findings, waived](const JsonSink& add) {
            for (const Finding& finding : findings) {
                if (finding.waived.has_value() == waived) {
                    add(findingJson(finding));
                }
            }
        });
    }
    invocation.json(report);
}

Answer runCheck(Invocation& invocation)
{
    const bool strict = invocation.arguments().has("--strict");
    const std::optional<std::string> report = reportFormat(invocation);
    const OpenPlan plan = invocation.plan();
    examineWaivers(invocation, plan.workspace.inputs.waivers);
    if (plan.workspace.all) {
        return runCheckAll(invocation, plan);
    }
    Workspace workspace = invocation.open(plan);
    if (workspace.source && invocation.arguments().has("--files")) {
        workspace.inputs.sharedFiles =
            findMissingFiles(*workspace.source, workspace.inputs.location, Waiting("Looking for files").progress());
    }
    const Resolution resolution(workspace.inputs);
    const Engine& engine = resolution.inputs().engine;
    const std::vector<Finding> findings = check(resolution, invocation.now());

    if (report) {
        printReport(invocation, *report, findings, engine, fileStandingFor(workspace));
    } else if (invocation.wantsJson()) {
        printFindingsJson(invocation, resolution, findings);
    } else {
        printFindingsText(invocation, resolution, findings);
    }
    return std::ranges::any_of(findings, [strict](const Finding& each) { return fails(each, strict); }) ? Answer::No
                                                                                                        : Answer::Yes;
}

const Registration checkCommand([] {
    return Command{
        .name = "check",
        .summary = "Find what will fail, be ignored or be picked at random",
        .details =
            "An error means that a store cannot be opened, that requests will fail or that the result is random. A "
            "warning means that something is ignored, replaced or sent where it was not meant to go. No store is "
            "contacted, so a clean check does not mean that access works. `tablewright rules` lists the rules. With "
            "--all, one cause is one problem, however many tables it affects.\n\n"
            "Exits with 1 on an error, and with --strict on a warning too.",
        .examples = {"tablewright check --demo conflicts",
                     "tablewright check events.lance -f prod.json --engine lance@0.38.3",
                     "tablewright check --all s3://lake/warehouse -f prod.json --require delta.appendOnly=true",
                     "tablewright check prod.tablewright.json --strict --waive unknown-key:new_key --report sarif"},
        .takesTable = true,
        .flags = {{"--strict", "", "Fail on warnings too"},
                  {"--files", "", "Also look for the local files that a clone needs from outside its own folder"},
                  {"--report", "FORMAT", "Print a report for CI: sarif or junit"}},
        .run = runCheck,
    };
});

} // namespace
} // namespace tablewright::cli
