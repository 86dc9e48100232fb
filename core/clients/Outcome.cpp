// SPDX-License-Identifier: MIT
#include "clients/Outcome.h"

#include "common/Text.h"
#include "engines/Access.h"
#include "engines/Library.h"
#include "engines/Requirements.h"
#include "tables/PropertyFacts.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tablewright {
namespace {

struct Attempt {
    std::shared_ptr<const Table> table;
    std::optional<Refusal> refusal;
};

FeatureSet featuresAndFlagsOf(const Table& table)
{
    if (table.format == Format::Delta) {
        return featuresOf(table.protocol);
    }
    const std::vector<std::string> flags =
        lanceFlagNames(table.lanceProtocol.readerFlags | table.lanceProtocol.writerFlags);
    return {flags.begin(), flags.end()};
}

/// Its properties count as set at creation, whatever the engine.
std::shared_ptr<const Table> createdTable(const Inputs& inputs)
{
    auto table = std::make_shared<Table>(*inputs.table);
    table->properties = inputs.properties();
    table->bases = inputs.bases();
    if (table->format == Format::Lance) {
        const Engine engine = editingEngine(inputs.engine, Format::Lance);
        table->lanceProtocol.fileVersion = defaultFileVersion(engine);
        engine.library().tableEditor(engine)->apply({}, *table);
        return table;
    }
    for (const Column& column : table->columns) {
        for (const auto& [type, feature] : {std::pair{"timestamp_ntz", "timestampNtz"}, {"variant", "variantType"}}) {
            if (contains(toLower(column.type), type)) {
                table->columnFeatures.emplace(feature);
            }
        }
    }
    FeatureSet needed = featuresAskedFor(table->properties);
    for (const auto& [feature, property] : featuresInUse(*table)) {
        needed.insert(feature);
    }
    needed = withFoundations(std::move(needed));
    table->protocol = std::ranges::includes(featuresOf(Protocol{}), needed)
                          ? Protocol{}
                          : protocolListing(needed, needed.contains("columnMapping") ? featureReaderVersion : 1);
    return table;
}

Attempt attemptEdits(const Engine& engine, const Inputs& inputs, const PropertyEdits& edits)
{
    const Table& before = *inputs.table;
    if (const Permission permission = permissionOf(engine, before, Right::Alter); permission.ability == Ability::No) {
        const std::string reason = permission.blockedBy.empty() ? "It has no call that sets properties."
                                                                : fmt::format("It cannot commit to a table with {}.",
                                                                              listInWords(permission.blockedBy));
        return {inputs.table, Refusal{.reason = reason}};
    }
    auto table = std::make_shared<Table>(before);
    table->bases = inputs.bases();
    const std::unique_ptr<TableEditor> editor = engine.library().tableEditor(engine);
    std::optional<Refusal> refusal = editor->apply(editor->statementOf(before, edits), *table);
    return {refusal ? inputs.table : table, refusal};
}

/// The edits that, each on its own, bring about what `holds` looks for.
template <typename Holds>
std::vector<std::string> editsThatAlone(const Engine& engine, const Inputs& inputs, Holds holds)
{
    std::vector<std::string> keys;
    for (const auto& edit : changingEdits(inputs)) {
        if (holds(*attemptEdits(engine, inputs, {edit}).table)) {
            keys.push_back(edit.first);
        }
    }
    return keys;
}

std::string causeOfFeature(const std::string& feature, const EditOutcome& outcome, const Inputs& inputs)
{
    if (feature == lanceFlagName(lanceBasesFlag) && !inputs.plannedBases.empty()) {
        return fmt::format("base {}", inputs.plannedBases.front().id);
    }
    const PropertyEdits edits = changingEdits(inputs);
    for (const auto& [used, property] : featuresInUse(*outcome.after)) {
        if (edits.contains(property) && withFoundations({used}).contains(feature)) {
            return property;
        }
    }
    std::vector<std::string> keys = editsThatAlone(
        outcome.engine, inputs, [&](const Table& table) { return featuresAndFlagsOf(table).contains(feature); });
    if (keys.empty()) {
        keys = editsThatAlone(outcome.engine, inputs,
                              [&](const Table& table) { return table.protocol != inputs.table->protocol; });
    }
    return !keys.empty() ? keys.front() : edits.empty() ? "the columns" : edits.begin()->first;
}

std::string describeDrop(const FeatureDrop& drop)
{
    std::vector<std::string> sentences{
        fmt::format("Only {} or later can take it back, with ALTER TABLE … DROP FEATURE {}.", drop.since.writerTitle(),
                    drop.feature)};
    if (!drop.cost.empty()) {
        sentences.push_back(drop.cost);
    }
    if (drop.protectsHistory) {
        sentences.emplace_back(
            "The drop leaves checkpointProtection, which most other writers refuse, unless it is run "
            "twice with TRUNCATE HISTORY, 24 hours apart, which ends time travel to older versions.");
    }
    return join(sentences, " ");
}

void chooseUndo(AddedFeature& added, const Table& after)
{
    const auto pins = [&](const std::string& other) {
        return !findFeatureDrop(other) && withFoundations({other}).contains(added.feature);
    };
    if (after.format == Format::Lance) {
        const bool ofConfig = added.feature == lanceFlagName(lanceConfigFlag);
        added.undo = ofConfig ? Undo::Unset : Undo::Never;
        added.howToUndo = ofConfig ? "Removing the last config key clears the flag."
                                   : "Lance cannot remove a base; only restoring an older version does.";
    } else if (const FeatureDrop* drop = findFeatureDrop(added.feature);
               drop && std::ranges::none_of(featuresOf(after.protocol), pins)) {
        added.undo = Undo::DropFeature;
        added.howToUndo = describeDrop(*drop);
    } else {
        added.howToUndo = "Nothing takes it out of the protocol again.";
    }
}

void findAddedFeatures(EditOutcome& outcome, const Inputs& inputs)
{
    const Table& after = *outcome.after;
    const FeatureSet had = inputs.table->isNew ? FeatureSet() : featuresAndFlagsOf(*inputs.table);
    std::vector<std::string> added;
    std::ranges::set_difference(featuresAndFlagsOf(after), had, std::back_inserter(added));
    if (const Protocol& old = outcome.before->protocol; added.empty()) {
        if (after.protocol.minReaderVersion > old.minReaderVersion) {
            added.push_back(fmt::format("reader version {}", after.protocol.minReaderVersion));
        }
        if (after.protocol.minWriterVersion > old.minWriterVersion) {
            added.push_back(fmt::format("writer version {}", after.protocol.minWriterVersion));
        }
    }
    for (const std::string& feature : added) {
        chooseUndo(outcome.adds.emplace_back(AddedFeature{feature, causeOfFeature(feature, outcome, inputs)}), after);
    }
}

void findUnsupportedUses(EditOutcome& outcome, const PropertyEdits& edits)
{
    const FeatureSet had = featuresOf(outcome.before->protocol);
    const FeatureSet has = featuresOf(outcome.after->protocol);
    for (const auto& [feature, property] : featuresInUse(*outcome.after)) {
        if (supportsFeature(has, feature)) {
            continue;
        }
        if (edits.contains(property)) {
            outcome.storedOnly.push_back(property);
        } else if (had.contains(feature)) {
            outcome.drops.push_back(feature);
        }
    }
    for (const auto& [key, value] : edits) {
        if (value && !std::ranges::includes(has, featuresAskedFor({{key, *value}}))) {
            outcome.storedOnly.push_back(key);
        }
    }
}

/// Why a table that was sound for the engine is no longer so; empty if it is.
std::string describeBreakage(const Engine& engine, const Table& before, const Table& after)
{
    std::vector<std::string> sentences;
    const std::vector<ProtocolFault> earlier = protocolFaults(before);
    for (const ProtocolFault& fault : protocolFaults(after)) {
        if (std::ranges::count(earlier, fault.text, &ProtocolFault::text) == 0) {
            sentences.push_back((sentences.empty() ? "It commits an invalid protocol. " : "") + fault.text);
        }
    }
    if (const Permission permission = permissionOf(engine, after, Right::Alter); permission.ability == Ability::No) {
        sentences.push_back(sentences.empty()
                                ? fmt::format("It adds {}, after which it can no longer commit to the table.",
                                              listInWords(permission.blockedBy))
                                : "It can then no longer commit to the table, not even to take the edit back.");
    }
    return join(sentences, " ");
}

} // namespace

