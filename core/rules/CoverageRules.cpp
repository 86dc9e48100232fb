// SPDX-License-Identifier: MIT
// What tablewright did not check, which must not pass as clean.
#include "common/Uri.h"
#include "rules/OptionRules.h"

#include <fmt/core.h>

namespace tablewright {
namespace {

void checkModelled(const RuleContext& context, std::vector<Finding>& findings)
{
    Causes causes(context);
    for (const ResolvedStore& store : context.resolution.stores()) {
        const std::string scheme = Uri::parse(store.uri).scheme;
        if (!store.modelled && (context.resolution.reader().acceptsScheme(scheme) ||
                                context.resolution.inputs().engine.addsScheme(scheme))) {
            causes.add(&store, {store.inForce("use_opendal")});
        }
    }
    causes.report(findings, [](const Cause& cause) -> Wording {
        return {
            Severity::Note, fmt::format("The options of {} were not checked", cause.who()),
            fmt::format("{} will be reached through {}, whose keys and credential order tablewright does not know. The "
                        "endpoint and the credential shown are a guess.",
                        cause.subject(), cause.keys.empty() ? "a client for its scheme" : "OpenDAL")};
    });
}

void checkVersionKnown(const RuleContext& context, std::vector<Finding>& findings)
{
    const Engine& chosen = context.resolution.inputs().engine;
    const Engine& engine = chosen.basis() == Basis::Guess ? chosen : context.resolution.reader();
    if (engine.basis() == Basis::Guess) {
        findings.push_back(
            {.severity = Severity::Note,
             .title = fmt::format("{} may behave differently: its rules were not verified", engine.title()),
             .message = engine.describeBasis()});
    }
}

} // namespace

std::vector<Rule> coverageRules()
{
    return {
        {"not-checked", "note", "A store that OpenDAL or another client reads, whose rules tablewright does not know.",
         checkModelled},
        {"unchecked-version", "note",
         "An engine version that tablewright's rules were not verified against. It is judged as the nearest known one.",
         checkVersionKnown},
    };
}

} // namespace tablewright
