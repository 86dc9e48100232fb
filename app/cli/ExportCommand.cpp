// SPDX-License-Identifier: MIT
#include "cli/Command.h"

#include "cli/Describe.h"
#include "cli/ManyTables.h"
#include "cli/Waiting.h"
#include "common/Text.h"
#include "estate/EstateExport.h"
#include "estate/Reports.h"
#include "export/Export.h"
#include "rules/Check.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tablewright::cli {
namespace {

bool isEstateReport(std::string_view format)
{
    return format == "csv" || format == "html";
}

ExportRequest exportRequestOf(const Invocation& invocation)
{
    const Arguments& arguments = invocation.arguments();
    ExportRequest request;
    request.format = arguments.value("--as").value_or("json");
    if (!isEstateReport(request.format)) {
        exportFormatNamed(request.format);
    }
    request.reverse = arguments.has("--reverse");
    request.store = invocation.store();
    const std::string secrets = arguments.value("--secrets").value_or("inline");
    if (secrets != "inline" && secrets != "env") {
        throw Error("--secrets takes inline or env");
    }
    request.secretsFromEnvironment = secrets == "env";
    for (const std::string& text : arguments.values("--variable")) {
        request.variables.insert(splitAssignment(text, "--variable", "KEY=NAME"));
    }
    if (!request.secretsFromEnvironment && (arguments.has("--variable") || arguments.has("--env-out"))) {
        throw Error("--variable and --env-out go with --secrets env");
    }
    if (arguments.has("--env-out") && arguments.value("--out").value_or("-") == "-") {
        throw Error("--env-out goes with --out FILE");
    }
    return request;
}

/// `workspace` has the files that --out must not replace.
Answer deliverExport(Invocation& invocation, const Workspace& workspace, const ExportRequest& request,
                     const Export& result, const std::vector<Finding>& errors)
{
    const Arguments& arguments = invocation.arguments();
    Json findings = Json::array();
    for (const Finding& error : errors) {
        findings.push_back(findingJson(error));
        invocation.complain(fmt::format("error: {}{} [{}]", error.origin.file.empty() ? "" : error.origin.text() + ": ",
                                        error.title, error.rule));
        if (error.aboutProperty) { // The script's engine may not be the one that `check` goes by.
            invocation.complain("  " + error.message);
        }
    }
    if (!errors.empty() && !arguments.has("--force")) {
        invocation.complain(fmt::format("nothing was exported because of {}; see tablewright check, or give --force",
                                        counted(errors.size(), "error")));
        if (invocation.wantsJson()) {
            invocation.json({{"format", request.format}, {"exported", false}, {"findings", std::move(findings)}});
        }
        return Answer::No;
    }

    const std::string path = arguments.value("--out").value_or("-");
    const bool toFile = path != "-";
    if (toFile) {
        saveExport(workspace, result, path, arguments.value("--env-out").value_or(""));
    }
    for (const std::string& warning : result.warnings) {
        invocation.warn(warning);
    }
    if (invocation.wantsJson() &&
        (toFile || isEstateReport(request.format) || exportFormatNamed(request.format).extension != "json")) {
        invocation.json({{"format", request.format},
                         {"exported", true},
                         {"file", toFile ? Json(path) : Json()},
                         {"text", toFile ? Json() : Json(result.text)},
                         {"warnings", result.warnings}});
    } else if (toFile) {
        invocation.line("Wrote " + path + (result.holdsSecret ? ", which holds secrets and only you can read." : "."));
    } else {
        invocation.raw(result.text);
    }
    return Answer::Yes;
}

Answer exportAll(Invocation& invocation, const OpenPlan& plan, const ExportRequest& request)
{
    const Estate estate = isEstateReport(request.format) ? readAllToCheck(invocation, plan) : readAll(invocation, plan);
    Export result;
    std::vector<Finding> errors;
    if (isEstateReport(request.format)) {
        const Overview overview = checkAll(invocation, plan, estate);
        result.text =
            request.format == "csv" ? overviewCsv(overview) : overviewHtml(overview, estate, invocation.now());
    } else {
        EstateExport written =
            exportEstate(estate, plan.workspace.inputs, request, invocation.now(), Waiting("Exporting").progress());
        result = std::move(written.result);
        for (const SharedCause* cause : written.findings.rankedCauses()) {
            if (cause->isProblem() && cause->finding.severity == Severity::Error) {
                errors.push_back(findingForPeople(written.findings, *cause));
            }
        }
    }
    for (const auto& table : estate.tables) {
        if (!table->table) {
            invocation.complain(fmt::format("error: {} cannot be read: {}", table->name, table->error));
        }
    }
    const Answer delivered = deliverExport(invocation, plan.workspace, request, result, errors);
    return delivered == Answer::No ? delivered : answerOfReading(estate);
}

Answer runExport(Invocation& invocation)
{
    const ExportRequest request = exportRequestOf(invocation);
    const OpenPlan plan = invocation.plan();
    if (plan.workspace.all) {
        return exportAll(invocation, plan, request);
    }
    if (isEstateReport(request.format)) {
        throw Error(request.format + " is a report on many tables, so it needs --all");
    }
    const Workspace workspace = invocation.open(plan);
    const Resolution resolution(workspace.inputs);
    const Export result = renderExport(resolution, request);
    return deliverExport(invocation, workspace, request, result,
                         blockingFindings(workspace.inputs, check(resolution, invocation.now()), request));
}

const Registration exportCommand([] {
    std::vector<std::string> formats;
    for (const ExportFormat& format : exportFormats()) {
        formats.emplace_back(format.name);
    }
    return Command{
        .name = "export",
        .summary = "Validate the options, and write them for a job to use",
        .details =
            "Writes the options with their keys as you wrote them, or the pending property edits. This is the only "
            "command that prints secrets unasked. A file that holds one is readable by its owner alone.\n\n"
            "With errors it writes nothing and exits with 1, unless it is forced.",
        .examples = {"tablewright export --demo clean --as python --secrets env",
                     "tablewright export --demo clean --as env --store 2 --out eu.env",
                     "tablewright export --demo delta --property delta.randomizeFilePrefixes=true --as sql"},
        .takesTable = true,
        .flags = {{"--as", "FORMAT",
                   "One of " + join(formats, ", ") + "; json unless given. With --all, also the reports csv and html"},
                  {"--store", "STORE", "Only what one store gets: primary or a base's id"},
                  {"--out", "FILE", "Write to this file, not to standard output"},
                  {"--secrets", "inline|env", "Put secrets in the file, or take them from environment variables"},
                  {"--variable", "KEY=NAME", "Take this key from a variable that you name", true},
                  {"--env-out", "FILE", "Also write the shell lines that set the variables to the secrets"},
                  {"--reverse", "", "Write the code that undoes the property edits"},
                  {"--force", "", "Export in spite of errors"}},
        .run = runExport,
    };
});

} // namespace
} // namespace tablewright::cli
