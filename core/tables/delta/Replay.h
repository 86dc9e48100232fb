// SPDX-License-Identifier: MIT
#pragma once

#include "tables/delta/JsonActions.h"
#include "tables/delta/LogIndex.h"

#include <unordered_map>

namespace tablewright::delta {

/// A checkpoint, one of its parts or a sidecar, in JSON or in Parquet.
void readCheckpointFile(Store& store, JsonReader& json, const StoredFile& file, const Wanted& wanted,
                        Progress& progress);

/// Reads one version of a log backwards: commits from the newest down, then the checkpoint. Where that is damaged,
/// or cannot be read without the worker, it goes on to older commits and checkpoints. Not thread-safe.
class Replay {
public:
    /// Lists the log.
    Replay(std::shared_ptr<Store> store, Warnings& warnings, Progress& progress);

    /// Nothing where there is no log.
    std::optional<std::uint64_t> newest() const { return m_index.newest(); }
    /// Chooses the version to read. Throws an Error that names what is missing if it cannot be rebuilt.
    void select(std::uint64_t version, Progress& progress);

    /// Reads no further back than it has to, and none of the file actions.
    Configuration configuration(Progress& progress);
    /// The parser has grown to hold the line that a schema came from, so it reads the schema too.
    JsonReader& json() { return m_json; }
    /// At most `count`, from the chosen version back, as far as the listing has them.
    std::vector<CommitInfo> recentCommits(std::size_t count, Progress& progress);
    /// Visits each live file once. With `partitions` it stops soon after the first, and gives their values.
    void forEachLiveFile(const std::function<void(const FileAction&)>& visit, bool partitions, Progress& progress);

private:
    struct Pass {
        std::function<bool(const std::string& path, std::string_view text)> commit; ///< Returns whether to go on.
        std::function<void(const Checkpoint&)> checkpoint;
        bool newestWillDo = false; ///< No other commit is fetched.
        bool committed = false;    ///< Part of the checkpoint was passed on, so there is no turning to an older one.
    };

    LogIndex listFromHint(Progress& progress);
    void listAll(Progress& progress);
    /// The newest checkpoint at or below `version` that has not failed.
    std::optional<Checkpoint> checkpointFor(std::uint64_t version) const;
    LogIndex::Span commitsAbove(const std::optional<Checkpoint>& checkpoint, std::uint64_t last) const;
    void walk(Pass& pass, Progress& progress);
    bool giveUpOn(const Checkpoint& checkpoint, Progress& progress);
    bool readCommits(const std::vector<std::string>& paths, const Pass& pass, Progress& progress);
    Expected expectedForConfiguration() const;
    Configuration readChecksum(Progress& progress);

    std::shared_ptr<Store> m_store;
    Warnings& m_warnings;
    JsonReader m_json;
    std::optional<std::uint64_t> m_hint;
    LogIndex m_index;
    std::uint64_t m_version = 0;
    std::vector<std::string> m_failed; ///< The first part of each checkpoint that could not be read.
    std::unordered_map<std::string, std::string> m_fetched;
    std::uint64_t m_fetchedBytes = 0;
};

} // namespace tablewright::delta
