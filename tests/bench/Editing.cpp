// SPDX-License-Identifier: MIT
#include "ManyBases.h"

#include "rules/Check.h"

#include <benchmark/benchmark.h>

namespace tablewright {
namespace {

/// All that core does between a keystroke and its findings.
void editResolveAndCheck(benchmark::State& state)
{
    Inputs inputs = inputsWithBases(static_cast<BaseId>(state.range(0)));
    for (bool west = true; [[maybe_unused]] const auto iteration : state) {
        inputs = applyChange(inputs, {{KeyEdit::set("base_7.aws_region", west ? "eu-west-2" : "eu-north-1")}});
        benchmark::DoNotOptimize(check(Resolution(inputs), benchmarkNow));
        west = !west;
    }
}

BENCHMARK(editResolveAndCheck)->ArgName("bases")->Arg(100)->Arg(1000)->Arg(10000)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tablewright
