// SPDX-License-Identifier: MIT
#include "cli/Command.h"

#include "cli/Describe.h"
#include "common/Text.h"
#include "export/Diff.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright::cli {
namespace {

/// The new files take the place of the first plain option file, and the other plain ones go.
Inputs withFilesReplaced(Inputs inputs, const std::vector<Layer>& files)
{
    const auto isPlain = [](const Layer& layer) { return !layer.base && !layer.vended && !isFlagLayer(layer); };
    const auto first = std::ranges::find_if(inputs.layers, isPlain);
    const auto place = first == inputs.layers.end() ? 0 : first - inputs.layers.begin();
    std::erase_if(inputs.layers, isPlain);
    inputs.layers.insert(inputs.layers.begin() + place, files.begin(), files.end());
    return inputs;
}

void printDifferenceJson(Invocation& invocation, const Difference& difference)
{
    const auto shown = [&](const std::optional<Value>& value) {
        return value ? Json(invocation.show(*value)) : Json();
    };
    Json changes = Json::array();
    for (const OptionChange& change : difference.options) {
        changes.push_back({{"store", change.store.text()},
                           {"key", change.key},
                           {"before", shown(change.before)},
                           {"after", shown(change.after)}});
    }
    Json connections = Json::array();
    for (const ConnectionChange& change : difference.connections) {
        connections.push_back({{"store", change.store.text()},
                               {"aspect", change.aspect},
                               {"before", shown(change.before)},
                               {"after", shown(change.after)}});
    }
    const auto findingsJson = [](const std::vector<Finding>& findings) {
        Json list = Json::array();
        std::ranges::transform(findings, std::back_inserter(list), findingJson);
        return list;
    };
    invocation.json({{"changes", std::move(changes)},
                     {"connections", std::move(connections)},
                     {"appeared", findingsJson(difference.appeared)},
                     {"resolved", findingsJson(difference.resolved)}});
}

std::map<StoreId, Rows> rowsByStore(Invocation& invocation, const Difference& difference)
{
    const auto shown = [&](const Value& value) { return value.empty() ? "(empty)" : invocation.show(value); };
    std::map<StoreId, Rows> rows;
    for (const OptionChange& change : difference.options) {
        std::string text = change.before ? shown(*change.before) : "";
        text += (change.before && change.after ? " -> " : "") + (change.after ? shown(*change.after) : "");
        rows[change.store].push_back({!change.before ? "+" : !change.after ? "-" : "~", change.key, std::move(text)});
    }
    for (const ConnectionChange& change : difference.connections) {
        const std::string before = shown(change.before);
        rows[change.store].push_back({"", "so the " + change.aspect, before + " -> " + shown(change.after)});
    }
    return rows;
}

/// Stores that change alike are listed together.
void printStores(Invocation& invocation, const Difference& difference, const Resolution& after)
{
    const std::map<StoreId, Rows> changed = rowsByStore(invocation, difference);
    std::vector<std::pair<const Rows*, std::vector<std::string>>> groups;
    std::map<Rows, std::size_t> places;
    std::vector<std::string> unchanged;
    for (const ResolvedStore& store : after.stores()) {
        const std::string label = store.id.phrase() + (store.name ? " (" + *store.name + ')' : "");
        const auto rows = changed.find(store.id);
        if (rows == changed.end()) {
            unchanged.push_back(label);
            continue;
        }
        const auto [place, isNew] = places.emplace(rows->second, groups.size());
        if (isNew) {
            groups.push_back({&rows->second, {}});
        }
        groups[place->second].second.push_back(label);
    }
    for (const auto& [rows, labels] : groups) {
        invocation.line("For " + listInWords(labels, 8) + ':');
        invocation.table(*rows, "  ");
        invocation.line();
    }
    invocation.line(groups.empty()      ? "No store's options change."
                    : unchanged.empty() ? "Every store changes."
                                        : "Nothing changes for " + listInWords(unchanged, 8) + '.');
}

void printFindingTitles(Invocation& invocation, std::string_view heading, const std::vector<Finding>& findings)
{
    Rows rows;
    for (const Finding& finding : findings) {
        rows.push_back({std::string(severityName(finding.severity)), finding.rule, finding.title});
    }
    invocation.section(heading, rows);
}

Answer runDiff(Invocation& invocation)
{
    const Inputs inputs = invocation.open().inputs;
    const Resolution before(inputs);
    const Resolution after(withFilesReplaced(inputs, loadLayers(invocation.arguments(), "--to")));
    const Difference difference = compare(before, after, invocation.now());
    if (invocation.wantsJson()) {
        printDifferenceJson(invocation, difference);
    } else {
        printStores(invocation, difference, after);
        printFindingTitles(invocation, "New findings:", difference.appeared);
        printFindingTitles(invocation, "Findings that go:", difference.resolved);
    }
    return difference.empty() ? Answer::Yes : Answer::No;
}

const Registration diffCommand([] {
    return Command{
        .name = "diff",
        .summary = "Show what other option files would change for each store",
        .details = "Shows what changes for each store, and which findings come and go, when the --to files replace "
                   "all -f files, or a workspace's plain option files. A rotated secret shows as a change of label.\n\n"
                   "Exits with 1 if anything changes.",
        .examples = {"tablewright diff events.lance -f prod.json --to rotated.json",
                     "git show main:prod.json | tablewright diff events.lance -f - --to prod.json"},
        .takesTable = true,
        .flags = {{"--to", "FILE", "A new option file, the later winning", true, true}},
        .run = runDiff,
    };
});

} // namespace
} // namespace tablewright::cli
