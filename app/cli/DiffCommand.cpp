// SPDX-License-Identifier: MIT
#include "cli/Command.h"

#include "catalog/Secrecy.h"
#include "cli/ChangeRow.h"
#include "cli/Describe.h"
#include "cli/ManyTables.h"
#include "common/Text.h"
#include "export/Diff.h"
#include "workspace/Open.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <span>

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

/// The flags that give options reach both tables. Those that say which table, and plan changes to it, are TABLE's.
Inputs openOther(Invocation& invocation, const OpenPlan& first)
{
    const Arguments& arguments = invocation.arguments();
    Arguments own{{{"TABLE", *arguments.value("--against")}}};
    std::ranges::copy_if(arguments.given, std::back_inserter(own.given), [](const auto& flag) {
        return flag.first == "--connect" || flag.first == "--ambient" || flag.first == "--engine" ||
               flag.first == "--waive";
    });
    OpenPlan plan = planOpen(own);
    Inputs& inputs = plan.workspace.inputs;
    const Inputs& given = first.workspace.inputs;
    const auto files = std::ranges::count_if(arguments.given, [](const auto& flag) {
        return flag.first == "--file" || flag.first == "--base-file" || flag.first == "--vended";
    });
    const auto layers = files + (arguments.has("--set") || arguments.has("--set-env") ? 1 : 0);
    inputs.layers.insert(inputs.layers.end(), given.layers.end() - layers, given.layers.end());
    if (arguments.has("--env-file") || arguments.has("--use-env")) {
        inputs.environment = given.environment;
    }
    if (arguments.has("--bindings")) {
        inputs.bindings = given.bindings;
    }
    if (arguments.has("--to")) {
        inputs = withFilesReplaced(inputs, loadLayers(arguments, "--to"));
    }
    plan.contacts = contactsOf(plan.workspace);
    return invocation.open(plan).inputs;
}

std::optional<std::string> shownProperty(Invocation& invocation, const std::string& key,
                                         const std::optional<std::string>& value)
{
    return value ? std::optional(invocation.show(classifyProperty(key, *value))) : std::nullopt;
}

Json differenceJson(Invocation& invocation, const Difference& difference)
{
    const auto shown = [&invocation](const std::optional<Value>& value) {
        return value ? Json(invocation.show(*value)) : Json();
    };
    const auto changes = [&difference, shown](const JsonSink& add) {
        for (const OptionChange& change : difference.options) {
            add({{"store", change.store.text()},
                 {"key", change.key},
                 {"before", shown(change.before)},
                 {"after", shown(change.after)}});
        }
    };
    const auto connections = [&difference, shown](const JsonSink& add) {
        for (const ConnectionChange& change : difference.connections) {
            add({{"store", change.store.text()},
                 {"aspect", change.aspect},
                 {"before", shown(change.before)},
                 {"after", shown(change.after)}});
        }
    };
    const auto findingsJson = [&invocation](const std::vector<Finding>& findings) {
        return invocation.list([&findings](const JsonSink& add) {
            for (const Finding& finding : findings) {
                add(findingJson(finding));
            }
        });
    };
    return {{"changes", invocation.list(changes)},
            {"connections", invocation.list(connections)},
            {"appeared", findingsJson(difference.appeared)},
            {"resolved", findingsJson(difference.resolved)}};
}

std::map<StorePair, Rows> rowsByStore(Invocation& invocation, const Difference& difference)
{
    const auto shown = [&](const std::optional<Value>& value) {
        return value ? std::optional(invocation.show(*value)) : std::nullopt;
    };
    std::map<StorePair, Rows> rows;
    for (const OptionChange& change : difference.options) {
        const std::optional<std::string> before = shown(change.before);
        rows[change.pair].push_back(changeRow(change.key, before, shown(change.after)));
    }
    for (const ConnectionChange& change : difference.connections) {
        const auto inWords = [&](const std::optional<Value>& value) {
            const std::optional<std::string> text = shown(value);
            return text == "undetermined" ? std::optional<std::string>("picked at random") : text;
        };
        const std::optional<std::string> before = inWords(change.before);
        rows[change.pair]
            .emplace_back(changeRow("so the " + change.aspect, before, inWords(change.after)))
            .front()
            .clear();
    }
    return rows;
}

