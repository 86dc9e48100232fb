// SPDX-License-Identifier: MIT
// report.html.
#include "scenario/SuiteReports.h"

#include "common/Encoding.h"
#include "common/Text.h"

#include <fmt/core.h>

namespace tablewright {
namespace {

constexpr std::string_view suitePageHead = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>tablewright screenshots</title><style>
:root { color-scheme: light dark; --good: #17693a; --bad: #b3261e; }
@media (prefers-color-scheme: dark) { :root { --good: #74d39a; --bad: #ff9c92; } }
body { font: 14px/1.5 system-ui, sans-serif; margin: 24px auto; max-width: 1500px; padding: 0 24px; }
h1 { font-size: 22px; }
details { border-top: 1px solid #8884; padding: 8px 0; }
details details { margin-left: 18px; }
summary { cursor: pointer; }
.good, ins { color: var(--good); }
.bad, del { color: var(--bad); }
ins, del { display: block; font-family: monospace; text-decoration: none; white-space: pre-wrap; }
figure { margin: 8px 0; width: fit-content; }
figcaption { display: flex; gap: 12px; margin-bottom: 4px; }
input { flex: 1; }
img { display: block; max-width: 100%; outline: 1px solid #8884; }
.stack { position: relative; --at: 50%; }
.stack img + img, .stack svg { position: absolute; inset: 0; }
.stack img + img { clip-path: inset(0 calc(100% - var(--at)) 0 0); }
.stack::after { content: ""; position: absolute; inset: 0 auto 0 var(--at); border-left: 2px solid #2f6fed; }
rect { fill: none; stroke: #e00020; stroke-width: 2; }
</style></head><body>
)";

std::string imageHtml(const char* description, const std::string& png)
{
    return fmt::format(R"(<img alt="{}" src="data:image/png;base64,{}">)", description, base64Encode(png));
}

std::string figureHtml(const char* caption, const std::string& png)
{
    return fmt::format("<figure><figcaption>{}</figcaption>{}</figure>\n", caption, imageHtml(caption, png));
}

/// The baseline lies over the left part of the shot, as far as the slider says.
std::string sliderHtml(const ShotResult& shot)
{
    const Comparison& comparison = *shot.comparison;
    std::string boxes;
    for (const QRect& area : comparison.areas) {
        const QRect box = area + QMargins(3, 3, 3, 3);
        boxes +=
            fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}"/>)", box.x(), box.y(), box.width(), box.height());
    }
    const std::string outlines = comparison.resized
                                     ? ""
                                     : fmt::format(R"(<svg viewBox="0 0 {} {}">{}</svg>)", comparison.baseline.width(),
                                                   comparison.baseline.height(), boxes);
    return fmt::format(
        "<figure><figcaption>Baseline<input type=\"range\" aria-label=\"How much of the baseline shows\" "
        "oninput=\"this.parentNode.nextSibling.style.setProperty('--at', this.value + '%')\">Actual"
        "</figcaption><div class=\"stack\">{}{}{}</div></figure>\n",
        imageHtml("Actual", shot.png), imageHtml("Baseline", encodePng(comparison.baseline)), outlines);
}

std::string detailsHtml(const std::string& name, const std::string& verdict, bool passed, const std::string& body)
{
    return fmt::format("<details{}><summary><b>{}</b> <span class=\"{}\">{}</span></summary>\n{}</details>\n",
                       passed ? "" : " open", escapeMarkup(name), passed ? "good" : "bad", verdict, body);
}

std::string shotHtml(const ShotResult& shot)
{
    const Comparison comparison = shot.comparison.value_or(Comparison());
    std::string body;
    for (const QString& line : comparison.goneLines) {
        body += "<del>− " + escapeMarkup(line.toStdString()) + "</del>\n";
    }
    for (const QString& line : comparison.newLines) {
        body += "<ins>+ " + escapeMarkup(line.toStdString()) + "</ins>\n";
    }
    body += comparison.baseline.isNull() ? figureHtml("Actual", shot.png) : sliderHtml(shot);
    if (!comparison.difference.isNull()) {
        body += "<details><summary>The pixels that differ</summary>" +
                imageHtml("Difference", encodePng(comparison.difference)) + "</details>\n";
    }
    return detailsHtml(shot.name, shot.summary(), shot.passed(), body);
}

std::string scenarioHtml(const ScenarioResult& scenario)
{
    std::string body;
    for (const std::string& failure : scenario.failures) {
        body += "<p class=\"bad\">" + escapeMarkup(failure) + "</p>\n";
    }
    body += scenario.error.empty() ? "" : "<p class=\"bad\">" + escapeMarkup(scenario.error) + "</p>\n";
    body += scenario.failurePng.empty() ? "" : figureHtml("The window at that moment", scenario.failurePng);
    for (const ShotResult& shot : scenario.shots) {
        body += shotHtml(shot);
    }
    return detailsHtml(scenario.name, scenario.passed() ? "passed" : "failed", scenario.passed(), body);
}

} // namespace

std::string suiteAsHtml(const SuiteResult& suite)
{
    std::string failed;
    std::string passed;
    for (const ScenarioResult& scenario : suite.scenarios) {
        (scenario.passed() ? passed : failed) += scenarioHtml(scenario);
    }
    const std::string orphans =
        suite.orphans.empty()
            ? ""
            : fmt::format("<p>{}: {}</p>\n",
                          suite.pruned ? "Deleted, since no scenario takes them" : "Baselines that no scenario takes",
                          escapeMarkup(join(suite.orphans, ", ")));
    return fmt::format("{}<h1 class=\"{}\">{}</h1>\n{}{}{}</body></html>\n", suitePageHead,
                       suite.passed() ? "good" : "bad", suite.headline(), orphans, failed, passed);
}

} // namespace tablewright
