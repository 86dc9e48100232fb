// SPDX-License-Identifier: MIT
#include "resolve/Editing.h"

#include "rules/Check.h"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

namespace tablewright {
namespace {

constexpr Millis benchmarkNow = 1'767'225'600'000;

/// One file, with ten keys of its own for each base.
Inputs inputsWithBases(BaseId count)
{
    auto table = std::make_shared<Table>();
    std::vector<std::pair<std::string, std::string>> pairs{
        {"aws_region", "us-east-1"}, {"aws_access_key_id", "shared"}, {"aws_secret_access_key", "made-up"}};
    for (BaseId id = 1; id <= count; ++id) {
        table->bases.push_back({id, fmt::format("base-{}", id), fmt::format("s3://bucket-{}/events", id)});
        for (const char* name :
             {"aws_access_key_id", "aws_secret_access_key", "aws_session_token", "aws_sse_kms_key_id"}) {
            pairs.emplace_back(scopedKey(id, name), fmt::format("{}-{}", name, id));
        }
        pairs.emplace_back(scopedKey(id, "aws_endpoint"), fmt::format("https://store-{}.example.invalid", id));
        pairs.emplace_back(scopedKey(id, "aws_region"), "eu-west-1");
        pairs.emplace_back(scopedKey(id, "aws_server_side_encryption"), "aws:kms");
        pairs.emplace_back(scopedKey(id, "expires_at_millis"), "4102444800000");
        pairs.emplace_back(scopedKey(id, "timeout"), "60s");
        pairs.emplace_back(scopedKey(id, "client_max_retries"), "5");
    }
    const DocumentPtr document = Document::fromPairs("options.json", pairs);
    return {.table = table, .location = "s3://lake/events.lance", .layers = {{document, document, "options.json"}}};
}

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
