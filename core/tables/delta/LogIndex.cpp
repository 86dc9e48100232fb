// SPDX-License-Identifier: MIT
#include "tables/delta/LogIndex.h"

#include "common/Text.h"
#include "common/Uri.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace tablewright::delta {
namespace {

constexpr std::size_t versionDigits = 20;
constexpr std::size_t partDigits = 10;
constexpr std::size_t uuidLength = 36;
/// A log this short fits into a listing's first page, which can be asked for before its newest checkpoint is known.
constexpr std::uint64_t shortLogVersions = 400;

/// Versions are signed 64-bit numbers, so one more than any of them still fits.
std::optional<std::uint64_t> paddedNumber(std::string_view text, std::size_t digits)
{
    const auto number = text.size() == digits ? parseInteger<std::uint64_t>(text) : std::nullopt;
    return number && std::in_range<std::int64_t>(*number) ? number : std::nullopt;
}

std::string compactionPath(std::uint64_t first, std::uint64_t last)
{
    return logPath(first, fmt::format("{:020}.compacted.json", last));
}

} // namespace

std::string logPath(std::uint64_t version, std::string_view suffix)
{
    return fmt::format("{}/{:020}.{}", logFolder, version, suffix);
}

LogIndex::LogIndex(Store& store, std::uint64_t first, Progress& progress)
    : m_whole(first < shortLogVersions || !store.listsInOrder())
{
    Parts parts;
    const auto visit = [&](std::string_view name, std::uint64_t size) {
        add(name, size, parts);
        return true;
    };
    store.list({std::string(logFolder), m_whole ? "" : fmt::format("{:020}", first)}, visit, progress);
    std::ranges::sort(m_commits);
    assemble(parts);
}

void LogIndex::add(std::string_view name, std::uint64_t size, Parts& parts)
{
    const auto version = paddedNumber(name.substr(0, name.find('.')), versionDigits);
    if (!version || name.size() == versionDigits) {
        return;
    }
    const std::string_view suffix = name.substr(versionDigits + 1);
    if (suffix == "json") {
        m_commits.push_back(*version);
        return;
    }
    if (suffix == "crc") {
        m_newestChecksum = std::max(m_newestChecksum, version);
        return;
    }
    const std::vector<std::string_view> words = split(suffix, '.');
    StoredFile file{joinPath(logFolder, name), size};
    const bool isV2 = words.size() == 3 && words[0] == "checkpoint" && words[1].size() == uuidLength &&
                      (words[2] == "json" || words[2] == "parquet");
    if (isV2 || suffix == "checkpoint.parquet") {
        m_checkpoints.push_back({*version, {std::move(file)}});
    } else if (words.size() == 4 && words[0] == "checkpoint" && words[3] == "parquet") {
        const auto part = paddedNumber(words[1], partDigits);
        const auto count = paddedNumber(words[2], partDigits);
        if (part && count && *part >= 1 && *part <= *count) {
            parts[{*version, *count}][*part] = std::move(file);
        }
    } else if (words.size() == 3 && words[1] == "compacted" && words[2] == "json") {
        if (const auto last = paddedNumber(words[0], versionDigits); last && *last >= *version) {
            std::uint64_t& first = m_compactions.try_emplace(*last, *version).first->second;
            first = std::min(first, *version);
        }
    }
}

void LogIndex::assemble(Parts& parts)
{
    for (auto& [key, files] : parts) {
        const auto [version, count] = key;
        Checkpoint checkpoint{version};
        for (auto& [part, file] : files) {
            if (part == checkpoint.parts.size() + 1) {
                checkpoint.parts.push_back(std::move(file));
            }
        }
        if (const std::size_t found = checkpoint.parts.size(); found < count) {
            m_missingParts[version] =
                logPath(version, fmt::format("checkpoint.{:010}.{:010}.parquet", found + 1, count));
        } else {
            m_checkpoints.push_back(std::move(checkpoint));
        }
    }
    std::ranges::sort(m_checkpoints, std::greater(), [](const Checkpoint& checkpoint) {
        return std::tie(checkpoint.version, checkpoint.parts.front().path);
    });
}

std::optional<std::uint64_t> LogIndex::newest() const
{
    return std::max(m_commits.empty() ? std::nullopt : std::optional(m_commits.back()),
                    m_checkpoints.empty() ? std::nullopt : std::optional(m_checkpoints.front().version));
}

bool LogIndex::hasCommit(std::uint64_t version) const
{
    return std::ranges::binary_search(m_commits, version);
}

bool LogIndex::hasChecksum(std::uint64_t version) const
{
    return m_newestChecksum == version;
}

LogIndex::Span LogIndex::span(std::uint64_t first, std::uint64_t last) const
{
    Span span;
    for (std::uint64_t end = last + 1; end > first;) {
        const std::uint64_t version = end - 1;
        if (hasCommit(version)) {
            span.paths.push_back(logPath(version, "json"));
            --end;
            continue;
        }
        const auto beyond = m_compactions.upper_bound(last);
        const auto covering = std::find_if(m_compactions.lower_bound(version), beyond,
                                           [&](const auto& range) { return range.second <= version; });
        if (covering == beyond) {
            span.missing = version;
            break;
        }
        span.paths.push_back(compactionPath(covering->second, covering->first));
        end = covering->second;
    }
    return span;
}

std::vector<LogIndex::Step> LogIndex::steps(std::uint64_t last) const
{
    std::vector<Step> steps;
    for (const auto& [end, first] : m_compactions) {
        const auto left = std::ranges::upper_bound(m_commits, end) - std::ranges::lower_bound(m_commits, first);
        if (end <= last && std::cmp_less_equal(left, end - first)) {
            steps.push_back({first, end, compactionPath(first, end)});
        }
    }
    for (auto commit = m_commits.begin(); commit != m_commits.end() && *commit <= last; ++commit) {
        steps.push_back({*commit, *commit, logPath(*commit, "json")});
    }
    std::ranges::stable_sort(steps, {}, &Step::first);
    return steps;
}

} // namespace tablewright::delta
