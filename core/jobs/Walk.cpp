// SPDX-License-Identifier: MIT
#include "jobs/Walk.h"

#include "common/Encoding.h"
#include "common/Files.h"
#include "common/Log.h"
#include "common/Paths.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "storage/DiskStore.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>
#include <span>

#include <dirent.h>
#include <fnmatch.h>

namespace tablewright {
namespace {

using Segments = std::vector<std::string>;

Segments segmentsOf(std::string_view path)
{
    const std::vector<std::string_view> parts = split(path, '/');
    return {parts.begin(), parts.end()};
}

bool matchesSegments(std::span<const std::string> pattern, std::span<const std::string> path)
{
    // As for a wildcard in text, only the latest ** ever needs to take more.
    std::size_t star = SIZE_MAX;
    std::size_t taken = 0;
    std::size_t at = 0;
    for (std::size_t next = 0; next < path.size();) {
        if (at < pattern.size() && pattern[at] == "**") {
            star = ++at;
            taken = next;
        } else if (at < pattern.size() && fnmatch(pattern[at].c_str(), path[next].c_str(), 0) == 0) {
            ++at;
            ++next;
        } else if (star != SIZE_MAX) {
            at = star;
            next = ++taken;
        } else {
            return false;
        }
    }
    return at == pattern.size();
}

/// The patterns of the ignore files from a repository's top down to some folder.
class IgnoreRules {
public:
    void read(const std::string& folder, std::string_view name)
    {
        std::string text;
        try {
            text = readFile(joinPath(folder, name), 1 << 20);
        } catch (const Error& error) {
            logDetail(error.what());
        }
        for (const std::string_view whole : split(withoutByteOrderMark(text), '\n')) {
            std::string_view line = trimmed(whole);
            if (line.empty() || line.starts_with('#')) {
                continue;
            }
            Pattern pattern{.depth = segmentsOf(withoutTrailingSlashes(folder)).size(),
                            .negated = line.starts_with('!'),
                            .foldersOnly = line.ends_with('/')};
            line = withoutTrailingSlashes(line.substr(pattern.negated ? 1 : 0));
            pattern.anchored = contains(line, "/");
            pattern.segments = segmentsOf(line.substr(line.starts_with('/') ? 1 : 0));
            m_patterns.push_back(std::move(pattern));
        }
    }

    bool ignores(const std::string& path, bool isFolder) const
    {
        if (m_patterns.empty()) {
            return false;
        }
        const Segments segments = segmentsOf(path);
        const auto last = std::find_if(m_patterns.rbegin(), m_patterns.rend(), [&](const Pattern& pattern) {
            const std::size_t first = pattern.anchored ? std::min(pattern.depth, segments.size()) : segments.size() - 1;
            return (isFolder || !pattern.foldersOnly) &&
                   matchesSegments(pattern.segments, std::span(segments).subspan(first));
        });
        return last != m_patterns.rend() && !last->negated;
    }

    std::size_t size() const { return m_patterns.size(); }
    void keepFirst(std::size_t count) { m_patterns.resize(count); }

private:
    struct Pattern {
        Segments segments;
        std::size_t depth = 0; ///< Of the folder that holds its file.
        bool negated = false;
        bool foldersOnly = false;
        bool anchored = false;
    };

