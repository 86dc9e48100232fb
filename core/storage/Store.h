// SPDX-License-Identifier: MIT
#pragma once

#include "common/Progress.h"
#include "wire/Messages.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tablewright {

/// A file is there, but cannot be what its name says.
class Damaged : public Error {
public:
    using Error::Error;
};

/// The worker, or the part of it that this work needs, is not installed. The message says what to install.
class NotInstalled : public Error {
public:
    using Error::Error;
};

/// A file's content, which stays valid as long as any copy of this does.
struct Bytes {
    std::string_view view;
    std::shared_ptr<const void> owner;

    static Bytes of(std::string content);
};

/// A file under a store's root.
struct StoredFile {
    std::string path;
    std::uint64_t size = 0; ///< 0 where it is not known.
};

struct Listing {
    std::string folder;
    std::string startAfter;   ///< Names up to this one may be left out.
    bool mayStopSoon = false; ///< The first page had better be small.
};

struct ParquetQuery {
    StoredFile file;
    std::vector<std::string> columns; ///< Dotted paths; those that the file lacks give no leaves.
    bool firstBatchOnly = false;      ///< Stop after the first batch that holds a value.
};

/// Read-only access to the files under one root, by paths relative to it. Any thread may call it. Every failure is
/// an Error that names the file; a visitor must not call the store again.
class Store {
public:
    /// Both return whether to go on.
    using NameVisitor = std::function<bool(std::string_view name, std::uint64_t size)>;
    using FileVisitor = std::function<bool(std::size_t index, std::string_view content)>;
    using BatchVisitor = std::function<void(const std::vector<wire::Leaf>& leaves)>;

    virtual ~Store() = default;

    /// The root, as messages name it.
    virtual std::string location() const = 0;
    Origin origin(std::string_view path) const;
    /// Whether a request costs enough that what was read is worth keeping.
    virtual bool isRemote() const { return false; }
    virtual bool listsInOrder() const { return false; }

    /// The names in one folder, with their sizes where those come free. A missing folder is empty.
    virtual void list(const Listing& listing, const NameVisitor& visit, Progress& progress) = 0;
    /// A whole file of at most `limit` bytes, or nothing if there is no such file.
    virtual std::optional<Bytes> read(const std::string& path, std::uint64_t limit, Progress& progress) = 0;
    /// Visits files that must exist, in the order given, though they may be fetched side by side. The content lasts
    /// only for the visit.
    virtual void readEach(const std::vector<std::string>& paths, std::uint64_t limit, const FileVisitor& visit,
                          Progress& progress);

    /// Says that readParquet() is likely to follow, so that the worker can start meanwhile.
    virtual void expectParquet() {}
    /// Fetches only the byte ranges of the wanted columns. Throws Damaged, or NotInstalled.
    virtual void readParquet(const ParquetQuery& query, const BatchVisitor& visit, Progress& progress);

protected:
    [[noreturn]] void throwMissing(std::string_view path) const;
    void checkSize(std::string_view path, std::uint64_t size, std::uint64_t limit) const;
};

/// The path that a plain path or a file:// URI stands for.
std::string localPath(const std::string& location);
/// A folder on local disk, or among the built-in files.
std::shared_ptr<Store> localStore(const std::string& folder);

} // namespace tablewright
