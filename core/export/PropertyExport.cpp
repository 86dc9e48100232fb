// SPDX-License-Identifier: MIT
#include "export/PropertyExport.h"

#include "clients/Matrix.h"
#include "common/Text.h"
#include "engines/Library.h"
#include "export/Statements.h"
#include "rules/Check.h"
#include "tables/Features.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace tablewright {
namespace {

struct ScriptLanguage {
    std::string_view format;
    Format tableFormat;
    std::string_view library;
    std::string_view commentMark;
    std::string_view imports; ///< Empty for SQL.
    std::string (*statements)(const Statement&);
};

constexpr std::array<ScriptLanguage, 3> scriptLanguages{{
    {"sql", Format::Delta, "spark", "--", "", sparkSqlStatements},
    {"delta-rs", Format::Delta, "delta-rs", "#", "from deltalake import DeltaTable\n", deltalakeStatements},
    {"pylance", Format::Lance, "lance", "#", "import lance\n", pylanceStatements},
}};

const ScriptLanguage& scriptLanguage(std::string_view format, Format tableFormat)
{
    const auto* found = std::ranges::find(scriptLanguages, format, &ScriptLanguage::format);
    if (found == scriptLanguages.end() || found->tableFormat != tableFormat) {
        throw Error(tableFormat == Format::Delta ? "a Delta table's property edits are exported as sql or delta-rs"
                                                 : "a Lance dataset's config edits are exported as pylance");
    }
    return *found;
}

/// No line break in the text can end the comment, and Spark finds nothing in it to substitute.
std::string asComment(const ScriptLanguage& language, std::string_view text)
{
    constexpr std::size_t width = 100;
    const std::string safe = replaceAll(printable(text), "${", "$ {");
    std::string comment;
    std::string line(language.commentMark);
    for (const std::string_view word : split(safe, ' ')) {
        if (line.size() + word.size() >= width && trimmed(line) != language.commentMark) {
            comment += std::exchange(line, std::string(language.commentMark) + "  ") + '\n';
        }
        line.append(" ").append(word);
        if (word.ends_with('\\')) { // Spark carries a comment on past a backslash at the end of a line.
            line += ' ';
        }
    }
    return comment + line + '\n';
}

Inputs asRunBy(Inputs inputs, std::string_view format)
{
    inputs.engine = scriptEngine(inputs, format);
    inputs.layers.clear();
    inputs.bindings.reset();
    inputs.environment.reset();
    inputs.requirements.clear();
    inputs.sharedFiles.reset();
    return inputs;
}

PropertyEdits statedEdits(const Engine& engine, const Table& table, const PropertyEdits& edits)
{
    return engine.library().tableEditor(engine)->statementOf(table, edits);
}

struct Reverse {
    PropertyEdits edits;
    std::vector<std::string> dropFeatures;
    std::vector<std::string> remarks;  ///< What it costs, and what it leaves without harm.
    std::vector<std::string> failures; ///< Why it would not be true.
};

void planFeatureDrops(const EditOutcome& outcome, Reverse& reverse)
{
    // A Delta feature that stops no known client may stay; a Lance base may not, since writes can go to it.
    const bool matters =
        outcome.undo() != Undo::Unset && (outcome.after->format == Format::Lance || locksAnyoneOut(outcome));
    for (const AddedFeature& added : outcome.adds) {
        const FeatureDrop* drop = added.undo == Undo::DropFeature ? findFeatureDrop(added.feature) : nullptr;
        if (drop && drop->since.id() == outcome.engine.id() && !outcome.engine.isBefore(*drop->since.version()) &&
            (!drop->protectsHistory || outcome.engine.has("drops-at-once"))) {
            reverse.dropFeatures.push_back(added.feature);
            reverse.remarks.push_back(fmt::format("{}: {}", added.feature, added.howToUndo));
        } else if (added.undo != Undo::Unset) {
            (matters ? reverse.failures : reverse.remarks)
                .push_back(fmt::format("The table keeps {}. {}", added.feature, added.howToUndo));
        }
    }
    // A feature goes before those that it builds on.
    std::ranges::stable_sort(reverse.dropFeatures, std::greater(),
                             [](const std::string& feature) { return withFoundations({feature}).size(); });
}

Reverse reverseOf(const Inputs& inputs)
{
    const EditOutcome outcome = outcomeOf(inputs);
    PropertyEdits wanted;
    for (const auto& [key, value] : changingEdits(inputs)) {
        wanted[key] = valueAmong(inputs.table->properties, key);
    }
    Reverse reverse{.edits = statedEdits(outcome.engine, *outcome.after, wanted)};
    for (const auto& [key, value] : wanted) {
        if (!reverse.edits.contains(key)) {
            reverse.failures.push_back(fmt::format("{} cannot remove {}.", outcome.engine.name(), key));
        } else if (reverse.edits.at(key) != value) {
            reverse.remarks.push_back(
                fmt::format("{} cannot remove a property, so {} is set to its default.", outcome.engine.name(), key));
        }
    }
    if (outcome.result == EditResult::Breaks) {
        reverse.failures.push_back(outcome.failure->reason);
    } else if (outcome.result) {
        planFeatureDrops(outcome, reverse);
        Inputs afterwards = inputs;
        afterwards.table = outcome.after;
        afterwards.plannedBases.clear();
        afterwards.propertyEdits = wanted;
        if (const EditOutcome back = outcomeOf(afterwards); back.failure) {
            reverse.failures.push_back(
                fmt::format("{} would not take the edits back. {}", outcome.engine.title(), back.failure->reason));
        }
    }
    for (const std::string& feature : outcome.drops) {
        reverse.failures.push_back(fmt::format("The protocol does not get {} back.", feature));
    }
    return reverse;
}

std::vector<Finding> findingsOfEdits(const Inputs& inputs)
{
    std::vector<Finding> findings = check(Resolution(inputs), 0);
    std::erase_if(findings, [](const Finding& each) {
        return !each.aboutProperty || (each.severity == Severity::Note && each.rule != "protocol-change");
    });
    for (Finding& finding : findings) {
        finding.severity = finding.rule == "edit-fails" ? Severity::Error : finding.severity;
    }
    return findings;
}

std::vector<Finding> findingsOfReverse(const Reverse& reverse)
{
    if (reverse.failures.empty()) {
        return {};
    }
    return {{.rule = "no-reverse",
             .severity = Severity::Error,
             .stores = {StoreId{}},
             .title = "No statement takes these edits back",
             .message = join(reverse.failures, " "),
             .aboutProperty = true}};
}

std::vector<std::string> remarksOnEdits(const Inputs& inputs, const PropertyEdits& stated)
{
    std::vector<std::string> remarks;
    for (const auto& [key, value] : changingEdits(inputs)) {
        if (!value && (!stated.contains(key) || stated.at(key))) {
            remarks.push_back(
                fmt::format("{} cannot remove a property, so {} {}.", inputs.engine.name(), key,
                            stated.contains(key) ? "is set to its default" : "stays; remove it with Spark SQL"));
        }
    }
    return remarks;
}

} // namespace

