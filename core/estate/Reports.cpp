// SPDX-License-Identifier: MIT
#include "estate/Reports.h"

#include "common/Files.h"
#include "common/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

std::string csvLine(const std::vector<std::string>& cells)
{
    std::string line;
    for (const std::string& cell : cells) {
        const std::string text = printable(cell);
        const bool isFormula = !trimmed(text).empty() && contains("=+-@", trimmed(text).substr(0, 1));
        line +=
            fmt::format("{}\"{}{}\"", line.empty() ? "" : ",", isFormula ? "'" : "", replaceAll(text, "\"", "\"\""));
    }
    return line + "\r\n";
}

std::string bucketsOfRow(const OverviewRow& row)
{
    std::vector<std::string> titles;
    if (row.table) {
        for (const auto& [bucket, files] : row.table->footprint.buckets) {
            titles.push_back(bucketTitle(bucket));
        }
    }
    return join(titles, "; ");
}

std::string problemsOfRow(const Overview& overview, const OverviewRow& row)
{
    std::vector<std::string> titles;
    for (const std::size_t index : row.causes) {
        if (const SharedCause& cause = overview.causes()[index]; cause.isProblem()) {
            titles.push_back(cause.finding.title);
        }
    }
    return join(titles, "; ");
}

std::string html(std::string_view text)
{
    return escapeMarkup(printable(text));
}

std::string htmlNames(const Overview& overview, const std::vector<std::size_t>& rows)
{
    std::string items;
    for (const std::size_t row : rows) {
        items += fmt::format("<li><a href=\"#row{}\">{}</a></li>", row, html(overview.rows()[row].name()));
    }
    return "<ul>" + items + "</ul>";
}

/// A line that opens to show more, with a bar as long as its share of all rows.
std::string htmlEntry(const Overview& overview, const std::vector<std::size_t>& rows, std::string_view kind,
                      const std::string& heading, const std::string& count, const std::string& body)
{
    return fmt::format("<details class=\"{}\"><summary><span class=\"what\">{}</span><span class=\"count\">{}</span>"
                       "<span class=\"bar\"><i style=\"width:{}%\"></i></span></summary>{}{}</details>\n",
                       kind, heading, count, std::max<std::size_t>(1, 100 * rows.size() / overview.rows().size()), body,
                       htmlNames(overview, rows));
}

std::string htmlCauses(const Overview& overview)
{
    std::string text;
    for (const SharedCause* cause : overview.rankedCauses()) {
        const Finding& finding = cause->finding;
        const std::string_view kind = finding.waived ? "ignored" : severityName(finding.severity);
        const std::string example = cause->varies ? "In " + overview.rows()[cause->rows.front()].name() + ": " : "";
        text += htmlEntry(overview, cause->rows, kind, fmt::format("<b>{}</b> {}", kind, html(finding.title)),
                          cause->reach(),
                          fmt::format("<p>{} <code>{} {}</code></p>", html(example + finding.message), finding.rule,
                                      finding.aboutProperty ? "" : html(finding.origin.text())));
    }
    return text.empty() ? "<p>There are none.</p>\n" : text;
}

std::string htmlBuckets(const Overview& overview)
{
    std::string text;
    for (const auto* entry : overview.rankedBuckets()) {
        const auto& [bucket, use] = *entry;
        text += htmlEntry(overview, use.rows, "bucket", html(bucketTitle(bucket)),
                          counted(use.rows.size(), "table") + ", " + counted(use.dataFiles, "data file"), "");
    }
    return text;
}

std::string htmlRows(const Overview& overview)
{
    std::string text;
    for (std::size_t index = 0; index < overview.rows().size(); ++index) {
        const OverviewRow& row = overview.rows()[index];
        const bool isRead = row.table && row.table->table;
        const auto number = [](std::size_t count, std::string_view kind) {
            return count == 0 ? "" : fmt::format("<b class=\"{}\">{}</b>", kind, count);
        };
        text += fmt::format("<tr id=\"row{}\"><td>{}</td><td>{}</td><td class=\"n\">{}</td><td class=\"n\">{}</td>"
                            "<td class=\"n\">{}</td><td>{}</td></tr>\n",
                            index, html(row.name()), html(row.job ? row.kind() + " job" : row.kind()),
                            isRead ? std::to_string(row.table->table->version) : "", number(row.errors, "error"),
                            number(row.warnings, "warning"),
                            html(row.table && !isRead ? row.table->error : row.location()));
    }
    return text;
}

} // namespace

std::string overviewCsv(const Overview& overview)
{
    std::string text = csvLine({"name", "type", "format", "location", "version", "protocol", "engine", "errors",
                                "warnings", "buckets", "matches", "problems", "error"});
    for (const OverviewRow& row : overview.rows()) {
        const Table* table = row.table ? row.table->table.get() : nullptr;
        text += csvLine({row.name(), row.table ? "table" : "job", row.kind(), row.location(),
                         table != nullptr ? std::to_string(table->version) : "",
                         table != nullptr ? protocolInWords(*table) : "", row.engine, std::to_string(row.errors),
                         std::to_string(row.warnings), bucketsOfRow(row),
                         join(overview.names(row.linked, !row.table), "; "), problemsOfRow(overview, row),
                         row.table ? row.table->error : ""});
    }
    return text;
}

std::string overviewHtml(const Overview& overview, const Estate& estate, Millis now)
{
    constexpr std::uint64_t templateLimit = 64U << 10U;
    return fmt::format(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width\">\n<title>Tables in {0}</title>\n<style>\n{1}</style>\n"
        "</head>\n<body>\n<h1>{0}</h1>\n<p class=\"lead\">{2}{3}</p>\n"
        "<p class=\"quiet\">Checked by tablewright on {4}. Access was not tested.</p>\n"
        "<h2>Problems by cause</h2>\n{5}<h2>Where the data is</h2>\n{6}<h2>{7}</h2>\n<table>\n"
        "<tr><th>Name</th><th>Kind</th><th class=\"n\">Version</th><th class=\"n\">Errors</th>"
        "<th class=\"n\">Warnings</th><th>Location</th></tr>\n{8}</table>\n</body>\n</html>\n",
        html(estate.location), readFile(":/report/estate.css", templateLimit), overview.summary(),
        estate.complete ? "" : " The search was stopped early, so there may be more.", describeInstant(now),
        htmlCauses(overview), htmlBuckets(overview),
        overview.tableCount() < overview.rows().size() ? "Tables and jobs" : "Tables", htmlRows(overview));
}

} // namespace tablewright
