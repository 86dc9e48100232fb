// SPDX-License-Identifier: MIT
#include "rules/PropertyRules.h"

#include "catalog/PropertyValue.h"
#include "common/Text.h"
#include "tables/PropertyFacts.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

std::optional<Fix> respellingFix(const PropertySpec& spec, const std::string& key, const std::string& value)
{
    const std::optional<std::string> portable = portableSpelling(spec, value);
    if (!portable) {
        return std::nullopt;
    }
    return Fix{fmt::format("Set {} to {}", key, *portable), {.properties = {{key, *portable}}}};
}

std::string describeFallback(const PropertySpec& spec)
{
    return spec.defaultValue ? "take it as unset and use " + *spec.defaultValue : "take it as unset";
}

std::string describeReadings(const PropertySpec& spec, const std::string& value)
{
    const auto spark = readValue(spec, value, Dialect::Spark);
    const auto rust = readValue(spec, value, Dialect::Rust);
    if (rust && std::ranges::count(spec.alsoInRust, *rust) > 0) {
        return fmt::format(
            "Delta-Spark refuses it, while delta-rs reads it as {}. The kernel knows that value only with "
            "a small first letter, and takes this one as unset.",
            *rust);
    }
    std::string text = fmt::format("Delta-Spark {}, while the kernel and delta-rs {}.",
                                   spark ? "reads it as " + *spark : "refuses it, and fails where it needs the value",
                                   rust ? "read it as " + *rust : describeFallback(spec));
    if (spec.type == PropertyType::Interval && readInterval(value, Dialect::Rust) == 0) {
        text += spec.name == logRetentionKey ? " delta-rs then deletes the old log at its next cleanup."
                                             : " Nothing is then retained.";
    }
    return text;
}

std::string describeRefusal(const PropertySpec& spec, Format format)
{
    if (format == Format::Lance) {
        return "Lance cannot parse it, so the work that it governs fails or is skipped.";
    }
    std::vector<std::string> parts;
    if (spec.isReadIn(Dialect::Spark)) {
        parts.emplace_back("Delta-Spark refuses it, and fails where it needs the value.");
    }
    if (spec.isReadIn(Dialect::Rust)) {
        parts.push_back(fmt::format("The kernel and delta-rs {}.", describeFallback(spec)));
    }
    return join(parts, " ");
}

void checkValuesJudged(ValueVerdict verdict, const RuleContext& context, std::vector<Finding>& findings)
{
    const Inputs& inputs = context.resolution.inputs();
    for (const auto& [key, value] : inputs.properties()) {
        const PropertySpec* spec = specOfProperty(inputs.table->format, key);
        if (!spec || judgeValue(*spec, value) != verdict) {
            continue;
        }
        const bool disputed = verdict == ValueVerdict::Disputed;
        std::optional<Fix> fix = respellingFix(*spec, key, value);
        const std::string remedy = fix ? "Write " + quoteValue(*fix->change.properties.at(key)) + "."
                                       : "Make it " + describeExpected(*spec) + ".";
        findings.push_back(propertyFinding(
            Severity::Warning, {key}, disputed ? "Writers read " + key + " differently" : key + " has an invalid value",
            fmt::format("{} is {}. {} {}", key, quoteValue(value),
                        disputed ? describeReadings(*spec, value) : describeRefusal(*spec, inputs.table->format),
                        remedy)));
        findings.back().fix = std::move(fix);
    }
}

void checkInvalidProperties(const RuleContext& context, std::vector<Finding>& findings)
{
    checkValuesJudged(ValueVerdict::Unusable, context, findings);
}

void checkDisputedProperties(const RuleContext& context, std::vector<Finding>& findings)
{
    checkValuesJudged(ValueVerdict::Disputed, context, findings);
}

/// The one known key that `key` was plainly meant to be: in another case, without its namespace, or with a slip.
const PropertySpec* intendedProperty(Format format, const std::string& key)
{
    const std::string lower = toLower(key);
    const std::string spaced = fmt::format("{}.{}", formatName(format), lower);
    const PropertySpec* nearest = nullptr;
    std::size_t best = 3;
    for (const PropertySpec& spec : propertySpecs(format)) {
        if (spec.isFamily()) {
            continue;
        }
        if (equalsIgnoringCase(spec.name, spaced)) {
            return &spec;
        }
        if (lower.size() + best < spec.name.size() || spec.name.size() + best < lower.size()) {
            continue;
        }
        const std::size_t distance = editDistance(lower, toLower(spec.name));
        if (distance <= best) {
            nearest = distance < best ? &spec : nullptr;
            best = distance;
        }
    }
    return nearest;
}

