// SPDX-License-Identifier: MIT
#include "clients/Matrix.h"
#include "common/Text.h"
#include "engines/Requirements.h"
#include "rules/PropertyRules.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

std::string joinSentences(std::vector<std::string> sentences)
{
    std::erase(sentences, "");
    return join(sentences, " ");
}

std::string rightsInWords(bool read, bool write)
{
    return read && write ? "read or append to" : read ? "read" : "append to";
}

std::string describeBlockers(const ClientRow& row)
{
    const std::vector<std::string> blockers = row.blockedBy();
    return blockers.empty()
               ? ""
               : fmt::format("{} is stopped by {}.", row.client.engine.writerTitle(), listInWords(blockers));
}

std::string describeWaysBack(const EditOutcome& outcome)
{
    if (outcome.undo() != Undo::DropFeature) {
        return describeUndo(outcome);
    }
    return "Unsetting the property does not undo this. " +
           std::ranges::find(outcome.adds, Undo::DropFeature, &AddedFeature::undo)->howToUndo;
}

void checkEditsApply(const RuleContext& context, std::vector<Finding>& findings)
{
    const EditOutcome& outcome = context.editOutcome();
    if (!outcome.failure) {
        return;
    }
    const Refusal& failure = *outcome.failure;
    const std::string engine = outcome.engine.title();
    const std::string subject = failure.keys.empty() ? "these edits" : listInWords(failure.keys, 2);
    const bool refused = outcome.result == EditResult::Refused;
    findings.push_back(
        propertyFinding(failure.ofValue ? Severity::Warning : Severity::Error, failure.keys,
                        refused ? fmt::format("{} will refuse {}", engine, subject)
                                : fmt::format("Setting {} with {} will break the table", subject, engine),
                        failure.reason + (refused ? " The table stays as it is."
                                                  : " Undo this edit, or check it with another engine.")));
}

void checkProtocolIsValid(const RuleContext& context, std::vector<Finding>& findings)
{
    const EditOutcome& outcome = context.editOutcome();
    std::vector<std::string> sentences;
    for (const ProtocolFault& fault : protocolFaults(*outcome.before)) {
        sentences.push_back(fault.text);
    }
    if (sentences.empty()) {
        return;
    }
    const Engine& engine = context.resolution.inputs().engine;
    const bool closed = permissionOf(engine, *outcome.before, Right::Read).ability == Ability::No;
    sentences.push_back(closed ? fmt::format("{} does not open the table.", engine.title())
                               : "Some clients refuse such a table.");
    findings.push_back(propertyFinding(closed ? Severity::Error : Severity::Warning, {},
                                       "The table's protocol is invalid", joinSentences(sentences)));
}

void checkProtocolUpgrade(const RuleContext& context, std::vector<Finding>& findings)
{
    const EditOutcome& outcome = context.editOutcome();
    for (const std::string& feature : outcome.drops) {
        findings.push_back(propertyFinding(
            Severity::Warning, outcome.causes(), fmt::format("The table will lose {}", feature),
            fmt::format("{} leaves {} out of the new protocol although the table uses it, so writers stop enforcing it "
                        "or refuse the table. Make this edit with Spark, which keeps the feature.",
                        outcome.engine.title(), feature)));
    }
    if (!outcome.result || outcome.failure || outcome.adds.empty()) {
        return;
    }
    std::vector<std::string> features(outcome.adds.size());
    std::ranges::transform(outcome.adds, features.begin(), &AddedFeature::feature);
    // Lance's flags shut out only old versions, and planning a base is everyday work.
    const bool grave = outcome.after->format == Format::Delta && locksAnyoneOut(outcome);
    findings.push_back(
        propertyFinding(grave ? Severity::Warning : Severity::Note, outcome.causes(),
                        fmt::format("The table will require {}", listInWords(features, 3)),
                        joinSentences({fmt::format("{} leaves it at {}, and clients without that are locked out.",
                                                   outcome.engine.title(), protocolInWords(*outcome.after)),
                                       describeWaysBack(outcome)})));
}