Engine scriptEngine(const Inputs& inputs, std::string_view format)
{
    const Format tableFormat = inputs.table->format;
    const std::string_view library = scriptLanguage(format, tableFormat).library;
    Engine own = inputs.engine.reader(tableFormat);
    return own.id() == library ? own : Engine::named(library).value();
}

std::vector<Finding> scriptFindings(const Inputs& inputs, std::string_view format, bool reverse)
{
    const Inputs run = asRunBy(inputs, format);
    return reverse ? findingsOfReverse(reverseOf(run)) : findingsOfEdits(run);
}

std::string scriptPreamble(std::string_view format, std::string_view storageOptions)
{
    const std::string_view imports =
        scriptLanguage(format, format == "pylance" ? Format::Lance : Format::Delta).imports;
    if (imports.empty()) {
        return {};
    }
    return fmt::format("{}\n{}\n", imports,
                       storageOptions.empty() ? "storage_options = {}  # the map that opens this table\n"
                                              : storageOptions);
}

std::string renderTableEdits(const Inputs& given, std::string_view format, bool reverse)
{
    const ScriptLanguage& language = scriptLanguage(format, given.table->format);
    const Inputs inputs = asRunBy(given, format);
    const PropertyEdits edits = changingEdits(inputs);
    if (edits.empty() && inputs.plannedBases.empty()) {
        return {};
    }
    Statement statement{inputs};
    std::vector<Finding> findings;
    std::vector<std::string> remarks;
    if (reverse) {
        Reverse plan = reverseOf(inputs);
        findings = findingsOfReverse(plan);
        remarks = std::move(plan.remarks);
        statement.edits = std::move(plan.edits);
        statement.dropFeatures = std::move(plan.dropFeatures);
    } else {
        findings = findingsOfEdits(inputs);
        statement.edits = statedEdits(inputs.engine, *inputs.table, edits);
        statement.bases = inputs.plannedBases;
        statement.atVersion = inputs.table->isNew ? std::nullopt : std::optional(inputs.table->version);
        remarks = remarksOnEdits(inputs, statement.edits);
    }
    std::string text;
    for (const Finding& finding : findings) {
        text += asComment(language, fmt::format("{}: {}. {}", toUpper(severityName(finding.severity)), finding.title,
                                                finding.message));
    }
    for (const std::string& remark : remarks) {
        text += asComment(language, remark);
    }
    return text + language.statements(statement);
}

std::string renderPropertyEdits(const Inputs& inputs, std::string_view format, bool reverse,
                                std::string_view storageOptions)
{
    const std::string edits = renderTableEdits(inputs, format, reverse);
    return edits.empty()
               ? asComment(scriptLanguage(format, inputs.table->format), "There are no pending property edits.")
               : scriptPreamble(format, storageOptions) + edits;
}

} // namespace tablewright