std::string_view editResultName(EditResult result)
{
    return std::array{"applies", "stored-only", "refused", "breaks"}.at(static_cast<std::size_t>(result));
}

std::string_view undoName(Undo undo)
{
    return std::array{"unset", "drop-feature", "never"}.at(static_cast<std::size_t>(undo));
}

Undo EditOutcome::undo() const
{
    if (result == EditResult::Breaks) {
        return Undo::Never;
    }
    return adds.empty() ? Undo::Unset : std::ranges::max(adds, {}, &AddedFeature::undo).undo;
}

std::vector<std::string> EditOutcome::causes() const
{
    FeatureSet keys(storedOnly.begin(), storedOnly.end());
    for (const AddedFeature& added : adds) {
        keys.insert(added.because);
    }
    return {keys.begin(), keys.end()};
}

PropertyEdits changingEdits(const Inputs& inputs)
{
    PropertyEdits edits = inputs.propertyEdits;
    std::erase_if(edits,
                  [&](const auto& edit) { return edit.second == valueAmong(inputs.table->properties, edit.first); });
    return edits;
}

std::shared_ptr<const Table> editedTable(const Inputs& inputs)
{
    if (inputs.table->isNew) {
        return createdTable(inputs);
    }
    const PropertyEdits edits = changingEdits(inputs);
    return edits.empty() && inputs.plannedBases.empty()
               ? inputs.table
               : attemptEdits(editingEngine(inputs.engine, inputs.table->format), inputs, edits).table;
}

