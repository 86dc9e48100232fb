// SPDX-License-Identifier: MIT
#include "rules/EstateRules.h"

#include "catalog/PropertyValue.h"
#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "rules/PropertyRules.h"
#include "tables/PropertyFacts.h"
#include "tables/SharedFiles.h"

#include <fmt/core.h>

namespace tablewright {
namespace {

std::string quoteUnlessSecret(const std::string& key, const std::string& value)
{
    return classifyProperty(key, value).isSecret() ? "a secret" : quoteValue(value);
}

/// "interval 1 week" meets "interval 7 days". A spelling that the engine does not read meets only itself.
bool meetsRequirement(const PropertySpec* spec, const std::string& actual, const std::string& wanted, Dialect dialect)
{
    if (actual == wanted || spec == nullptr) {
        return actual == wanted;
    }
    if (!spec->isReadIn(dialect)) {
        dialect = dialect == Dialect::Spark ? Dialect::Rust : Dialect::Spark;
    }
    const std::optional<std::string> meaning = readValue(*spec, actual, dialect);
    return meaning && meaning == readValue(*spec, portableSpelling(*spec, wanted).value_or(wanted), dialect);
}

void checkRequirements(const RuleContext& context, std::vector<Finding>& findings)
{
    const Inputs& inputs = context.resolution.inputs();
    const Format format = inputs.table->format;
    for (const auto& [key, wanted] : inputs.requirements) {
        const PropertySpec* spec = specOfProperty(format, key);
        const std::optional<std::string> stored = valueAmong(inputs.properties(), key);
        const std::optional<std::string> actual = stored || spec == nullptr ? stored : spec->defaultValue;
        if (!appliesTo(format, key) || (actual && meetsRequirement(spec, *actual, wanted, inputs.engine.dialect()))) {
            continue;
        }
        const std::string found = stored   ? "is " + quoteUnlessSecret(key, *stored)
                                  : actual ? "is not set, so it is " + quoteValue(*actual)
                                           : "is not set";
        const std::string required = quoteUnlessSecret(key, wanted);
        findings.push_back(propertyFinding(Severity::Error, {key},
                                           fmt::format("{} lacks the required value {}", key, required),
                                           fmt::format("{} {}. It is required to be {}.", key, found, required)));
    }
}

Finding fileFinding(Severity severity, std::string title, std::string message)
{
    return propertyFinding(severity, {}, std::move(title), std::move(message));
}

void checkBorrowedFiles(const RuleContext& context, std::vector<Finding>& findings)
{
    const Inputs& inputs = context.resolution.inputs();
    if (!inputs.sharedFiles) {
        return;
    }
    const bool isLance = inputs.table->format == Format::Lance;
    const std::string_view cleanup = isLance ? "Cleaning up old versions" : "A vacuum";
    const std::string_view remedy =
        isLance ? "Tag the version that was cloned, or rewrite the clone so that it has files of its own."
                : "Rewrite the clone so that it has files of its own, or replace it with a deep clone.";
    for (const auto& [clone, source, needed, dropped] : inputs.sharedFiles->borrowed) {
        const std::string reads =
            fmt::format("{} reads {} from the folder of {}", clone, counted(needed, "file"), source);
        if (dropped > 0) {
            findings.push_back(fileFinding(
                Severity::Warning, fmt::format("{} of {} will delete files that {} needs", cleanup, source, clone),
                fmt::format("{}, which no longer uses {} and knows nothing of its clones. {}", reads,
                            dropped == needed ? (needed == 1 ? "it" : "them") : groupDigits(dropped) + " of them",
                            remedy)));
        } else {
            findings.push_back(fileFinding(
                Severity::Note, fmt::format("{} is a shallow clone of {}", clone, source),
                fmt::format(
                    "{}. They are safe only while {} uses them too: once it has rewritten them, {} deletes them.",
                    reads, source, toLower(cleanup))));
        }
    }
}

void checkMissingFiles(const RuleContext& context, std::vector<Finding>& findings)
{
    if (const auto& files = context.resolution.inputs().sharedFiles; files && files->missing > 0) {
        findings.push_back(fileFinding(
            Severity::Error, "Files outside the table's folder are gone",
            fmt::format("Reading will fail, because the table needs {} that {} no longer there, such as {}. Restore "
                        "them, or clone the table again.",
                        counted(files->missing, "file"), files->missing == 1 ? "is" : "are", files->firstMissing)));
    }
}

void checkFileList(const RuleContext& context, std::vector<Finding>& findings)
{
    if (const auto& files = context.resolution.inputs().sharedFiles; files && !files->unlisted.empty()) {
        findings.push_back(fileFinding(Severity::Warning, "The list of files cannot be read",
                                       fmt::format("What the table shares with others is not known, and reading it may "
                                                   "fail. {}.",
                                                   redact(files->unlisted))));
    }
}

} // namespace

void checkRequirement(const std::string& key, const std::string& value)
{
    for (const Format format : {Format::Delta, Format::Lance}) {
        const PropertySpec* spec = specOfProperty(format, key);
        if (spec != nullptr && judgeValue(*spec, value) == ValueVerdict::Unusable && !portableSpelling(*spec, value)) {
            throw Error(fmt::format("{} cannot be required to be {}: it must be {}", key, quoteValue(value),
                                    describeExpected(*spec)));
        }
    }
}

bool appliesTo(Format format, std::string_view key)
{
    return !toLower(key).starts_with(format == Format::Lance ? "delta." : "lance.");
}

std::vector<Rule> estateRules()
{
    return {
        {requiredPropertyRule, "error",
         "A property differs from what `--require` asks for. One that is not set counts as its default.",
         checkRequirements},
        {"clone-needs-files", "note or warning",
         "With `--all`: a shallow clone reads files from another table's folder. It is a warning where that table no "
         "longer uses some of them, so that its next cleanup or vacuum deletes them.",
         checkBorrowedFiles},
        {"files-missing", "error",
         "With `--files`: a file on local disk that the table needs from outside its own folder is gone.",
         checkMissingFiles},
        {"files-unreadable", "warning",
         "With `--all` or `--files`: the table opens, but the list of its files, or a branch or a tag, cannot be read.",
         checkFileList},
        {unreadableTableRule, "error", "With `--all`: a table, or a folder that may hold some, cannot be read.",
         [](const RuleContext& /*context*/, std::vector<Finding>& /*findings*/) {}},
    };
}

} // namespace tablewright