Finding lockedOutFinding(Severity severity, const ClientRow& row, const EditOutcome& outcome)
{
    const Client& client = row.client;
    std::vector<std::string> keys = row.loses() ? outcome.causes() : std::vector<std::string>();
    keys.push_back(client.name);
    const bool mustWrite = client.use == Client::Use::Write && row.write.after.ability == Ability::No;
    return propertyFinding(
        severity, std::move(keys),
        row.loses() ? fmt::format("{} will no longer {} the table", client.engine.writerTitle(),
                                  rightsInWords(row.read.isLost(), row.losesWrite()))
                    : fmt::format("{} cannot {} the table", client.engine.writerTitle(),
                                  rightsInWords(row.read.after.ability == Ability::No, mustWrite)),
        joinSentences({describeBlockers(row),
                       client.origin.empty() ? "" : fmt::format("It uses this table ({}).", client.origin), row.note(),
                       row.upgradeHint(), row.loses() ? describeUndo(outcome) : ""}));
}

void checkClients(const RuleContext& context, std::vector<Finding>& findings)
{
    const Inputs& inputs = context.resolution.inputs();
    const EditOutcome& outcome = context.editOutcome();
    for (const ClientRow& row : clientRows(clientsThatCount(inputs), outcome)) {
        if (failsClient(inputs, row)) {
            findings.push_back(lockedOutFinding(Severity::Error, row, outcome));
        } else if (row.isInDoubt()) {
            std::vector<std::string> keys = outcome.causes();
            keys.push_back(row.client.name);
            findings.push_back(propertyFinding(Severity::Warning, std::move(keys),
                                               row.client.engine.writerTitle() + " may lose access to the table",
                                               joinSentences({row.note(), "Try it on a copy of the table first."})));
        }
    }
    if (inputs.clients.empty()) {
        return;
    }
    for (const ClientRow& row : clientRows(inputs.writers, outcome)) {
        const auto isSameLibrary = [&](const Client& named) { return named.engine.id() == row.client.engine.id(); };
        if (row.loses() && std::ranges::none_of(inputs.clients, isSameLibrary)) {
            findings.push_back(lockedOutFinding(Severity::Warning, row, outcome));
        }
    }
}

void checkOwnEngine(const RuleContext& context, std::vector<Finding>& findings)
{
    const Inputs& inputs = context.resolution.inputs();
    const EditOutcome& outcome = context.editOutcome();
    if (outcome.result == EditResult::Breaks || !protocolFaults(*outcome.after).empty()) {
        return;
    }
    for (const ClientRow& row : clientRows({Client::of(inputs.engine)}, outcome)) {
        const bool read = row.read.after.ability == Ability::No;
        const bool write = row.write.after.ability == Ability::No;
        if (read || write) {
            findings.push_back(
                propertyFinding(Severity::Warning, row.loses() ? outcome.causes() : std::vector<std::string>(),
                                fmt::format("{} {} {} the table", inputs.engine.title(),
                                            row.loses() ? "will no longer" : "cannot", rightsInWords(read, write)),
                                joinSentences({describeBlockers(row), row.note(), row.upgradeHint()})));
        }
    }
}

} // namespace

std::vector<Rule> clientRules()
{
    return {
        {"edit-fails", "warning or error",
         "Pending edits that the engine refuses, or that it commits although they leave the table invalid or so that "
         "the engine can no longer commit to it. A refused key or value is a warning. Either kind stops the export.",
         checkEditsApply},
        {"protocol-invalid", "warning or error",
         "A Delta protocol that breaks the specification, such as an empty `readerFeatures` below reader version 3. It "
         "is an error where the engine does not open the table.",
         checkProtocolIsValid},
        {"protocol-change", "note or warning",
         "Pending edits that add a table feature, with the way back if there is one, or that leave out a feature that "
         "the table uses.",
         checkProtocolUpgrade},
        {"client-locked-out", "warning or error",
         "A client that loses read or write access through the pending edits, or one that you named and that cannot "
         "read, or cannot append although it has to. It is a warning where the answer is unknown, and for a writer of "
         "the table that your list leaves out.",
         checkClients},
        {"engine-locked-out", "warning", "The engine itself cannot read the table or append to it.", checkOwnEngine},
    };
}

} // namespace tablewright
