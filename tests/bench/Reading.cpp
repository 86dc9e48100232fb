// SPDX-License-Identifier: MIT
#include "common/Uri.h"
#include "tables/TableSource.h"

#include <benchmark/benchmark.h>

#include <cstdlib>

// Reading the tables of make_large.py, which lie in $TW_BENCH_TABLES.
namespace tablewright {
namespace {

void readTable(benchmark::State& state, const char* name, bool countsFiles)
{
    const char* folder = std::getenv("TW_BENCH_TABLES");
    if (folder == nullptr) {
        state.SkipWithError("TW_BENCH_TABLES is not set; scripts/bench sets it");
        return;
    }
    for ([[maybe_unused]] const auto iteration : state) {
        Progress progress;
        const auto source = openLocalTable(joinPath(folder, name), {}, progress);
        benchmark::DoNotOptimize(countsFiles ? source->countFiles(progress).size() : source->table()->columns.size());
    }
}

void inWallTime(benchmark::internal::Benchmark* benchmark)
{
    benchmark->Unit(benchmark::kMillisecond)->UseRealTime(); // The worker's time is not this process's.
}

BENCHMARK_CAPTURE(readTable, lanceFragmentsConfiguration, "lance-fragments", false)->Apply(inWallTime);
BENCHMARK_CAPTURE(readTable, lanceFragmentsFiles, "lance-fragments", true)->Apply(inWallTime);
BENCHMARK_CAPTURE(readTable, lanceVersions, "lance-versions", true)->Apply(inWallTime);
BENCHMARK_CAPTURE(readTable, lanceBases, "lance-bases", true)->Apply(inWallTime);
BENCHMARK_CAPTURE(readTable, deltaCommitsConfiguration, "delta-commits", false)->Apply(inWallTime);
BENCHMARK_CAPTURE(readTable, deltaCommitsFiles, "delta-commits", true)->Apply(inWallTime);
BENCHMARK_CAPTURE(readTable, deltaCheckpointConfiguration, "delta-checkpoint", false)->Apply(inWallTime);
BENCHMARK_CAPTURE(readTable, deltaCheckpointFiles, "delta-checkpoint", true)->Apply(inWallTime);
BENCHMARK_CAPTURE(readTable, deltaWide, "delta-wide", false)->Apply(inWallTime);

} // namespace
} // namespace tablewright
