// SPDX-License-Identifier: MIT
#include "tables/delta/Replay.h"

#include "common/Log.h"
#include "common/Text.h"
#include "tables/delta/ParquetActions.h"

#include <fmt/core.h>

#include <memory_resource>
#include <unordered_set>

namespace tablewright::delta {
namespace {

constexpr std::uint64_t maxKeptCommitBytes = 32U << 20U;

/// The files that newer commits have already added or removed.
class Decided {
public:
    /// A copy that lasts as long as this does, with the vector's id right behind the path.
    FileAction keep(const FileAction& action)
    {
        const std::string_view identity = identityOf(action);
        auto* copy = static_cast<char*>(m_arena.allocate(identity.size() + 1, 1));
        identity.copy(copy, identity.size());
        return {action.adds,
                {copy, action.path.size()},
                std::string_view(copy, identity.size()).substr(identity.size() - action.vectorId.size())};
    }

    /// Takes what keep() gave, and says whether it is the newest action on its file.
    bool decide(const FileAction& kept)
    {
        return m_identities.emplace(kept.path.data(), kept.vectorId.data() + kept.vectorId.size()).second;
    }

    bool contains(const FileAction& action) { return m_identities.contains(identityOf(action)); }

private:
    std::string_view identityOf(const FileAction& action)
    {
        if (action.vectorId.empty()) {
            return action.path;
        }
        return m_joined.assign(action.path).append(1, '\0').append(action.vectorId);
    }

