// SPDX-License-Identifier: MIT
#include "cli/CheckReports.h"
#include "cli/Describe.h"
#include "cli/ManyTables.h"
#include "common/Text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright::cli {
namespace {

Json countsJson(const OverviewRow& row)
{
    return {{"errors", row.errors}, {"warnings", row.warnings}};
}

Json causeJson(const Overview& overview, const SharedCause& cause)
{
    Json finding = findingJson(cause.finding);
    finding["tables"] = overview.names(cause.rows);
    if (cause.tables < cause.rows.size()) {
        finding["jobs"] = overview.names(cause.rows, false);
    }
    return finding;
}

void printOverviewJson(Invocation& invocation, const Estate& estate, const Overview& overview)
{
    const std::vector<const SharedCause*> causes = overview.rankedCauses();
    Json members;
    for (const bool waived : {false, true}) {
        members[waived ? "waived" : "findings"] = invocation.list([&, waived](const JsonSink& add) {
            for (const SharedCause* cause : causes) {
                if (cause->finding.waived.has_value() == waived) {
                    add(causeJson(overview, *cause));
                }
            }
        });
    }
    for (const OverviewRow& row : overview.rows()) {
        if (!row.table) {
            const Json table = row.linked.empty() ? Json() : Json(overview.names(row.linked).front());
            members["jobs"].emplace_back(Json{{"name", row.name()}, {"table", table}}).update(countsJson(row));
        }
    }
    const auto tables = [&](const JsonSink& add) {
        for (const OverviewRow& row : overview.rows()) {
            if (row.table) {
                add(tableJson(*row.table, countsJson(row)));
            }
        }
    };
    printEstateJson(invocation, estate, tables, members);
}

} // namespace

Answer runCheckAll(Invocation& invocation, const OpenPlan& plan)
{
    const bool strict = invocation.arguments().has("--strict");
    const std::optional<std::string> report = reportFormat(invocation);
    const Estate estate = readAllToCheck(invocation, plan);
    const Overview overview = checkAll(invocation, plan, estate);
    std::vector<Finding> findings;
    for (const SharedCause* cause : overview.rankedCauses()) {
        Finding& finding = findings.emplace_back(findingForPeople(overview, *cause));
        const auto& first = overview.rows()[cause->rows.front()].table;
        if (report == "sarif" && finding.aboutProperty && first) {
            finding.origin = {fileStandingFor(
                first->workspace ? *first->workspace
                                 : Workspace{.address = first->address, .inputs = {.table = first->table}})};
        }
    }
    if (report) {
        printReport(invocation, *report, findings, {}, fileStandingFor(plan.workspace));
    } else if (invocation.wantsJson()) {
        printOverviewJson(invocation, estate, overview);
    } else {
        for (const Finding& finding : findings) {
            printFinding(invocation, finding);
            invocation.line();
        }
        invocation.line(overview.summary());
    }
    const bool fail = std::ranges::any_of(findings, [strict](const Finding& each) { return fails(each, strict); });
    return fail ? Answer::No : answerOfReading(estate);
}

} // namespace tablewright::cli
