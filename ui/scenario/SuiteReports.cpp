// SPDX-License-Identifier: MIT
#include "scenario/SuiteReports.h"

#include "common/Text.h"
#include "widgets/Strings.h"

#include <QXmlStreamWriter>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright {
namespace {

/// Its failed expectations and the shots that are not as their baselines, with the text that changed.
std::vector<std::string> complaintsOf(const ScenarioResult& scenario)
{
    std::vector<std::string> lines = scenario.failures;
    for (const ShotResult& shot : scenario.shots) {
        if (shot.passed()) {
            continue;
        }
        lines.push_back(shot.name + ": " + shot.summary());
        for (const auto& [sign, changed] :
             {std::pair{"- ", &shot.comparison->goneLines}, {"+ ", &shot.comparison->newLines}}) {
            for (const QString& line : *changed) {
                lines.push_back(sign + line.toStdString());
            }
        }
    }
    std::ranges::transform(lines, lines.begin(), printable);
    return lines;
}

} // namespace

std::string suiteAsText(const SuiteResult& suite)
{
    std::vector<std::pair<std::string, std::string>> rows;
    std::string complaints;
    for (const ScenarioResult& scenario : suite.scenarios) {
        for (const ShotResult& shot : scenario.shots) {
            rows.emplace_back(shot.name, shot.summary());
        }
        for (const std::string& failure : scenario.failures) {
            complaints += printable(failure) + '\n';
        }
        complaints += scenario.error.empty() ? "" : "tablewright: " + printable(scenario.error) + '\n';
    }
    for (const std::string& orphan : suite.orphans) {
        rows.emplace_back(orphan, suite.pruned ? "deleted" : "no scenario takes this baseline; --prune deletes it");
    }
    std::size_t widest = 0;
    for (const auto& [name, summary] : rows) {
        widest = std::max(widest, name.size());
    }
    std::string text;
    for (const auto& [name, summary] : rows) {
        text += fmt::format("{:{}}  {}\n", printable(name), widest, summary);
    }
    return text + complaints + (suite.scenarios.size() > 1 ? suite.headline() + '\n' : "");
}

std::string suiteAsJson(const SuiteResult& suite)
{
    using Json = nlohmann::ordered_json;
    Json report = {{"shots", Json::array()},
                   {"failures", Json::array()},
                   {"scenarios", Json::array()},
                   {"orphans", suite.orphans},
                   {"pruned", suite.pruned}};
    for (const ScenarioResult& scenario : suite.scenarios) {
        for (const ShotResult& shot : scenario.shots) {
            report["shots"].push_back({{"name", shot.name},
                                       {"status", shot.status()},
                                       {"pixels", shot.comparison ? shot.comparison->pixels : 0},
                                       {"scenario", scenario.name}});
        }
        std::ranges::copy(scenario.failures, std::back_inserter(report["failures"]));
        report["scenarios"].push_back({{"name", scenario.name}, {"passed", scenario.passed()}});
    }
    return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string suiteAsJunit(const SuiteResult& suite)
{
    const auto errors = std::ranges::count_if(suite.scenarios, [](const auto& each) { return !each.error.empty(); });
    const auto failed = std::ssize(suite.scenarios) - std::ranges::count_if(suite.scenarios, &ScenarioResult::passed);
    QByteArray text;
    QXmlStreamWriter xml(&text);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", "tablewright screenshots");
    xml.writeAttribute("tests", QString::number(suite.scenarios.size()));
    xml.writeAttribute("failures", QString::number(failed - errors));
    xml.writeAttribute("errors", QString::number(errors));
    for (const ScenarioResult& scenario : suite.scenarios) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", "screenshots");
        xml.writeAttribute("name", qt(printable(scenario.name)));
        if (!scenario.passed()) {
            const std::vector<std::string> complaints = complaintsOf(scenario);
            xml.writeStartElement(scenario.error.empty() ? "failure" : "error");
            xml.writeAttribute("message", qt(scenario.error.empty() ? complaints.front() : printable(scenario.error)));
            xml.writeCharacters(qt(join(complaints, "\n")));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return text.toStdString();
}

} // namespace tablewright