Finding misspeltPropertyFinding(const Properties& properties, const std::string& key, const PropertySpec& meant)
{
    const bool onlyCase = equalsIgnoringCase(key, meant.name);
    Finding finding = propertyFinding(
        Severity::Warning, {key}, key + (onlyCase ? " is in the wrong letter case" : " looks misspelt"),
        fmt::format("Writers look properties up by their exact key, so {} does nothing. The key that they read is {}.",
                    key, meant.name));
    const std::string& value = properties.at(key);
    const auto rival = properties.find(meant.name);
    if (rival == properties.end()) {
        finding.fix = Fix{fmt::format("Rename {} to {}", key, meant.name),
                          {.properties = {{key, std::nullopt}, {meant.name, value}}}};
    } else if (rival->second == value) {
        finding.fix = Fix{"Remove " + key, {.properties = {{key, std::nullopt}}}};
    }
    return finding;
}

void checkUnknownProperties(const RuleContext& context, std::vector<Finding>& findings)
{
    const Inputs& inputs = context.resolution.inputs();
    const Format format = inputs.table->format;
    const Format other = format == Format::Delta ? Format::Lance : Format::Delta;
    const Properties properties = inputs.properties();
    for (const auto& [key, value] : properties) {
        if (specOfProperty(format, key)) {
            continue;
        }
        if (const PropertySpec* meant = intendedProperty(format, key)) {
            findings.push_back(misspeltPropertyFinding(properties, key, *meant));
        } else if (specOfProperty(other, key)) {
            findings.push_back(
                propertyFinding(Severity::Warning, {key}, key + " belongs to the other table format",
                                fmt::format("No writer of this table reads {}, so it does nothing. Remove it.", key)));
        } else if (toLower(key).starts_with(std::string(formatName(format)) + '.')) {
            // A stored key may be a vendor's or a newer writer's; a new Delta key is refused on its way in.
            const bool refused = format == Format::Delta && inputs.propertyEdits.contains(key);
            findings.push_back(propertyFinding(
                refused ? Severity::Warning : Severity::Note, {key}, key + " is not a known property",
                fmt::format("The prefix {}. is reserved, and no known writer reads {}. {}", formatName(format), key,
                            refused ? "Delta-Spark and deltalake refuse to set it by default; use another prefix."
                                    : "It may belong to a newer or a commercial writer.")));
        }
    }
}

void checkPrefixLength(const RuleContext& context, std::vector<Finding>& findings)
{
    const Inputs& inputs = context.resolution.inputs();
    const Properties properties = inputs.properties();
    const std::string key(prefixLengthKey);
    if (inputs.table->format != Format::Delta || !properties.contains(key)) {
        return;
    }
    const std::optional<std::string> length = readDeltaProperty(properties, key, Dialect::Spark);
    // A switch that is invalid or misspelt has a finding of its own.
    const bool switchedOff = readDeltaProperty(properties, randomizePrefixesKey, Dialect::Spark) == "false" &&
                             readDeltaProperty(properties, columnMappingKey, Dialect::Spark) == "none" &&
                             std::ranges::none_of(properties, [](const auto& entry) {
                                 const PropertySpec* meant = intendedProperty(Format::Delta, entry.first);
                                 return meant && meant->name != entry.first &&
                                        (meant->name == randomizePrefixesKey || meant->name == columnMappingKey);
                             });
    if (length && switchedOff) {
        findings.push_back(propertyFinding(
            Severity::Warning, {key}, key + " has no effect",
            fmt::format("Neither {} nor column mapping is on, so no writer uses a prefix. Set {} to true, or remove "
                        "the length.",
                        randomizePrefixesKey, randomizePrefixesKey)));
    } else if (length && parseInteger<int>(*length) > 255) {
        findings.push_back(propertyFinding(
            Severity::Warning, {key}, key + " is too long for a folder name",
            fmt::format("No writer caps the length, and a folder name of {} characters fails on a file system, which "
                        "allows 255 bytes. Two or three characters are enough to spread the load.",
                        *length)));
    }
}

