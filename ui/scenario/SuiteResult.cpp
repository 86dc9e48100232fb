// SPDX-License-Identifier: MIT
#include "scenario/SuiteResult.h"

#include "common/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tablewright {

std::string ShotResult::status() const
{
    constexpr std::array statuses = {"same", "differs", "no-baseline"};
    return comparison ? statuses.at(static_cast<std::size_t>(comparison->outcome)) : updated ? "updated" : "written";
}

bool ScenarioResult::passed() const
{
    return error.empty() && failures.empty() && std::ranges::all_of(shots, &ShotResult::passed);
}

bool SuiteResult::passed() const
{
    return std::ranges::all_of(scenarios, &ScenarioResult::passed);
}

bool SuiteResult::hasError() const
{
    return std::ranges::any_of(scenarios, [](const ScenarioResult& each) { return !each.error.empty(); });
}

std::string SuiteResult::headline() const
{
    std::size_t broken = 0;
    std::size_t failures = 0;
    std::size_t differing = 0;
    std::size_t missing = 0;
    for (const ScenarioResult& scenario : scenarios) {
        broken += scenario.error.empty() ? 0 : 1;
        failures += scenario.failures.size();
        differing += std::ranges::count(scenario.shots, "differs", &ShotResult::status);
        missing += std::ranges::count(scenario.shots, "no-baseline", &ShotResult::status);
    }
    std::vector<std::string> causes;
    const auto add = [&causes](std::size_t count, const char* noun, const char* one, const char* many) {
        if (count > 0) {
            causes.push_back(counted(count, noun) + ' ' + (count == 1 ? one : many));
        }
    };
    add(broken, "scenario", "stopped early", "stopped early");
    add(failures, "expectation", "failed", "failed");
    add(differing, "shot", "differs", "differ");
    add(missing, "shot", "has no baseline", "have no baseline");
    const std::string all = counted(scenarios.size(), "scenario");
    const auto failed = scenarios.size() - std::ranges::count_if(scenarios, &ScenarioResult::passed);
    return causes.empty() ? all + " passed." : fmt::format("{} of {} failed: {}.", failed, all, listInWords(causes));
}

} // namespace tablewright
