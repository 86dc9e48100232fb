// SPDX-License-Identifier: MIT
#pragma once

#include "tables/delta/Actions.h"

namespace tablewright::delta {

constexpr std::uint64_t maxLogFileBytes = 2ULL << 30U;
constexpr std::uint64_t maxLogLineBytes = 64U << 20U;

/// Reads the log's JSON. One reader serves many files, and keeps its buffers between them.
class JsonReader {
public:
    explicit JsonReader(Warnings& warnings);
    ~JsonReader();

    enum class Check {
        EveryLine,
        WantedLines ///< A whole line that plainly holds an action that is not wanted is not parsed.
    };

    /// A commit, a compaction or a V2 checkpoint: one action a line. Throws Damaged, with the line.
    void readActions(std::string_view text, const Store& store, std::string_view path, const Wanted& wanted,
                     Check check);
    /// A version checksum, which may or may not hold the configuration. Throws Damaged.
    Configuration readChecksum(std::string_view text, const Origin& origin);
    /// The version in _last_checkpoint.
    std::optional<std::uint64_t> readCheckpointHint(std::string_view text);
    /// What a commit file says about itself, without its version. Whatever cannot be read is left empty.
    CommitInfo readCommitInfo(std::string_view text);
    /// Fills in the top-level columns and the features that columns use. Returns whether the text is a schema.
    bool readSchema(std::string_view text, Table& table);

private:
    struct Parser;

    std::unique_ptr<Parser> m_parser;
    Warnings& m_warnings;
};

} // namespace tablewright::delta
