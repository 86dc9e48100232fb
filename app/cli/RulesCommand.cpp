// SPDX-License-Identifier: MIT
#include "cli/Describe.h"
#include "common/Text.h"
#include "rules/Rule.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tablewright::cli {
namespace {

Answer runRules(Invocation& invocation)
{
    if (invocation.wantsJson()) {
        Json rules = Json::array();
        for (const Rule& rule : allRules()) {
            rules.push_back({{"id", rule.id}, {"severities", rule.severities}, {"description", rule.description}});
        }
        invocation.json({{"rules", std::move(rules)}});
    } else if (invocation.arguments().has("--markdown")) {
        invocation.raw("| Rule | Severity | What it finds |\n|---|---|---|\n");
        for (const Rule& rule : allRules()) {
            invocation.line(fmt::format("| `{}` | {} | {} |", rule.id, rule.severities, rule.description));
        }
    } else {
        for (const Rule& rule : allRules()) {
            invocation.line(fmt::format("{} ({})", rule.id, rule.severities));
            printParagraph(invocation, replaceAll(rule.description, "`", ""), 4);
        }
    }
    return Answer::Yes;
}

const Registration rulesCommand([] {
    return Command{
        .name = "rules",
        .summary = "List the rules that check applies",
        .details = "A rule's id never changes, so scripts can name it, and --waive can ignore its problems.",
        .examples = {"tablewright rules", "tablewright rules --markdown"},
        .flags = {{"--markdown", "", "Print them as the table in the manual"}},
        .run = runRules,
    };
});

} // namespace
} // namespace tablewright::cli
