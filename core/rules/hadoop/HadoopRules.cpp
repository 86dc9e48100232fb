// SPDX-License-Identifier: MIT
#include "rules/hadoop/HadoopRules.h"

#include "engines/hadoop/HadoopKeys.h"

#include <algorithm>

namespace tablewright {

std::vector<Rule> hadoopRules()
{
    std::vector<Rule> rules;
    for (const auto group : {hadoopKeyRules, hadoopAddressRules, hadoopCredentialRules, deltaSessionRules}) {
        std::ranges::copy(group(), std::back_inserter(rules));
    }
    return rules;
}

HadoopSettings hadoopSettingsOf(const RuleContext& context)
{
    const Resolution& resolution = context.resolution;
    return {resolution.stores().front(), resolution.reader(), resolution.variables()};
}

bool hasModelledFileSystem(const HadoopSettings& settings)
{
    return settings.store.modelled && settings.store.provider != Provider::Local;
}

void reportOnStore(const RuleContext& context, std::vector<Finding>& findings, const Assignments& keys, Wording wording,
                   std::optional<Fix> fix)
{
    Causes causes(context);
    causes.add(&context.resolution.stores().front(), keys);
    causes.report(
        findings, [&wording](const Cause&) { return std::move(wording); },
        [&fix](const Cause&) { return std::move(fix); });
}

std::string spelledLike(const Assignment& like, std::string_view name)
{
    return std::string(like.key.starts_with(sparkHadoopPrefix) ? sparkHadoopPrefix : "").append(name);
}

} // namespace tablewright
