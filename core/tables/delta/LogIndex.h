// SPDX-License-Identifier: MIT
#pragma once

#include "storage/Store.h"

#include <map>
#include <tuple>

namespace tablewright::delta {

constexpr std::string_view logFolder = "_delta_log";
constexpr std::string_view hintPath = "_delta_log/_last_checkpoint";

/// "_delta_log/00000000000000000007.json" for the suffix "json".
std::string logPath(std::uint64_t version, std::string_view suffix);

/// A checkpoint of which every part exists.
struct Checkpoint {
    std::uint64_t version = 0;
    std::vector<StoredFile> parts;
};

/// What the names in a _delta_log say, before any file is read.
class LogIndex {
public:
    /// Lists the log, a long one on some stores only from the version `first` on.
    LogIndex(Store& store, std::uint64_t first, Progress& progress);

    /// Whether nothing was left out of the listing.
    bool isWhole() const { return m_whole; }
    /// The highest version of any commit or complete checkpoint.
    std::optional<std::uint64_t> newest() const;
    bool hasCommit(std::uint64_t version) const;
    bool hasChecksum(std::uint64_t version) const;
    /// Newest first.
    const std::vector<Checkpoint>& checkpoints() const { return m_checkpoints; }
    /// By version, the first part that each incomplete checkpoint lacks.
    const std::map<std::uint64_t, std::string>& missingParts() const { return m_missingParts; }

    /// The files that hold the versions from `last` down to `first`, newest first. A compaction stands in only for
    /// commits that are gone.
    struct Span {
        std::vector<std::string> paths;
        std::optional<std::uint64_t> missing; ///< The newest version that nothing holds.
    };
    Span span(std::uint64_t first, std::uint64_t last) const;

    /// A commit, or a compaction of commits that are gone.
    struct Step {
        std::uint64_t first = 0;
        std::uint64_t last = 0;
        std::string path;
    };
    /// All that are left up to the version `last`, oldest first, whatever is missing between them.
    std::vector<Step> steps(std::uint64_t last) const;

private:
    using Parts = std::map<std::pair<std::uint64_t, std::uint64_t>, std::map<std::uint64_t, StoredFile>>;

    void add(std::string_view name, std::uint64_t size, Parts& parts);
    void assemble(Parts& parts);

    bool m_whole;
    std::vector<std::uint64_t> m_commits;
    std::optional<std::uint64_t> m_newestChecksum;
    std::map<std::uint64_t, std::uint64_t> m_compactions; ///< For each last version, the lowest first one.
    std::vector<Checkpoint> m_checkpoints;
    std::map<std::uint64_t, std::string> m_missingParts;
};

} // namespace tablewright::delta