    std::pmr::monotonic_buffer_resource m_arena;
    std::pmr::unordered_set<std::string_view> m_identities{&m_arena};
    std::string m_joined;
};

} // namespace

void readCheckpointFile(Store& store, JsonReader& json, const StoredFile& file, const Wanted& wanted,
                        Progress& progress)
{
    logDetail("reading " + file.path);
    if (!file.path.ends_with(".json")) {
        readParquetActions(store, file, wanted, progress);
        return;
    }
    const auto visit = [&](std::size_t /*index*/, std::string_view content) {
        if (trimmed(content).empty()) {
            throw Damaged(store.origin(file.path), "is empty");
        }
        json.readActions(content, store, file.path, wanted, JsonReader::Check::WantedLines);
        return true;
    };
    store.readEach({file.path}, maxLogFileBytes, visit, progress);
}

Replay::Replay(std::shared_ptr<Store> store, Warnings& warnings, Progress& progress)
    : m_store(std::move(store)), m_warnings(warnings), m_json(warnings), m_index(listFromHint(progress))
{
    if (!m_hint) {
        return;
    }
    if (m_index.checkpoints().empty() || m_index.checkpoints().front().version < *m_hint) {
        listAll(progress);
        const auto part = m_index.missingParts().find(*m_hint);
        m_warnings.add(
            fmt::format("_last_checkpoint names version {}, but {} is missing; deltalake refuses such a log.", *m_hint,
                        part == m_index.missingParts().end() ? "that checkpoint" : part->second));
    }
}

LogIndex Replay::listFromHint(Progress& progress)
{
    if (const auto hint = m_store->read(std::string(hintPath), maxLogLineBytes, progress)) {
        m_hint = m_json.readCheckpointHint(hint->view);
        if (!m_hint) {
            m_warnings.add("_last_checkpoint is damaged, so readers have to list the whole log.");
        }
    }
    return {*m_store, m_hint.value_or(0), progress};
}

void Replay::listAll(Progress& progress)
{
    if (!m_index.isWhole()) {
        m_index = LogIndex(*m_store, 0, progress);
    }
}

void Replay::select(std::uint64_t version, Progress& progress)
{
    if (version > newest()) {
        throw Error(m_store->origin(logFolder),
                    fmt::format("has no version {}; the newest is {}", version, newest().value_or(0)));
    }
    m_version = version;
    if (!checkpointFor(version)) {
        listAll(progress);
    }
    const std::optional<Checkpoint> checkpoint = checkpointFor(version);
    if (const auto missing = commitsAbove(checkpoint, version).missing) {
        const auto part = m_index.missingParts().lower_bound(*missing);
        const bool partWouldHelp = part != m_index.missingParts().end() && part->first <= version;
        throw Damaged(m_store->origin(logPath(*missing, "json")),
                      fmt::format("is missing and {}, so version {} cannot be rebuilt",
                                  partWouldHelp ? "the checkpoint that would cover it lacks " + part->second
                                                : "no checkpoint covers it",
                                  version));
    }
}

std::optional<Checkpoint> Replay::checkpointFor(std::uint64_t version) const
{
    for (const Checkpoint& checkpoint : m_index.checkpoints()) {
        if (checkpoint.version <= version && std::ranges::count(m_failed, checkpoint.parts.front().path) == 0) {
            return checkpoint;
        }
    }
    return std::nullopt;
}

LogIndex::Span Replay::commitsAbove(const std::optional<Checkpoint>& checkpoint, std::uint64_t last) const
{
    return m_index.span(checkpoint ? checkpoint->version + 1 : 0, last);
}

void Replay::walk(Pass& pass, Progress& progress)
{
    for (std::uint64_t last = m_version;;) {
        const std::optional<Checkpoint> checkpoint = checkpointFor(last);
        std::vector<std::string> paths = commitsAbove(checkpoint, last).paths;
        paths.resize(std::min(paths.size(), pass.newestWillDo ? 1 : paths.size()));
        if (!readCommits(paths, pass, progress) || !checkpoint) {
            return;
        }
        try {
            pass.checkpoint(*checkpoint);
            return;
        } catch (const Damaged& damage) {
            if (pass.committed || !giveUpOn(*checkpoint, progress)) {
                throw;
            }
            m_warnings.add(fmt::format("The checkpoint of version {} is damaged, so older files of the log were read "
                                       "instead; other readers may fail. {}",
                                       checkpoint->version, damage.what()));
        } catch (const NotInstalled&) {
            if (pass.committed || !giveUpOn(*checkpoint, progress)) {
                throw;
            }
        }
        last = checkpoint->version;
    }
}

/// Returns false, and changes nothing, if the version cannot be rebuilt without this checkpoint.
bool Replay::giveUpOn(const Checkpoint& checkpoint, Progress& progress)
{
    listAll(progress);
    m_failed.push_back(checkpoint.parts.front().path);
    if (commitsAbove(checkpointFor(checkpoint.version), checkpoint.version).missing) {
        m_failed.pop_back();
        return false;
    }
    logStep("reading past " + m_failed.back());
    return true;
}

/// A bucket's newest commits are kept, so that listing the files does not fetch again what opening has read. On local
/// disk, reading a file again costs no more than the memory to keep it in.
bool Replay::readCommits(const std::vector<std::string>& paths, const Pass& pass, Progress& progress)
{
    auto next = paths.begin();
    for (; next != paths.end() && m_fetched.contains(*next); ++next) {
        progress.throwIfCancelled();
        if (!pass.commit(*next, m_fetched.at(*next))) {
            return false;
        }
    }
    const std::vector<std::string> rest(next, paths.end());
    bool goOn = true;
    const auto visit = [&](std::size_t index, std::string_view content) {
        if (m_store->isRemote() && (m_fetchedBytes += content.size()) <= maxKeptCommitBytes) {
            m_fetched.emplace(rest[index], content);
        }
        goOn = pass.commit(rest[index], content);
        return goOn;
    };
    m_store->readEach(rest, maxLogFileBytes, visit, progress);
    return goOn;
}

Configuration Replay::readChecksum(Progress& progress)
{
    const std::string path = logPath(m_version, "crc");
    try {
        const auto content =
            m_index.hasChecksum(m_version) ? m_store->read(path, maxLogLineBytes, progress) : std::nullopt;
        return content ? m_json.readChecksum(content->view, m_store->origin(path)) : Configuration{};
    } catch (const Damaged& damage) {
        m_warnings.add(fmt::format("The version checksum is damaged, and was not used. {}", damage.what()));
        return {};
    }
}

Expected Replay::expectedForConfiguration() const
{
    if (m_index.hasChecksum(m_version)) {
        return {.files = {logPath(m_version, "crc"), logPath(m_version, "json")}};
    }
    const std::optional<Checkpoint> checkpoint = checkpointFor(m_version);
    if (!checkpoint) {
        return {};
    }
    const StoredFile& file = checkpoint->parts.front();
    Configuration any;
    return file.path.ends_with(".json") ? Expected{.files = {file.path}}
                                        : Expected{.parquet = {checkpointQuery(file, {&any})}};
}

Configuration Replay::configuration(Progress& progress)
{
    const auto ahead = m_store->expect(expectedForConfiguration(), progress);
    Configuration summary = readChecksum(progress);
    Configuration found;
    Pass pass;
    pass.newestWillDo = summary.isComplete();
    // The newest commit is the one that may be half written, so it is read whole, even beside a checksum.
    auto check = JsonReader::Check::EveryLine;
    pass.commit = [&](const std::string& path, std::string_view text) {
        Configuration older;
        m_json.readActions(text, *m_store, path, {&older}, std::exchange(check, JsonReader::Check::WantedLines));
        found.fillFrom(std::move(older));
        return !found.isComplete() && !summary.isComplete();
    };
    pass.checkpoint = [&](const Checkpoint& checkpoint) {
        Configuration older;
        for (const StoredFile& part : checkpoint.parts) {
            if (!summary.isComplete() && !older.isComplete()) {
                readCheckpointFile(*m_store, m_json, part, {&older}, progress);
            }
        }
        found.fillFrom(std::move(older));
        if (!found.isComplete() && !summary.isComplete()) {
            throw Error(m_store->origin(checkpoint.parts.front().path),
                        fmt::format("the checkpoint has no {} action", found.protocol ? "metaData" : "protocol"));
        }
    };
    walk(pass, progress);
    found.fillFrom(std::move(summary));
    if (!found.isComplete()) {
        throw Damaged(m_store->origin(logFolder),
                      fmt::format("the log has no {} action", found.protocol ? "metaData" : "protocol"));
    }
    return found;
}

std::vector<CommitInfo> Replay::recentCommits(std::size_t count, Progress& progress)
{
    std::vector<std::string> paths;
    while (paths.size() < count && paths.size() <= m_version && m_index.hasCommit(m_version - paths.size())) {
        paths.push_back(logPath(m_version - paths.size(), "json"));
    }
    std::vector<CommitInfo> commits;
    Pass pass;
    pass.commit = [&](const std::string& /*path*/, std::string_view text) {
        const std::uint64_t version = m_version - commits.size();
        commits.emplace_back(m_json.readCommitInfo(text)).version = version;
        return true;
    };
    readCommits(paths, pass, progress);
    return commits;
}

void Replay::forEachLiveFile(const std::function<void(const FileAction&)>& visit, bool partitions, Progress& progress)
{
    Decided decided;
    bool any = false;
    const auto enough = [&] { return partitions && any; };
    Pass pass;

    std::vector<std::pair<FileAction, PartitionValues>> actions;
    const Wanted fromCommit{.file =
                                [&](const FileAction& action) {
                                    actions.emplace_back(decided.keep(action), action.partition != nullptr
                                                                                   ? *action.partition
                                                                                   : PartitionValues{});
                                },
                            .partitions = partitions};
    pass.commit = [&](const std::string& path, std::string_view text) {
        actions.clear();
        m_json.readActions(text, *m_store, path, fromCommit, JsonReader::Check::WantedLines);
        for (auto entry = actions.rbegin(); entry != actions.rend(); ++entry) {
            if (auto& [action, partition] = *entry; decided.decide(action) && action.adds) {
                any = true;
                visit({.path = action.path, .vectorId = action.vectorId, .partition = &partition});
            }
        }
        return !enough();
    };

    const auto fromCheckpoint = [&](const FileAction& action) {
        if (action.adds && !decided.contains(action)) {
            any = pass.committed = true;
            visit(action);
        }
    };
    pass.checkpoint = [&](const Checkpoint& checkpoint) {
        std::vector<StoredFile> sidecars;
        const auto readAll = [&](const std::vector<StoredFile>& files, std::vector<StoredFile>* named) {
            for (auto file = files.begin(); file != files.end() && !enough(); ++file) {
                readCheckpointFile(*m_store, m_json, *file, {nullptr, fromCheckpoint, partitions, named}, progress);
            }
        };
        readAll(checkpoint.parts, &sidecars);
        readAll(sidecars, nullptr);
    };
    walk(pass, progress);
}

} // namespace tablewright::delta
