// SPDX-License-Identifier: MIT
#include "jobs/Repository.h"

#include "common/Files.h"
#include "common/Log.h"
#include "common/Paths.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "jobs/Walk.h"

#include <QDir>

namespace tablewright {
namespace {

/// Of a repository that was not asked for, and is walked only to follow the imports of one file.
constexpr std::size_t mostFilesAround = 50'000;
/// Programs are kept until this much text has been parsed. They take about twenty times as much.
constexpr std::size_t mostBytesKept = std::size_t{3} << 20;
/// A file that has been parsed this often is one that many others import.
constexpr int mostTimesParsed = 3;

} // namespace

Repository::Repository(std::string root, bool relativeNames, FileContents contents)
    : m_root(std::move(root)), m_currentFolder(relativeNames ? QDir::currentPath().toStdString() : ""),
      m_contents(std::move(contents))
{
}

std::string Repository::nameOf(const std::string& path) const
{
    if (m_currentFolder.empty()) {
        return path;
    }
    return QDir(QString::fromStdString(m_currentFolder)).relativeFilePath(QString::fromStdString(path)).toStdString();
}

const std::string& Repository::pathOf(const SourceFile& file) const
{
    const std::lock_guard lock(m_mutex);
    return m_paths.at(&file);
}

Repository::Opened& Repository::entryFor(const std::string& path)
{
    const std::lock_guard lock(m_mutex);
    return m_opened[path];
}

bool Repository::exists(const std::string& path) const
{
    return m_contents.contains(path) || (!m_root.empty() && isRegularFile(path));
}

const SourceFile& Repository::open(const std::string& path, Language language)
{
    Opened& opened = entryFor(path);
    std::call_once(opened.read, [&] {
        try {
            const auto given = m_contents.find(path);
            opened.file = std::make_unique<const SourceFile>(
                nameOf(path), given != m_contents.end() ? given->second : readFile(path, maxSourceFileBytes),
                language != Language::Other ? language : languageOf(path));
            const std::lock_guard lock(m_mutex);
            m_paths.emplace(opened.file.get(), path);
        } catch (const Error& error) {
            opened.failure = error;
        }
    });
    if (!opened.file) {
        throw Error(*opened.failure);
    }
    return *opened.file;
}

const SourceFile* Repository::find(const std::string& path)
{
    try {
        return exists(path) ? &open(path) : nullptr;
    } catch (const Error& error) {
        logDetail(error.what());
        return nullptr;
    }
}

std::shared_ptr<const code::Program> Repository::programOf(const SourceFile& file)
{
    Opened& opened = entryFor(pathOf(file));
    const std::lock_guard lock(opened.parsing);
    std::shared_ptr<const code::Program> program = opened.program.lock();
    if (program) {
        return program;
    }
    if (opened.failure) {
        throw Error(*opened.failure);
    }
    try {
        opened.program = program = std::make_shared<const code::Program>(
            file.language() == Language::Python ? code::lowerPython(file) : code::lowerScript(file));
    } catch (const Error& error) {
        opened.failure = error;
        throw;
    }
    if ((m_parsedBytes += file.text().size()) <= mostBytesKept || ++opened.timesParsed >= mostTimesParsed) {
        opened.kept = program;
    }
    return program;
}

bool Repository::salvage(const SourceFile& file)
{
    Opened& opened = entryFor(pathOf(file));
    if (!opened.program.expired() || file.language() != Language::Python) {
        return false;
    }
    opened.program = opened.kept = std::make_shared<const code::Program>(code::lowerDictionaries(file));
    return !opened.kept->body.parts.empty();
}

std::vector<std::string> Repository::foldersAround(const SourceFile& file) const
{
    std::vector<std::string> folders;
    if (!m_root.empty()) {
        folders.push_back(folderOf(pathOf(file)));
        while (folders.back().size() > m_root.size()) {
            folders.push_back(folderOf(folders.back()));
        }
    }
    return folders;
}

std::string Repository::locateWithin(const std::string& folder, std::string_view dottedName)
{
    const std::string path = joinPath(folder, replaceAll(dottedName, ".", "/"));
    if (!exists(path + "/__init__.py") && exists(path + ".py")) {
        return path + ".py";
    }
    return isFolderAt(path) ? absolutePathOf(path) : "";
}

std::string Repository::locatePython(const SourceFile& importer, const std::string& name)
{
    const std::vector<std::string> folders = foldersAround(importer);
    if (const std::size_t dots = std::min(name.find_first_not_of('.'), name.size()); dots > 0) {
        std::string folder = folders.front();
        for (std::size_t up = 1; up < dots; ++up) {
            folder = folderOf(folder);
        }
        return locateWithin(folder, name.substr(dots));
    }
    const std::string top = name.substr(0, name.find('.'));
    // Folders and files are often named after the library that they use. Only one beside a script hides it.
    const bool isLibrary = clientImportedAs(top) != nullptr || top == "os";
    if (isLibrary) {
        const std::string beside = joinPath(folders.front(), top);
        const bool hidden = exists(beside + ".py") || exists(beside + "/__init__.py");
        return hidden && !exists(folders.front() + "/__init__.py") ? locateWithin(folders.front(), name) : "";
    }
    for (const bool inPackage : {false, true}) {
        for (const std::string& folder : folders) {
            for (const std::string& start : {folder, joinPath(folder, "src")}) {
                std::string found = exists(folder + "/__init__.py") == inPackage ? locateWithin(start, name) : "";
                if (!found.empty() && found != pathOf(importer)) {
                    return found;
                }
            }
        }
    }
    std::call_once(m_indexed, [this] {
        std::set<std::string> packages;
        for (const std::string& path : listing()) {
            if (path.ends_with("/__init__.py")) {
                packages.insert(folderOf(path));
            }
        }
        for (const std::string& package : packages) {
            if (!packages.contains(folderOf(package))) {
                m_topModules.emplace(fileName(package), folderOf(package));
            }
        }
    });
    return m_topModules.count(top) == 1 ? locateWithin(m_topModules.find(top)->second, name) : "";
}

std::string Repository::locateScript(const SourceFile& importer, const std::string& name)
{
    const std::vector<std::string> folders = foldersAround(importer);
    std::vector<std::string> starts;
    if (name.starts_with('.')) {
        starts.push_back(joinPath(folders.front(), name));
    } else if (name.starts_with("@/") || name.starts_with("~/") || name.starts_with("src/")) {
        // The usual aliases of tsconfig.json.
        for (const std::string& folder : folders) {
            starts.push_back(folder + "/src" + name.substr(name.find('/')));
            starts.push_back(folder + name.substr(name.find('/')));
        }
    }
    for (const std::string& start : starts) {
        // TypeScript imports a file by the name that it is compiled to.
        const bool named = languageOf(start) == Language::JavaScript || languageOf(start) == Language::TypeScript;
        const std::string path = absolutePathOf(start);
        if (named && exists(path)) {
            return absolutePathOf(start);
        }
        const std::string stem = named ? path.substr(0, path.rfind('.')) : path;
        for (const char* ending : {".ts", ".tsx", ".mts", ".js", ".mjs", ".cjs", ".jsx", "/index.ts", "/index.js"}) {
            if (exists(stem + ending)) {
                return stem + ending;
            }
        }
    }
    return {};
}

std::string Repository::locateModule(const SourceFile& importer, const std::string& name)
{
    if (m_root.empty()) {
        return {};
    }
    const bool python = importer.language() == Language::Python;
    const std::string& path = pathOf(importer);
    const std::pair key(folderOf(path), python ? name : '/' + name);
    std::unique_lock lock(m_mutex);
    auto known = m_modules.find(key);
    if (known == m_modules.end()) {
        lock.unlock();
        std::string found = python ? locatePython(importer, name) : locateScript(importer, name);
        // What a module finds under its own name differs from what its neighbours find.
        if (fileName(path) == name + ".py") {
            return found == path ? "" : found;
        }
        lock.lock();
        known = m_modules.emplace(key, std::move(found)).first;
    }
    return known->second == path ? "" : known->second;
}

bool Repository::imports(const JobClient& client)
{
    std::unique_lock lock(m_mutex);
    if (const auto known = m_imported.find(&client); known != m_imported.end()) {
        return known->second;
    }
    lock.unlock();
    const bool found = std::ranges::any_of(listing(), [&](const std::string& path) {
        try {
            const std::string text = languageOf(path) == Language::Python ? readFile(path, maxSourceFileBytes) : "";
            return contains(text, "import " + client.imports.front()) ||
                   contains(text, "from " + client.imports.front());
        } catch (const Error&) {
            return false;
        }
    });
    lock.lock();
    return m_imported[&client] = found;
}

const std::vector<std::string>& Repository::listing()
{
    std::call_once(m_listed, [this] {
        if (!m_root.empty()) {
            m_listing = listSourceTree(m_root, Progress(), mostFilesAround);
        }
    });
    return m_listing;
}

void Repository::giveListing(std::vector<std::string> paths)
{
    std::call_once(m_listed, [&] { m_listing = std::move(paths); });
}

FileContents Repository::contents() const
{
    const std::lock_guard lock(m_mutex);
    FileContents contents;
    for (const auto& [file, path] : m_paths) {
        contents.emplace(path, file->bytes());
    }
    return contents;
}

} // namespace tablewright
