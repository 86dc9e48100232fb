// SPDX-License-Identifier: MIT
#include "catalog/PropertyValue.h"
#include "clients/Outcome.h"
#include "common/Text.h"
#include "engines/Requirements.h"
#include "rules/PropertyRules.h"
#include "tables/PropertyFacts.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

Finding conflictFinding(const PropertyConflict& conflict)
{
    const auto& [first, second, reason, needsSecond] = conflict;
    return propertyFinding(
        Severity::Warning, {first, second},
        fmt::format("{} {} {}", first, needsSecond ? "needs" : "conflicts with", second),
        needsSecond ? fmt::format("{}, so Delta-Spark refuses this combination. Switch on {}.", reason, second)
                    : fmt::format("{}. Switch off {} or {}.", reason, first, second));
}

void checkRetentions(const Inputs& inputs, const Properties& properties, std::vector<Finding>& findings)
{
    if (!keepsLogTooBriefly(properties)) {
        return;
    }
    const auto spelled = [&](std::string_view key) { return *readDeltaProperty(properties, key, Dialect::Spark); };
    const bool bothSet = properties.contains(logRetentionKey) && properties.contains(fileRetentionKey);
    const bool edited =
        inputs.propertyEdits.contains(logRetentionKey) || inputs.propertyEdits.contains(fileRetentionKey);
    findings.push_back(propertyFinding(
        bothSet || edited ? Severity::Warning : Severity::Note,
        {std::string(logRetentionKey), std::string(fileRetentionKey)},
        "The log is kept for less time than deleted files",
        fmt::format("{} is {}, but {} is {}. Current Delta-Spark refuses to set this pair, and files are kept for "
                    "versions that the log no longer has. Keep the log at least as long as the files.",
                    logRetentionKey, spelled(logRetentionKey), fileRetentionKey, spelled(fileRetentionKey))));
}

void checkCleanupPolicy(const Properties& properties, std::vector<Finding>& findings)
{
    std::vector<std::string> keys{"lance.auto_cleanup.interval"};
    for (const auto& [key, value] : properties) {
        if (key.starts_with("lance.auto_cleanup.policy") || key.starts_with("lance.auto_cleanup.keep_one.")) {
            keys.push_back(key);
        }
    }
    if (keys.size() > 1 && properties.contains(keys[0])) {
        findings.push_back(
            propertyFinding(Severity::Warning, keys, "Two kinds of automatic cleanup are configured",
                            fmt::format("Lance does not allow {} beside {}. Remove one of them.", keys[0], keys[1])));
    }
}

/// Why writers refuse to change `key` on this existing table; empty if they do not.
std::string reasonForRefusal(const Table& table, const Properties& edited, const std::string& key)
{
    const PropertySpec* spec = specOfProperty(table.format, key);
    if (spec && spec->managed) {
        return spec->isFamily() ? "Constraints are added and dropped with ALTER TABLE, which checks the existing rows"
                                : "Writers maintain it themselves, and changing it by hand can damage the table";
    }
    const auto before = readDeltaProperty(table.properties, key, Dialect::Spark);
    const auto after = readDeltaProperty(edited, key, Dialect::Spark);
    if (table.format != Format::Delta || before == after) {
        return {};
    }
    if (key == columnMappingKey && (after == "id" || (before == "id" && after == "name"))) {
        return "Mapping by id can be chosen only when a table is created, and can change only to none";
    }
    if (key == commitTimestampsKey && hasFeature(table, "catalogManaged")) {
        return "A catalog-managed table depends on it";
    }
    return {};
}

} // namespace

void checkPropertyFeatures(const RuleContext& context, std::vector<Finding>& findings)
{
    const EditOutcome& outcome = context.editOutcome();
    const Table& table = *outcome.after;
    if (table.format != Format::Delta) {
        return;
    }
    for (const std::string& key : outcome.storedOnly) {
        findings.push_back(propertyFinding(
            Severity::Warning, {key}, fmt::format("{} will store {} without its feature", outcome.engine.title(), key),
            fmt::format("The protocol stays without the feature ({}), so writers disagree on whether it applies, and "
                        "some refuse the table. Make this edit with Spark, which upgrades the protocol.",
                        protocolInWords(table))));
    }
    const FeatureSet supported = featuresOf(table.protocol);
    for (const auto& [feature, key] : featuresInUse(table)) {
        if (!key.empty() && !supportsFeature(supported, feature) && std::ranges::count(outcome.storedOnly, key) == 0) {
            findings.push_back(propertyFinding(
                Severity::Warning, {key}, fmt::format("{} needs the {} feature", key, feature),
                fmt::format("{} is on, but the table's protocol ({}) lacks {}. Writers disagree on whether it applies. "
                            "Set it again with Delta-Spark, which upgrades the protocol, or remove it.",
                            key, protocolInWords(table), feature)));
        }
    }
}

void checkPropertyConflicts(const RuleContext& context, std::vector<Finding>& findings)
{
    const Inputs& inputs = context.resolution.inputs();
    const Properties properties = inputs.properties();
    if (inputs.table->format == Format::Lance) {
        checkCleanupPolicy(properties, findings);
        return;
    }
    std::ranges::transform(conflictsAmong(properties), std::back_inserter(findings), conflictFinding);
    checkRetentions(inputs, properties, findings);
    for (const Column& column : inputs.table->columns) {
        if (isChangeFeedColumn(column.name) && isSwitchedOn(properties, changeFeedKey)) {
            findings.push_back(propertyFinding(Severity::Warning, {std::string(changeFeedKey)},
                                               "The change data feed clashes with the column " + column.name,
                                               "The feed adds a column of that name to what it returns, so Delta-Spark "
                                               "refuses this combination. Rename the "
                                               "column first."));
        }
    }
}

void checkPropertyEdits(const RuleContext& context, std::vector<Finding>& findings)
{
    const Inputs& inputs = context.resolution.inputs();
    if (inputs.table->isNew || context.editOutcome().result == EditResult::Refused) {
        return;
    }
    const Properties edited = inputs.properties();
    for (const auto& [key, value] : inputs.propertyEdits) {
        const bool changes = value != valueAmong(inputs.table->properties, key);
        if (const std::string reason = changes ? reasonForRefusal(*inputs.table, edited, key) : ""; !reason.empty()) {
            findings.push_back(propertyFinding(Severity::Warning, {key}, key + " cannot be changed this way",
                                               reason + ". Undo this edit."));
        }
    }
}

} // namespace tablewright