    std::vector<Pattern> m_patterns;
};

/// A folder that is named although git ignores it is read whole.
IgnoreRules rulesAbove(const std::string& folder)
{
    IgnoreRules rules;
    std::string above = repositoryRootOf(folder);
    rules.read(above, ".git/info/exclude");
    while (above.size() < folder.size()) {
        rules.read(above, ".gitignore");
        above = folder.substr(0, folder.find('/', above.size() + 1));
        if (rules.ignores(above, true)) {
            return {};
        }
    }
    return rules;
}

bool holdsOthersCode(std::string_view name)
{
    constexpr std::string_view names[] = {".git",
                                          ".hg",
                                          ".svn",
                                          "node_modules",
                                          "site-packages",
                                          "dist-packages",
                                          "__pycache__",
                                          "__pypackages__",
                                          ".ipynb_checkpoints",
                                          ".venv",
                                          "venv",
                                          ".tox",
                                          ".nox"};
    return std::ranges::count(names, name) > 0;
}

struct TreeWalk {
    void visit(const std::string& folder, bool named)
    {
        progress.throwIfCancelled();
        const std::vector<FolderEntry> entries = entriesOfFolder(folder);
        const auto has = [&](std::string_view name) {
            return std::ranges::any_of(entries, [name](const auto& entry) { return entry.name == name; });
        };
        if (!named && (has("pyvenv.cfg") || has("conda-meta"))) {
            return;
        }
        const std::size_t inherited = rules.size();
        if (has(".gitignore")) {
            rules.read(folder, ".gitignore");
        }
        for (const auto& [name, isFolder] : entries) {
            std::string path = joinPath(folder, name);
            if (files.size() >= most || (isFolder && holdsOthersCode(name)) || rules.ignores(path, isFolder)) {
                continue;
            }
            if (isFolder) {
                visit(path, false);
            } else {
                files.push_back(std::move(path));
            }
        }
        rules.keepFirst(inherited);
    }

    const Progress& progress;
    std::size_t most;
    IgnoreRules rules;
    std::vector<std::string> files;
};

/// The nearest folder, from this one up, that holds one of the names; empty if none does.
std::string nearestHolding(std::string folder, std::initializer_list<std::string_view> names)
{
    for (std::string before; folder != before; before = std::exchange(folder, folderOf(folder))) {
        for (const std::string_view name : names) {
            if (pathExists(joinPath(folder, name))) {
                return folder;
            }
        }
    }
    return {};
}

} // namespace

std::vector<FolderEntry> entriesOfFolder(const std::string& folder)
{
    std::vector<FolderEntry> entries;
    if (isBuiltIn(folder)) {
        for (const QFileInfo& info :
             QDir(QString::fromStdString(folder)).entryInfoList(QDir::AllEntries | QDir::Hidden)) {
            entries.push_back({info.fileName().toStdString(), info.isDir()});
        }
    } else {
        // Qt takes twice as long, and no other thread has work until the walk is done.
        readDiskFolder(folder, [&](std::string_view name, int type) {
            bool isFolder = type == DT_DIR;
            bool isFile = type == DT_REG;
            if (type == DT_LNK || type == DT_UNKNOWN) {
                const QFileInfo info(QString::fromStdString(joinPath(folder, name)));
                isFolder = info.isDir() && !info.isSymLink();
                isFile = info.isFile();
            }
            if (isFolder || isFile) {
                entries.push_back({std::string(name), isFolder});
            }
            return true;
        });
    }
    std::ranges::sort(entries, {}, &FolderEntry::name);
    return entries;
}

std::string repositoryRootOf(const std::string& path)
{
    std::string folder = isFolderAt(path) ? path : folderOf(path);
    if (std::string top = nearestHolding(folder, {".git"}); !top.empty()) {
        return top;
    }
    if (folder == path) {
        return folder;
    }
    std::string project =
        nearestHolding(folder, {"pyproject.toml", "setup.py", "requirements.txt", "package.json", ".dlt"});
    std::string current = QDir::currentPath().toStdString();
    if (path.starts_with(current + '/') && QDir::currentPath() != QDir::homePath() &&
        (project.empty() || current.size() < project.size())) {
        return current;
    }
    if (!project.empty()) {
        return project;
    }
    while (isRegularFile(joinPath(folder, "__init__.py")) && folder != folderOf(folder)) {
        folder = folderOf(folder);
    }
    return folder;
}

std::vector<std::string> listSourceTree(const std::string& folder, const Progress& progress, std::size_t most)
{
    TreeWalk walk{progress, most, rulesAbove(folder)};
    walk.visit(folder, true);
    return std::move(walk.files);
}

} // namespace tablewright
