// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/Clients.h"
#include "jobs/code/Term.h"

#include <atomic>
#include <map>
#include <mutex>

namespace tablewright {

/// The bytes of files by their absolute paths, which stand in for what is on disk.
using FileContents = std::map<std::string, std::string>;

/// The files that jobs are read from, each read once. Paths are absolute. Thread-safe.
class Repository {
public:
    /// Without a root there are only the files in `contents`. `relativeNames` names files from the current folder.
    Repository(std::string root, bool relativeNames, FileContents contents = {});

    const std::string& root() const { return m_root; }
    bool hasRelativeNames() const { return !m_currentFolder.empty(); }
    std::string nameOf(const std::string& path) const;
    const std::string& pathOf(const SourceFile& file) const;

    /// Throws Error. `language` is for a name that does not tell it.
    const SourceFile& open(const std::string& path, Language language = Language::Other);
    /// Null where it does not exist or cannot be read.
    const SourceFile* find(const std::string& path);
    /// Throws an Error if it does not parse. A program is many times the size of its text, so only the first ones
    /// are kept, and those that are asked for again and again.
    std::shared_ptr<const code::Program> programOf(const SourceFile& file);
    /// Lets a Python file that does not parse stand for the dictionaries that it gives to storage_options. False if
    /// it has none. Not thread-safe.
    bool salvage(const SourceFile& file);
    /// The folder of a file and those above it, up to the root.
    std::vector<std::string> foldersAround(const SourceFile& file) const;

    /// The file or folder of the repository's own that an import names; empty for a library. A file has its extension.
    std::string locateModule(const SourceFile& importer, const std::string& name);
    /// A Python module or package within a folder; empty without one.
    std::string locateWithin(const std::string& folder, std::string_view dottedName);

    /// Whether any of its files imports the client.
    bool imports(const JobClient& client);

    /// Its source tree, which is walked when it is first needed unless it was given.
    const std::vector<std::string>& listing();
    void giveListing(std::vector<std::string> paths);
    /// The bytes of every file that was opened.
    FileContents contents() const;

private:
    struct Opened {
        std::once_flag read;
        std::mutex parsing;
        int timesParsed = 0;
        std::unique_ptr<const SourceFile> file;
        std::weak_ptr<const code::Program> program;
        std::shared_ptr<const code::Program> kept;
        std::optional<Error> failure;
    };

    Opened& entryFor(const std::string& path);
    bool exists(const std::string& path) const;
    std::string locatePython(const SourceFile& importer, const std::string& name);
    std::string locateScript(const SourceFile& importer, const std::string& name);

    const std::string m_root;
    const std::string m_currentFolder;
    const FileContents m_contents;
    mutable std::mutex m_mutex;
    std::map<std::string, Opened> m_opened;
    std::map<const SourceFile*, std::string> m_paths;
    std::atomic<std::size_t> m_parsedBytes = 0;
    std::map<std::pair<std::string, std::string>, std::string> m_modules; ///< By the importer's folder and the name.
    std::map<const JobClient*, bool> m_imported;
    std::once_flag m_listed;
    std::vector<std::string> m_listing;
    std::once_flag m_indexed;
    std::multimap<std::string, std::string> m_topModules; ///< The folders from which a name could be imported.
};

} // namespace tablewright
