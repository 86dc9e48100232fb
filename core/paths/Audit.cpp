// SPDX-License-Identifier: MIT
#include "paths/Audit.h"

#include "catalog/PropertyValue.h"
#include "catalog/Secrecy.h"
#include "common/Encoding.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "engines/writing/DeltaWriter.h"
#include "paths/LancePreview.h"
#include "tables/delta/FilePaths.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace tablewright {
namespace {

constexpr std::size_t busiestShown = 10;

bool isHiveSegment(std::string_view segment)
{
    return contains(segment, "=") && !segment.starts_with('=');
}

/// One spelling for "/x", "file:/x" and "file:///x/".
std::string normalRoot(std::string_view root)
{
    if (root.starts_with("file:")) {
        root.remove_prefix(root.starts_with("file:///") ? 7 : 5);
    }
    return std::string(withoutTrailingSlashes(root));
}

std::vector<FolderCount> fullestFirst(const std::map<std::string, std::uint64_t>& counts)
{
    std::vector<FolderCount> sorted;
    sorted.reserve(counts.size());
    for (const auto& [folder, files] : counts) {
        sorted.push_back({folder, files});
    }
    std::ranges::stable_sort(sorted, std::greater(), &FolderCount::files);
    return sorted;
}

/// Sorts the folders of a Delta table's live files into roots and layouts.
class FolderCensus {
public:
    explicit FolderCensus(const Inputs& inputs)
        : m_state{*inputs.table, inputs.table->properties}, m_location(inputs.location),
          m_ownFolder(normalRoot(inputs.location) + '/'),
          m_prefixLength(parseInteger<std::size_t>(
                             readDeltaProperty(m_state.properties, prefixLengthKey, Dialect::Rust).value_or(""))
                             .value_or(2)),
          m_expectsPrefix(m_state.isOn(randomizePrefixesKey, Dialect::Spark) || m_state.asksForMapping(Dialect::Spark))
    {
    }

    /// `folder` is decoded, and empty or ends in a slash.
    void add(std::string folder, std::uint64_t files)
    {
        std::size_t rootLength = 0;
        if (delta::isAbsoluteInLog(folder)) {
            if (const std::string normal = normalRoot(folder) + '/'; normal.starts_with(m_ownFolder)) {
                folder = normal.substr(m_ownFolder.size());
            } else {
                rootLength = inferRootLength(folder);
                m_otherRoots[redact(folder.substr(0, std::max<std::size_t>(rootLength - 1, 1)))] += files;
            }
        }
        const std::string relative = folder.substr(rootLength);
        const FileLayout layout = classify(relative);
        m_audit.liveFiles += files;
        m_audit.layouts.at(static_cast<std::size_t>(layout)) += files;
        m_ownFiles += rootLength == 0 ? files : 0;
        m_oddLengths += layout == FileLayout::RandomPrefix && relative.size() != m_prefixLength + 1 ? files : 0;
        const bool isNewFolder = (m_folders[rootLength == 0 ? folder : redact(folder)] += files) == files;
        if (isNewFolder && layout == FileLayout::Hive && rootLength == 0 &&
            !m_partitions.insert(percentDecode(relative)).second) {
            ++m_splitFolders;
        }
    }

    Audit finish()
    {
        m_audit.folders = m_folders.size();
        m_audit.busiest = fullestFirst(m_folders);
        m_audit.busiest.resize(std::min(m_audit.busiest.size(), busiestShown));
        m_audit.roots = fullestFirst(m_otherRoots);
        if (m_ownFiles > 0 || m_otherRoots.empty()) {
            m_audit.roots.insert(m_audit.roots.begin(), {redact(m_location), m_ownFiles});
        }
        noteLayouts();
        noteFolders();
        return std::move(m_audit);
    }

private:
    /// A folder such as "data" or "archive" is alphanumeric too, so a plain word counts only at a likely length.
    bool looksLikePrefix(std::string_view segment) const
    {
        const bool isWord = segment.find_first_not_of(alphanumericPrefix.substr(36)) == std::string_view::npos;
        return !segment.empty() && segment.find_first_not_of(alphanumericPrefix) == std::string_view::npos &&
               (segment.size() <= 3 || segment.size() == m_prefixLength || !isWord);
    }

    FileLayout classify(std::string_view folder) const
    {
        if (folder.empty()) {
            return FileLayout::Flat;
        }
        const std::vector<std::string_view> segments = split(folder.substr(0, folder.size() - 1), '/');
        if (std::ranges::all_of(segments, isHiveSegment)) {
            return FileLayout::Hive;
        }
        return segments.size() == 1 && looksLikePrefix(segments[0]) ? FileLayout::RandomPrefix : FileLayout::Other;
    }

