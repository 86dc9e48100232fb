// SPDX-License-Identifier: MIT
#include "tables/delta/LogHistory.h"

#include "tables/delta/Replay.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright::delta {
namespace {

class HistoryReader {
public:
    HistoryReader(Store& store, Warnings& warnings, Progress& progress)
        : m_store(store), m_warnings(warnings), m_progress(progress), m_json(warnings)
    {
    }

    std::vector<TableChange> read(std::uint64_t last)
    {
        const LogIndex index(m_store, 0, m_progress);
        readCommits(index.steps(last), last);
        std::uint64_t unsettled = 0;
        std::for_each(index.checkpoints().rbegin(), index.checkpoints().rend(), [&](const Checkpoint& checkpoint) {
            const auto gap = m_gaps.lower_bound(unsettled);
            const bool needed = gap != m_gaps.end() && std::max(gap->second, unsettled) <= checkpoint.version;
            if (needed && checkpoint.version <= last && readCheckpoint(checkpoint)) {
                unsettled = checkpoint.version + 1;
            }
        });
        return finish();
    }

private:
    struct Recorded {
        CommitInfo commit;
        Configuration configuration;
    };

    void readCommits(const std::vector<LogIndex::Step>& steps, std::uint64_t last)
    {
        std::vector<std::string> paths(steps.size());
        std::ranges::transform(steps, paths.begin(), &LogIndex::Step::path);
        std::uint64_t unread = 0;
        const auto noteGapBefore = [&](std::uint64_t version) {
            if (unread < version) {
                m_gaps[version - 1] = unread;
            }
        };
        const auto visit = [&](std::size_t index, std::string_view text) {
            try {
                Configuration found;
                m_json.readActions(text, m_store, paths[index], {&found}, JsonReader::Check::WantedLines);
                keep(std::move(found), steps[index].last, paths[index], text);
                noteGapBefore(steps[index].first);
                unread = std::max(unread, steps[index].last + 1);
            } catch (const Damaged& damage) {
                m_warnings.add(fmt::format("A damaged commit is left out of the history. {}", damage.what()));
            }
            return true;
        };
        m_store.readEach(paths, maxLogFileBytes, visit, m_progress);
        noteGapBefore(last + 1);
    }

    bool readCheckpoint(const Checkpoint& checkpoint)
    {
        try {
            Configuration found;
            for (auto part = checkpoint.parts.begin(); part != checkpoint.parts.end() && !found.isComplete(); ++part) {
                readCheckpointFile(m_store, m_json, *part, {&found}, m_progress);
            }
            const std::string path = logPath(checkpoint.version, "json");
            const std::optional<Bytes> commit = m_store.read(path, maxLogFileBytes, m_progress);
            keep(std::move(found), checkpoint.version, commit ? path : checkpoint.parts.front().path,
                 commit ? commit->view : "");
            return true;
        } catch (const Damaged& damage) {
            m_warnings.add(fmt::format("A damaged checkpoint is left out of the history. {}", damage.what()));
            return false;
        }
    }

    void keep(Configuration found, std::uint64_t version, const std::string& path, std::string_view commitText)
    {
        if (!found.protocol && !found.metadata) {
            return;
        }
        Recorded& recorded = m_versions[version];
        recorded.commit = m_json.readCommitInfo(commitText);
        recorded.commit.version = version;
        if (!recorded.commit.timestamp) {
            recorded.commit.timestamp = m_store.modifiedAt(path);
        }
        if (found.metadata) {
            found.metadata->schema.reset();
        }
        recorded.configuration.fillFrom(std::move(found));
    }

    std::vector<TableChange> finish()
    {
        ChangeRecorder recorder;
        for (auto& [version, recorded] : m_versions) {
            auto& [protocol, metadata] = recorded.configuration;
            if (protocol) {
                recorder.record(recorded.commit, TableChange::Kind::Protocol,
                                {{"protocol", protocolInWords(*protocol)}});
            }
            if (metadata) {
                recorder.record(recorded.commit, TableChange::Kind::Property, std::move(metadata->configuration));
            }
        }
        return std::move(recorder.changes);
    }

    Store& m_store;
    Warnings& m_warnings;
    Progress& m_progress;
    JsonReader m_json;
    std::map<std::uint64_t, Recorded> m_versions;
    std::map<std::uint64_t, std::uint64_t> m_gaps; ///< For the last version of each run that was not read, its first.
};

} // namespace

std::vector<TableChange> readHistory(Store& store, std::uint64_t last, Warnings& warnings, Progress& progress)
{
    return HistoryReader(store, warnings, progress).read(last);
}

} // namespace tablewright::delta
