// SPDX-License-Identifier: MIT
#include "paths/FolderDistribution.h"

#include "clients/Outcome.h"
#include "common/Text.h"
#include "engines/writing/DeltaWriter.h"

#include <fmt/core.h>

#include <unordered_map>

namespace tablewright {
namespace {

std::string countPrefixes(const Placement& placement)
{
    std::uint64_t possible = 1;
    for (std::uint64_t i = 0; i < placement.prefixLength; ++i) {
        if (__builtin_mul_overflow(possible, placement.alphabet.size(), &possible)) {
            return fmt::format("{}^{}", placement.alphabet.size(), placement.prefixLength);
        }
    }
    return groupDigits(possible);
}

} // namespace

std::string FolderDistribution::summary() const
{
    if (files == 0) {
        return "no files are written";
    }
    if (possible.empty()) {
        return counted(files, "file") + " in one folder";
    }
    return fmt::format("{} in {}, out of {} possible; the fullest holds {}", counted(files, "file"),
                       counted(foldersUsed, "folder"), possible, groupDigits(busiest));
}

FolderDistribution simulateDistribution(const Inputs& inputs, const Engine& writer, const WriteRequest& request)
{
    WriteRequest single = request;
    single.count = 1;
    const WritePreview first = previewWrite(inputs, writer, single).front();
    const Placement placement = placementOf(writer, {*editedTable(inputs)}, request.kind);
    if (!first.hasPath()) {
        return {};
    }
    if (placement.layout != Placement::Layout::Prefix) {
        return {request.count, 1, request.count, {}, {{first.directory, request.count}}};
    }

    FolderDistribution spread{.files = request.count, .possible = countPrefixes(placement)};
    for (const char character : placement.alphabet) {
        spread.buckets.push_back({{character}, 0});
    }
    SeededRandom random = randomPrefixesOf(writer, request.seed);
    std::unordered_map<std::string, std::uint64_t> counts;
    for (std::size_t i = 0; i < request.count; ++i) {
        const std::string prefix = random.text(placement.alphabet, placement.prefixLength);
        ++spread.buckets[placement.alphabet.find(prefix[0])].files;
        spread.busiest = std::max(spread.busiest, ++counts[prefix]);
    }
    spread.foldersUsed = counts.size();
    return spread;
}

} // namespace tablewright
