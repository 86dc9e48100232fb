// SPDX-License-Identifier: MIT
#include "rules/Check.h"

#include "clients/Outcome.h"
#include "common/Tasks.h"
#include "rules/Doubt.h"
#include "rules/EstateRules.h"
#include "rules/FixSafety.h"
#include "rules/OptionRules.h"
#include "rules/hadoop/HadoopRules.h"

#include <algorithm>
#include <array>

namespace tablewright {
namespace {

void applyWaivers(const std::vector<Waiver>& waivers, Finding& finding)
{
    for (const Waiver& waiver : waivers) {
        if (finding.is(waiver.rule, waiver.key)) {
            finding.waived = waiver.reason;
        }
    }
}

/// A key that is missing has no line, but it has a file that it is missing from.
Origin likeliestFile(const Inputs& inputs)
{
    const auto found = std::find_if(inputs.layers.rbegin(), inputs.layers.rend(), [](const Layer& layer) {
        return layer.enabled && !layer.base && !layer.path.empty();
    });
    return found == inputs.layers.rend() ? Origin{} : Origin{found->document->name()};
}

std::vector<Finding> runRule(const Rule& rule, const RuleContext& context)
{
    const Resolution& resolution = context.resolution;
    std::vector<Finding> findings;
    if (rule.trait.empty() || resolution.reader().has(rule.trait)) {
        rule.check(context, findings);
    }
    for (Finding& finding : findings) {
        finding.rule = rule.id;
        if (finding.fix && finding.fix->caution.empty()) {
            finding.fix->caution = cautionAbout(resolution, finding.fix->change);
        }
        applyWaivers(resolution.inputs().waivers, finding);
        if (finding.origin.file.empty() && !finding.aboutProperty) {
            finding.origin = likeliestFile(resolution.inputs());
        }
    }
    return findings;
}

std::vector<Finding> runRules(const Resolution& resolution, Millis now)
{
    std::vector<std::vector<Finding>> byRule(allRules().size());
    shareWork(resolution.stores().size() >= manyStores, [&](std::size_t first, std::size_t step) {
        const RuleContext context{resolution, now};
        for (std::size_t index = first; index < byRule.size(); index += step) {
            byRule[index] = runRule(allRules()[index], context);
        }
    });
    std::vector<Finding> findings;
    for (std::vector<Finding>& some : byRule) {
        std::ranges::move(some, std::back_inserter(findings));
    }
    return findings;
}

} // namespace

std::string_view severityName(Severity severity)
{
    constexpr std::array<std::string_view, 3> names{"note", "warning", "error"};
    return names.at(static_cast<std::size_t>(severity));
}

const std::vector<MisdirectedKey>& RuleContext::misdirectedKeys() const
{
    if (!knownMisdirected) {
        knownMisdirected = std::make_shared<const std::vector<MisdirectedKey>>(findMisdirectedKeys(resolution));
    }
    return *knownMisdirected;
}

const std::vector<UnreadKey>& RuleContext::unreadKeys() const
{
    if (!knownUnread) {
        knownUnread = std::make_shared<const std::vector<UnreadKey>>(findUnreadKeys(resolution));
    }
    return *knownUnread;
}

const EditOutcome& RuleContext::editOutcome() const
{
    if (!applied) {
        applied = std::make_shared<const EditOutcome>(outcomeOf(resolution.inputs()));
    }
    return *applied;
}

const std::vector<Rule>& allRules()
{
    // repair() follows this order: a key has to be read, and read once, before its value is worth judging.
    static const std::vector<Rule> rules = [] {
        std::vector<Rule> all;
        for (const auto group : {documentRules, scopeRules, unreadKeyRules, spellingRules, valueRules, inheritanceRules,
                                 credentialRules, precedenceRules, locationRules, connectionRules, coverageRules,
                                 commitRules, hadoopRules, expiryRules, propertyRules, clientRules, estateRules}) {
            std::ranges::copy(group(), std::back_inserter(all));
        }
        return all;
    }();
    return rules;
}

const Rule* findRule(std::string_view id)
{
    const auto found = std::ranges::find(allRules(), id, &Rule::id);
    return found == allRules().end() ? nullptr : &*found;
}

std::vector<Finding> check(const Resolution& resolution, Millis now)
{
    const auto runner = [now](const Resolution& known) { return runRules(known, now); };
    std::vector<Finding> findings =
        holdsDoubt(resolution.inputs()) ? checkInDoubt(resolution.inputs(), runner) : runner(resolution);
    std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
        return std::pair(finding.waived.has_value(), -static_cast<int>(finding.severity));
    });
    return findings;
}

std::size_t countFindings(const std::vector<Finding>& findings, Severity severity)
{
    return static_cast<std::size_t>(std::ranges::count_if(
        findings, [severity](const Finding& finding) { return finding.severity == severity && !finding.waived; }));
}

} // namespace tablewright
