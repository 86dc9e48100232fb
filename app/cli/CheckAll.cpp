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

void printOverviewJson(Invocation& invocation, const Estate& estate, const Overview& overview)
{
    Json tables = Json::array();
    Json members{{"findings", Json::array()}, {"waived", Json::array()}};
    for (const OverviewRow& row : overview.rows()) {
        Json counts{{"errors", row.errors}, {"warnings", row.warnings}};
        if (row.table) {
            tables.push_back(tableJson(*row.table, counts));
            continue;
        }
        Json& job = members["jobs"].emplace_back(Json{
            {"name", row.name()}, {"table", row.linked.empty() ? Json() : Json(overview.names(row.linked).front())}});
        job.update(counts);
    }
    for (const SharedCause* cause : overview.rankedCauses()) {
        Json& finding =
            members[cause->finding.waived ? "waived" : "findings"].emplace_back(findingJson(cause->finding));
        finding["tables"] = overview.names(cause->rows);
        if (cause->tables < cause->rows.size()) {
            finding["jobs"] = overview.names(cause->rows, false);
        }
    }
    printEstateJson(invocation, estate, std::move(tables), members);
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
            finding.origin = {fileStandingFor({.address = first->address, .inputs = {.table = first->table}})};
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
