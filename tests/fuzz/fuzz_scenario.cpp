// SPDX-License-Identifier: MIT
#include "Fuzz.h"
#include "common/Text.h"
#include "scenario/Scenario.h"

using namespace tablewright;

/// Reads the input as a scenario. No shot's name may lead out of the folder that it is written to.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    try {
        for (const Step& step : parseScenario("fuzz.json", fuzzText(data, size)).steps) {
            fuzzRequire(step.verb != "shot" || !contains(step.get("name"), "/"));
        }
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