/// Stores that change alike are listed together.
void printStores(Invocation& invocation, const Difference& difference, const Resolution& before,
                 const Resolution& after)
{
    const std::map<StorePair, Rows> changed = rowsByStore(invocation, difference);
    std::vector<std::pair<const Rows*, std::vector<std::string>>> groups;
    std::map<Rows, std::size_t> places;
    std::vector<std::string> unchanged;
    for (const StorePair& pair : difference.stores) {
        const std::string label = describePair(pair, before, after);
        const auto rows = changed.find(pair);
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

void printDifference(Invocation& invocation, const Difference& difference, const Resolution& before,
                     const Resolution& after)
{
    printStores(invocation, difference, before, after);
    printFindingTitles(invocation, "New problems:", difference.appeared);
    printFindingTitles(invocation, "Fixed problems:", difference.resolved);
}

Answer compareTables(Invocation& invocation, const OpenPlan& plan)
{
    const Resolution before(invocation.open(plan).inputs);
    const Resolution after(openOther(invocation, plan));
    const Difference difference = compare(before, after, invocation.now(), Pairing::ByName);
    Json document = invocation.wantsJson() ? differenceJson(invocation, difference) : Json();
    document.update({{"properties", Json::array()}, {"structure", Json::array()}, {"bases", Json::array()}});
    Rows rows;
    const auto add = [&](const char* list, const PropertyChange& change) {
        document[list].push_back(
            {{"key", change.key}, {"before", jsonOrNull(change.before)}, {"after", jsonOrNull(change.after)}});
        rows.push_back(changeRow(change.key, change.before, change.after));
    };
    for (const PropertyChange& change : difference.structure) {
        add("structure", change);
    }
    for (const auto& [key, was, is] : difference.properties) {
        add("properties", {key, shownProperty(invocation, key, was), shownProperty(invocation, key, is)});
    }
    for (const StorePair& pair : std::span(difference.stores).subspan(1)) {
        const auto idOf = [](std::optional<StoreId> id) { return id ? Json(id->text()) : Json(); };
        document["bases"].push_back({{"before", idOf(pair.before)}, {"after", idOf(pair.after)}});
    }
    if (invocation.wantsJson()) {
        invocation.json(document);
    } else {
        invocation.line(rows.empty() ? "The tables have the same protocol, bases and properties." : "In the table:");
        invocation.table(rows, "  ");
        invocation.line();
        printDifference(invocation, difference, before, after);
    }
    return difference.empty() ? Answer::Yes : Answer::No;
}

Answer compareForAll(Invocation& invocation, const OpenPlan& plan)
{
    if (plan.workspace.all->inWorkspaces) {
        throw Error("each workspace has option files of its own, so --to replaces those of one workspace");
    }
    OpenPlan edited = plan;
    edited.workspace.inputs = withFilesReplaced(plan.workspace.inputs, loadLayers(invocation.arguments(), "--to"));
    const Estate estate = readAll(invocation, plan);
    const Overview before = checkAll(invocation, plan, estate);
    const Impact impact = impactOf(before, checkAll(invocation, edited, estate));
    if (invocation.wantsJson()) {
        printEstateJson(invocation, estate, eachTableJson(estate, [](const EstateTable&) { return Json::object(); }),
                        {{"mended", before.names(impact.mended)}, {"broken", before.names(impact.broken)}});
    } else {
        invocation.line(fmt::format("Of {}, the new options fix problems in {} and cause problems in {}.",
                                    counted(estate.tables.size(), "table"), groupDigits(impact.mended.size()),
                                    groupDigits(impact.broken.size())));
        for (const auto& [heading, tables] : {std::pair{"Gain an error or a warning:", &impact.broken},
                                              {"Lose an error or a warning:", &impact.mended}}) {
            Rows rows;
            for (std::string& name : before.names(*tables)) {
                rows.push_back({std::move(name)});
            }
            invocation.section(heading, rows);
        }
        printUnreadable(invocation, estate);
    }
    return impact.mended.empty() && impact.broken.empty() ? answerOfReading(estate) : Answer::No;
}

Answer runDiff(Invocation& invocation)
{
    const Arguments& arguments = invocation.arguments();
    if (!arguments.has("--to") && !arguments.has("--against")) {
        throw Error("--to FILE or --against OTHER is required (see tablewright diff --help)");
    }
    const OpenPlan plan = invocation.plan();
    if (arguments.has("--against")) {
        return compareTables(invocation, plan);
    }
    if (plan.workspace.all) {
        return compareForAll(invocation, plan);
    }
    const Inputs inputs = invocation.open(plan).inputs;
    const Resolution before(inputs);
    const Resolution after(withFilesReplaced(inputs, loadLayers(arguments, "--to")));
    const Difference difference = compare(before, after, invocation.now());
    if (invocation.wantsJson()) {
        invocation.json(differenceJson(invocation, difference));
    } else {
        printDifference(invocation, difference, before, after);
    }
    return difference.empty() ? Answer::Yes : Answer::No;
}

const Registration diffCommand([] {
    return Command{
        .name = "diff",
        .summary = "Show what other option files would change, or how two tables differ",
        .details = "Shows what changes for each store, and which problems come and go, when the --to files replace "
                   "all -f files, or a workspace's plain option files. A rotated secret shows as a change of label. "
                   "With --all, it shows which tables lose a problem and which get a new one.\n\n"
                   "With --against, it compares two tables or workspaces: their protocols, properties and stores, with "
                   "bases paired by name before id. Options that flags give reach both.\n\n"
                   "Exits with 1 if anything changes or differs.",
        .examples = {"tablewright diff events.lance -f prod.json --to rotated.json",
                     "git show main:prod.json | tablewright diff events.lance -f - --to prod.json",
                     "tablewright diff staging.tablewright.json --against production.tablewright.json"},
        .takesTable = true,
        .flags = {{"--to", "FILE", "A new option file, the later winning", true},
                  {"--against", "OTHER", "Another table or workspace to compare with"}},
        .run = runDiff,
    };
});

} // namespace
} // namespace tablewright::cli