void checkStatisticsColumns(const RuleContext& context, std::vector<Finding>& findings)
{
    const Inputs& inputs = context.resolution.inputs();
    const std::string key(statisticsColumnsKey);
    const std::vector<std::string> missing = missingStatisticsColumns(inputs.properties(), inputs.table->columns);
    if (inputs.table->format == Format::Delta && !missing.empty()) {
        findings.push_back(propertyFinding(
            Severity::Warning, {key}, key + " names a column that does not exist",
            fmt::format("The table has no column {}, so it gets no statistics and Delta-Spark refuses the list. "
                        "Correct the name.",
                        listInWords(missing))));
    }
}

void checkIgnoredProperties(const RuleContext& context, std::vector<Finding>& findings)
{
    const Inputs& inputs = context.resolution.inputs();
    const Engine writer = context.resolution.reader().at(std::nullopt);
    std::vector<std::string> keys;
    for (const auto& [key, value] : inputs.properties()) {
        const PropertySpec* spec = specOfProperty(inputs.table->format, key);
        // For a table that exists, the refusal is the outcome of the edit.
        if (spec && inputs.table->isNew && spec->supportIn(writer.id()) == Support::RejectsKey) {
            findings.push_back(propertyFinding(
                Severity::Warning, {key}, fmt::format("{} refuses {}", writer.writerTitle(), key),
                fmt::format("{} does not define {}, and refuses a statement that sets it. Leave it out, or let another "
                            "writer set it.",
                            writer.writerTitle(), key)));
        } else if (inputs.table->format == Format::Delta && spec && !spec->managed && value != spec->defaultValue &&
                   judgeValue(*spec, value) == ValueVerdict::Portable &&
                   (spec->supportIn(writer.id()) == Support::Ignores ||
                    spec->supportIn(writer.id()) == Support::RejectsKey)) {
            keys.push_back(key);
        }
    }
    if (!keys.empty()) {
        const std::string title = fmt::format("{} ignores {}", writer.writerTitle(),
                                              keys.size() == 1 ? keys[0] : std::to_string(keys.size()) + " properties");
        const std::string message = fmt::format("{} does not act on {}. Only other writers of this table will.",
                                                writer.writerTitle(), listInWords(keys));
        findings.push_back(propertyFinding(Severity::Note, std::move(keys), title, message));
    }
}

} // namespace

Finding propertyFinding(Severity severity, std::vector<std::string> keys, std::string title, std::string message)
{
    return {.severity = severity,
            .stores = {StoreId{}},
            .keys = std::move(keys),
            .title = std::move(title),
            .message = std::move(message),
            .aboutProperty = true};
}

std::vector<Rule> propertyRules()
{
    return {
        {"property-invalid", "warning",
         "A table property whose value no writer can use. Delta-Spark fails where it needs the value; the kernel and "
         "delta-rs take it as unset.",
         checkInvalidProperties},
        {"property-not-portable", "warning",
         "A value that writers read differently, such as `TRUE` or `interval 0 days 5 hours`. The fix is the spelling "
         "that all of them read alike.",
         checkDisputedProperties},
        {"property-unknown", "note or warning",
         "A property key that is misspelt, in the wrong letter case, meant for the other format, or unknown under the "
         "reserved prefix. Writers ignore it.",
         checkUnknownProperties},
        {"property-feature-missing", "warning",
         "A property that is switched on while the table's protocol lacks its feature, or that the engine will store "
         "without it. Writers disagree on whether it applies, and some refuse the table.",
         checkPropertyFeatures},
        {"property-conflict", "note or warning",
         "Properties that cannot be combined, or one that needs another, such as a log retention shorter than the "
         "deleted-file retention.",
         checkPropertyConflicts},
        {"property-edit-refused", "warning",
         "A pending edit that the engine stores although it should not be made: a property that writers maintain "
         "themselves, or a change that cannot be made to an existing table.",
         checkPropertyEdits},
        {"property-column-missing", "warning",
         "`delta.dataSkippingStatsColumns` names a column that the table does not have.", checkStatisticsColumns},
        {"prefix-length", "warning",
         "`delta.randomPrefixLength` is set while nothing turns prefixes on, or is longer than a folder name can be.",
         checkPrefixLength},
        {"property-ignored", "note or warning",
         "Valid properties that the chosen engine does not act on when it writes. It is a warning where the engine "
         "would refuse to create the table with one.",
         checkIgnoredProperties},
    };
}

} // namespace tablewright