    /// The log does not record another table's root, so it is what remains without the folders that a writer adds.
    std::size_t inferRootLength(std::string_view folder) const
    {
        const std::size_t authority = folder.find("://");
        const std::size_t shortest = folder.find('/', authority == std::string_view::npos ? 0 : authority + 3) + 1;
        std::size_t length = folder.size();
        const auto lastSegment = [&] { return fileName(folder.substr(0, length)); };
        while (length > shortest && folder[length - 2] != '/' && isHiveSegment(lastSegment())) {
            length -= lastSegment().size() + 1;
        }
        if (length == folder.size() && length > shortest && folder[length - 2] != '/' && m_expectsPrefix &&
            lastSegment().size() == m_prefixLength && looksLikePrefix(lastSegment())) {
            length -= m_prefixLength + 1;
        }
        return length;
    }

    void note(std::uint64_t files, std::string_view rest)
    {
        if (files > 0) {
            m_audit.notes.push_back(fmt::format("{} {} {}", counted(files, "file"), files == 1 ? "lies" : "lie", rest));
        }
    }

    void noteLayouts()
    {
        const std::uint64_t flat = m_audit.filesIn(FileLayout::Flat);
        const std::uint64_t hive = m_audit.filesIn(FileLayout::Hive);
        if (m_state.asksForMapping(Dialect::Spark)) {
            note(hive + flat, "outside random prefixes although column mapping is on: written before it was, or by "
                              "Delta-Spark 4.0 or up to 3.3.2.");
        } else if (m_expectsPrefix) {
            note(hive + flat, fmt::format("outside random prefixes although {} is true: written before it was, or by a "
                                          "writer that ignores it, such as delta-rs or Delta-Spark 4.0.",
                                          randomizePrefixesKey));
        } else {
            note(m_audit.filesIn(FileLayout::RandomPrefix), "under random prefixes although neither they nor column "
                                                            "mapping is on: written under earlier settings.");
            note(m_state.isPartitioned() ? flat : 0,
                 "in the root although the table is partitioned, as the kernel wrote them before 0.22.");
            note(m_state.isPartitioned() ? 0 : hive, "in Hive folders although the table is not partitioned.");
        }
        note(m_expectsPrefix ? m_oddLengths : 0,
             fmt::format("under a prefix whose length is not {}: the length has changed, or a writer ignores it.",
                         m_prefixLength));
    }

    void noteFolders()
    {
        note(
            m_audit.liveFiles - m_ownFiles,
            "under other roots, as in a shallow clone. Readers need access there, and a vacuum there can remove them.");
        if (m_splitFolders > 0) {
            m_audit.notes.push_back(fmt::format("Writers have escaped partition values differently, which made {}.",
                                                counted(m_splitFolders, "extra folder")));
        }
    }

    DeltaState m_state;
    std::string m_location;
    std::string m_ownFolder;
    std::size_t m_prefixLength;
    bool m_expectsPrefix;

    Audit m_audit;
    std::map<std::string, std::uint64_t> m_folders;
    std::map<std::string, std::uint64_t> m_otherRoots;
    std::unordered_set<std::string> m_partitions;
    std::uint64_t m_ownFiles = 0;
    std::uint64_t m_oddLengths = 0;
    std::uint64_t m_splitFolders = 0;
};

Audit auditDelta(const Inputs& inputs, const TableSource& source, Progress& progress)
{
    // Folders are far fewer than files, so each is decoded and classified once.
    std::unordered_map<std::string, std::uint64_t> logged;
    std::string folder;
    source.forEachLiveFile([&](std::string_view path) { ++logged[folder = path.substr(0, path.rfind('/') + 1)]; },
                           progress);
    FolderCensus census(inputs);
    for (const auto& [encoded, files] : logged) {
        progress.throwIfCancelled();
        census.add(percentDecode(encoded), files);
    }
    return census.finish();
}

Audit auditLance(const Inputs& inputs, const TableSource& source, Progress& progress)
{
    FileCensus census = source.countFiles(progress);
    Audit audit;
    const auto take = [&](StoreId store, const std::optional<std::string>& name, const std::string& uri) {
        const FileTotals totals = census[store];
        census.erase(store);
        audit.stores.push_back({store, name, uri, totals});
        audit.liveFiles += totals.files;
        if (totals.files > 0) {
            audit.roots.push_back({uri, totals.files});
        }
    };
    take({}, std::nullopt, storeRoot(inputs, {}));
    for (const Base& base : inputs.table->bases) {
        take({base.id}, base.name, redact(base.path));
    }
    for (const auto& [store, totals] : census) {
        audit.liveFiles += totals.files;
        audit.notes.push_back(fmt::format("The manifest places {} in {}, which is not registered.",
                                          counted(totals.files, "file"), store.phrase()));
    }
    return audit;
}

} // namespace

std::string_view layoutName(FileLayout layout)
{
    constexpr std::array<std::string_view, 4> names{"hive", "random-prefix", "flat", "other"};
    return names.at(static_cast<std::size_t>(layout));
}

std::string_view layoutTitle(FileLayout layout)
{
    constexpr std::array<std::string_view, 4> titles{"Hive folders", "Random prefixes", "In the root", "Other"};
    return titles.at(static_cast<std::size_t>(layout));
}

Audit auditTable(const Inputs& inputs, const TableSource& source, Progress& progress)
{
    return inputs.table->format == Format::Delta ? auditDelta(inputs, source, progress)
                                                 : auditLance(inputs, source, progress);
}

} // namespace tablewright
