// SPDX-License-Identifier: MIT
#include "cli/Describe.h"
#include "common/Text.h"
#include "export/FileDiff.h"
#include "rules/Check.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright::cli {
namespace {

struct FixOutcome {
    std::vector<std::string> steps;
    std::vector<Layer> files;       ///< Those that change.
    std::vector<Finding> remaining; ///< Errors and warnings, and notes whose fix could not be written.
    bool written = false;
};

Json fileDiffJson(Invocation& invocation, const FileDiff& diff)
{
    Json file{{"file", diff.path}, {"removed", Json::array()}, {"added", Json::array()}};
    for (const DiffLine& line : diff.lines) {
        file[line.sign == '-' ? "removed" : "added"].push_back(
            {{"key", line.key},
             {"value", line.value ? Json(invocation.show(*line.value)) : Json()},
             {"line", line.line}});
    }
    return file;
}

void printFixJson(Invocation& invocation, const FixOutcome& outcome)
{
    Json files = Json::array();
    for (const Layer& layer : outcome.files) {
        for (const FileDiff& diff : diffsOf(layer)) {
            files.push_back(fileDiffJson(invocation, diff));
        }
    }
    Json remaining = Json::array();
    std::ranges::transform(outcome.remaining, std::back_inserter(remaining), findingJson);
    invocation.json({{"fixes", outcome.steps},
                     {"files", std::move(files)},
                     {"written", outcome.written},
                     {"remaining", std::move(remaining)}});
}

void printFileDiff(Invocation& invocation, const FileDiff& diff)
{
    invocation.line();
    invocation.line("--- " + diff.name);
    for (const DiffLine& line : diff.lines) {
        invocation.line(fmt::format("{} {:>4}  {}", line.sign, line.line, line.text(invocation.masker())));
    }
}

void printConnectionChanges(Invocation& invocation, const Resolution& before, const Resolution& after)
{
    Rows rows;
    for (const ResolvedStore& was : before.stores()) {
        const ResolvedStore& is = *after.store(was.id);
        for (const auto& [from, to] : {std::pair{describeServer(was), describeServer(is)},
                                       {describeSigner(was.connection), describeSigner(is.connection)}}) {
            if (from != to) {
                rows.push_back({was.id.isPrimary() ? "primary" : was.id.phrase(), from, "->", to});
            }
        }
    }
    invocation.section("What the stores will do differently:", rows);
}

void printRemaining(Invocation& invocation, const std::vector<Finding>& remaining)
{
    Rows undecided;
    for (const Finding& finding : remaining) {
        if (!finding.fix) {
            undecided.push_back({std::string(severityName(finding.severity)), finding.title, finding.origin.text()});
            continue;
        }
        invocation.line();
        if (!finding.fix->caution.empty()) {
            invocation.line("Possible fix: " + finding.fix->description);
            printParagraph(invocation, finding.fix->caution, 2);
            continue;
        }
        invocation.line("Cannot be written: " + finding.fix->description);
        printParagraph(invocation,
                       finding.aboutProperty
                           ? "A table is never written. Pass the edit as --property, then export --as sql."
                           : "Some of its keys are not in an option file that can be edited. Make the change "
                             "where the keys come from, or export them to a file first.",
                       2);
    }
    invocation.section("Left for you to decide; `tablewright check` explains each:", undecided);
}

void printFixText(Invocation& invocation, const FixOutcome& outcome, const Resolution& before, const Resolution& after)
{
    const std::size_t count = outcome.steps.size();
    invocation.line(count == 0 ? "No safe fix to write."
                               : fmt::format("{} safe {}:", groupDigits(count), count == 1 ? "fix" : "fixes"));
    for (const std::string& step : outcome.steps) {
        invocation.raw("  - " + wrapped(printable(step), 4));
    }
    std::size_t files = 0;
    for (const Layer& layer : outcome.files) {
        for (const FileDiff& diff : diffsOf(layer)) {
            printFileDiff(invocation, diff);
            ++files;
        }
    }
    printConnectionChanges(invocation, before, after);
    printRemaining(invocation, outcome.remaining);
    if (!outcome.files.empty()) {
        invocation.line();
        invocation.line(outcome.written ? "Wrote " + counted(files, "file") + '.'
                                        : "Nothing was written; add --write to apply.");
    }
}

Answer runFix(Invocation& invocation)
{
    const Arguments& arguments = invocation.arguments();
    const Resolution before(invocation.open().inputs);
    Repair repaired = repair(before.inputs(), invocation.now(),
                             arguments.has("--canonical") ? Spelling::Canonical : Spelling::Keep, Reach::FilesOnly);
    const Resolution after(repaired.inputs);

    FixOutcome outcome{.steps = std::move(repaired.steps), .remaining = check(after, invocation.now())};
    std::erase_if(outcome.remaining,
                  [](const Finding& each) { return each.waived || (each.severity == Severity::Note && !each.fix); });
    for (Finding& finding : outcome.remaining) {
        if (const auto found = repaired.withheld.find(finding.fix ? finding.fix->description : "");
            found != repaired.withheld.end()) {
            finding.fix->caution = "It would lead to a new error: " + found->second + '.';
        }
    }
    for (const Layer& layer : repaired.inputs.layers) {
        const bool isChanged = std::ranges::count(before.inputs().layers, layer.document, &Layer::document) == 0;
        const bool isListed = std::ranges::any_of(outcome.files, [&layer](const Layer& file) {
            return file.path == layer.path && file.document->selection() == layer.document->selection();
        });
        if (isChanged && layer.saved && !layer.path.empty() && !isListed) {
            outcome.files.push_back(layer);
        }
    }
    if (arguments.has("--write")) {
        saveLayers(outcome.files);
        outcome.written = !outcome.files.empty();
    }
    if (invocation.wantsJson()) {
        printFixJson(invocation, outcome);
    } else {
        printFixText(invocation, outcome, before, after);
    }
    return Answer::Yes;
}

const Registration fixCommand([] {
    return Command{
        .name = "fix",
        .summary = "Show the safe fixes as a diff of the option files, and apply them",
        .details = "A fix is made only where the intent is clear: a base's own value beats an inherited one, and an "
                   "option beats the environment. Two shared values, or two of one base, are left to you, and so are "
                   "ignored problems, and a fix "
                   "that could break or expose something, such as allowing plain HTTP. Only the "
                   "edited entries change; comments, order and permissions stay.\n\n"
                   "Exits with 0 when it ran, even if problems remain.",
        .examples = {"tablewright fix events.lance -f prod.json",
                     "tablewright fix events.lance -f prod.json --canonical --write"},
        .takesTable = true,
        .flags = {{"--write", "", "Apply the fixes to the option files"},
                  {"--canonical", "", "Also rename keys to their canonical names, where no store's settings change"}},
        .run = runFix,
    };
});

} // namespace
} // namespace tablewright::cli
