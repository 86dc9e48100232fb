// SPDX-License-Identifier: MIT
#include "ManyBases.h"

#include "rules/Check.h"

#include <benchmark/benchmark.h>

namespace tablewright {
namespace {

/// All that core does between a keystroke and its findings.
void editResolveAndCheck(benchmark::State& state)
{
    const Inputs inputs = inputsWithBases(static_cast<BaseId>(state.range(0)));
    const Change change{{KeyEdit::set("base_7.aws_region", "eu-west-2")}};
    for ([[maybe_unused]] const auto iteration : state) {
        const Resolution resolution(applyChange(inputs, change));
        benchmark::DoNotOptimize(check(resolution, benchmarkNow));
    }
}

BENCHMARK(editResolveAndCheck)->ArgName("bases")->Arg(100)->Arg(1000)->Arg(10000)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tablewright