EditOutcome outcomeOf(const Inputs& inputs)
{
    EditOutcome outcome{
        .engine = editingEngine(inputs.engine, inputs.table->format), .before = inputs.table, .after = inputs.table};
    const PropertyEdits edits = changingEdits(inputs);
    if (inputs.table->isNew) {
        outcome.before = outcome.after = createdTable(inputs);
        findAddedFeatures(outcome, inputs);
        return outcome;
    }
    if (edits.empty() && inputs.plannedBases.empty()) {
        return outcome;
    }
    Attempt attempt = attemptEdits(outcome.engine, inputs, edits);
    outcome.after = std::move(attempt.table);
    outcome.failure = std::move(attempt.refusal);
    if (outcome.failure) {
        outcome.result = EditResult::Refused;
    } else {
        findAddedFeatures(outcome, inputs);
        if (inputs.table->format == Format::Delta) {
            findUnsupportedUses(outcome, edits);
        }
        outcome.result = outcome.storedOnly.empty() ? EditResult::Applies : EditResult::StoredOnly;
        const auto breakageOf = [&](const Table& table) {
            return describeBreakage(outcome.engine, *inputs.table, table);
        };
        if (std::string breakage = breakageOf(*outcome.after); !breakage.empty()) {
            outcome.result = EditResult::Breaks;
            outcome.failure = Refusal{
                editsThatAlone(outcome.engine, inputs, [&](const Table& table) { return !breakageOf(table).empty(); }),
                std::move(breakage)};
        }
    }
    if (outcome.failure && outcome.failure->keys.empty()) {
        for (const auto& [key, value] : edits) {
            outcome.failure->keys.push_back(key);
        }
    }
    return outcome;
}

std::vector<std::string> describeProblems(const Inputs& inputs, const EditOutcome& outcome, bool engineNamed)
{
    std::vector<std::string> problems;
    const std::string engine = outcome.engine.title();
    if (outcome.failure) {
        problems.push_back(fmt::format("{} {}. {}", engine,
                                       outcome.result == EditResult::Refused ? "refuses the edits" : "breaks the table",
                                       outcome.failure->reason));
    }
    for (const ProtocolFault& fault : protocolFaults(*outcome.after)) {
        if (!outcome.failure || !contains(outcome.failure->reason, fault.text)) {
            problems.push_back(fault.text);
        }
    }
    for (const std::string& key : outcome.storedOnly) {
        problems.push_back(fmt::format("{} stores {} without adding its feature to the protocol.", engine, key));
    }
    for (const std::string& feature : outcome.drops) {
        problems.push_back(
            fmt::format("{} leaves {} out of the new protocol, although the table uses it.", engine, feature));
    }
    if (engineNamed || !outcome.result) {
        return problems;
    }
    for (const Engine& other : Engine::all(Engine::Role::Writer, inputs.table->format)) {
        if (other.id() == outcome.engine.id() || editingEngine(other, inputs.table->format) != other) {
            continue;
        }
        const std::shared_ptr<const Table> theirs = attemptEdits(other, inputs, changingEdits(inputs)).table;
        if (theirs->protocol != outcome.after->protocol) {
            problems.push_back(fmt::format("No engine was named, so this is what {} does. {} would leave {}.", engine,
                                           other.title(), protocolInWords(*theirs)));
        }
    }
    return problems;
}

} // namespace tablewright
