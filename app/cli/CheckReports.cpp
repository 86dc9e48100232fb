// SPDX-License-Identifier: MIT
#include "cli/CheckReports.h"

#include "cli/Describe.h"
#include "common/Encoding.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "rules/Check.h"
#include "rules/Rule.h"
#include "tables/delta/LogIndex.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>

namespace tablewright::cli {
namespace {

std::string messageWithFix(const Finding& finding)
{
    return finding.fix ? fmt::format("{} Fix: {}.", finding.message, finding.fix->description) : finding.message;
}

/// Even in SARIF's plain text, [text](target) is a link.
std::string sarifText(std::string_view text)
{
    return replaceAll(replaceAll(replaceAll(printable(text), "\\", "\\\\"), "[", "\\["), "]", "\\]");
}

std::string newestMetadataFile(const Table& table)
{
    if (table.format == Format::Delta) {
        return delta::logPath(table.version, "json");
    }
    return table.invertedManifestNames ? fmt::format("_versions/{:020}.manifest", ~table.version)
                                       : fmt::format("_versions/{}.manifest", table.version);
}

bool isOnDisk(const std::string& path)
{
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

Json sarifLocations(const Origin& origin)
{
    const std::string path = percentEncode(origin.file, [](unsigned char c) { return c != '/' && isReservedInUri(c); });
    Json place{{"artifactLocation", {{"uri", path.starts_with('/') ? "file://" + path : path}}},
               {"region", {{"startLine", std::max(origin.line, 1)}}}};
    if (origin.column > 0) {
        place["region"]["startColumn"] = origin.column;
    }
    return Json::array({{{"physicalLocation", std::move(place)}}});
}

Json sarifResult(const Finding& finding, const std::string& otherwise)
{
    return Json{{"ruleId", finding.rule},
                {"ruleIndex", findRule(finding.rule) - allRules().data()},
                {"level", severityName(finding.severity)},
                {"message", {{"text", sarifText(finding.title + ". " + messageWithFix(finding))}}},
                {"locations", sarifLocations(isOnDisk(finding.origin.file) ? finding.origin : Origin{otherwise})},
                {"properties", {{"stores", storesJson(finding.stores)}, {"keys", finding.keys}}}};
}

std::string xmlText(std::string_view text)
{
    return escapeMarkup(printable(text));
}

std::string junitCase(const Finding& finding, bool strict)
{
    std::string place = finding.origin.file.empty() ? "" : fmt::format(R"( file="{}")", xmlText(finding.origin.file));
    place += finding.origin.line > 0 ? fmt::format(R"( line="{}")", finding.origin.line) : "";
    const std::string text = xmlText((place.empty() ? "" : finding.origin.text() + ": ") + messageWithFix(finding));
    std::string body = fmt::format("<system-out>{}: {}</system-out>", severityName(finding.severity), text);
    if (finding.waived) {
        body = fmt::format(R"(<skipped message="waived: {}"/>)", xmlText(*finding.waived));
    } else if (fails(finding, strict)) {
        body = fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", severityName(finding.severity),
                           xmlText(finding.title), text);
    }
    return fmt::format("    <testcase classname=\"{}\" name=\"{}\"{}>\n      {}\n    </testcase>\n", finding.rule,
                       xmlText(finding.title), place, body);
}

Json sarifReport(Json results, const std::optional<Engine>& engine)
{
    Json rules = Json::array();
    for (const Rule& rule : allRules()) {
        rules.push_back({{"id", rule.id}, {"fullDescription", {{"text", replaceAll(rule.description, "`", "")}}}});
    }
    Json run{{"tool", {{"driver", {{"name", "tablewright"}, {"version", TW_VERSION}, {"rules", std::move(rules)}}}}},
             {"columnKind", "unicodeCodePoints"},
             {"results", std::move(results)},
             {"properties", {{"engine", engine ? Json(engine->text()) : Json()}}}};
    return {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
            {"version", "2.1.0"},
            {"runs", Json::array({std::move(run)})}};
}

std::string junitReport(const std::vector<Finding>& findings, const std::optional<Engine>& engine, bool strict)
{
    std::string cases;
    std::size_t count = findings.size();
    for (const Finding& finding : findings) {
        cases += junitCase(finding, strict);
    }
    for (const Rule& rule : allRules()) {
        if (std::ranges::find(findings, rule.id, &Finding::rule) == findings.end()) {
            cases += fmt::format("    <testcase classname=\"{}\" name=\"no findings\"/>\n", rule.id);
            ++count;
        }
    }
    return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                       "  <testsuite name=\"tablewright{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\">\n"
                       "{}  </testsuite>\n</testsuites>\n",
                       engine ? " check (" + xmlText(engine->text()) + ')' : "", count,
                       std::ranges::count_if(findings, [strict](const Finding& each) { return fails(each, strict); }),
                       std::ranges::count_if(findings, [](const Finding& each) { return each.waived.has_value(); }),
                       cases);
}

} // namespace

std::string describeCounts(const std::vector<Finding>& findings)
{
    std::vector<std::string> counts;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        if (const std::size_t count = countFindings(findings, severity)) {
            counts.push_back(counted(count, severityName(severity)));
        }
    }
    const auto waived = std::ranges::count_if(findings, [](const Finding& each) { return each.waived.has_value(); });
    return (counts.empty() ? "No problems" : listInWords(counts)) +
           (waived > 0 ? fmt::format(" ({} ignored)", waived) : "");
}

/// A misspelt id on the command line is a mistake; in a workspace it may be the rule of a newer release.
void examineWaivers(Invocation& invocation, const std::vector<Waiver>& waivers)
{
    std::vector<std::string> ids;
    for (const Rule& rule : allRules()) {
        ids.emplace_back(rule.id);
    }
    const std::vector<std::string> typed = invocation.arguments().values("--waive");
    for (const Waiver& waiver : waivers) {
        if (findRule(waiver.rule)) {
            continue;
        }
        const std::string complaint =
            fmt::format("there is no rule \"{}\" to ignore{}", printable(waiver.rule), suggestion(waiver.rule, ids));
        if (std::ranges::any_of(typed,
                                [&](const std::string& text) { return split(text, ':').front() == waiver.rule; })) {
            throw Error(complaint);
        }
        invocation.warn(complaint);
    }
}

std::optional<std::string> reportFormat(const Invocation& invocation)
{
    std::optional<std::string> format = invocation.arguments().value("--report");
    if (format && format != "sarif" && format != "junit") {
        throw Error("--report takes sarif or junit");
    }
    return format;
}

void printReport(Invocation& invocation, std::string_view format, const std::vector<Finding>& findings,
                 const std::optional<Engine>& engine, const std::string& otherwise)
{
    if (format == "sarif") {
        const auto results = [&](const JsonSink& add) {
            for (const Finding& finding : findings) {
                if (!finding.waived) {
                    add(sarifResult(finding, otherwise));
                }
            }
        };
        invocation.json(sarifReport(invocation.list(results), engine));
    } else {
        invocation.raw(junitReport(findings, engine, invocation.arguments().has("--strict")));
    }
}

std::string fileStandingFor(const Workspace& workspace)
{
    const Table& table = *workspace.inputs.table;
    const std::string& address = workspace.address.table;
    std::vector<std::string> files{workspace.path, address, joinPath(address, newestMetadataFile(table))};
    for (const Layer& layer : workspace.inputs.layers) {
        files.push_back(layer.path);
    }
    const auto found = std::ranges::find_if(files, isOnDisk);
    return found == files.end() ? "." : *found;
}

} // namespace tablewright::cli
