// SPDX-License-Identifier: MIT
#pragma once

#include "common/Progress.h"
#include "common/Time.h"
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

/// What is likely to be asked for next.
struct Expected {
    std::vector<Listing> listings;
    std::vector<std::string> files;
    std::vector<ParquetQuery> parquet;
};

struct Subfolder {
    std::string name;
    std::string linkTarget; ///< For a symbolic link, the real path that it leads to.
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

    /// When a file was last written, where that is known without a request.
    virtual std::optional<Millis> modifiedAt(const std::string& /*path*/) const { return std::nullopt; }

    /// The folders directly in the root. What lies in them is not listed.
    virtual std::vector<Subfolder> subfolders(Progress& /*progress*/) { return {}; }
    /// The store whose root is one of those, or a folder further down.
    virtual std::shared_ptr<Store> within(const std::string& /*folder*/) const { return nullptr; }

    /// Starts the slow ones of these requests side by side, and keeps their replies for as long as the result lives.
    /// A failure shows only when that reply is asked for, with the same Progress.
    [[nodiscard]] virtual std::shared_ptr<void> expect(const Expected& /*expected*/, Progress& /*progress*/)
    {
        return nullptr;
    }
    /// Fetches only the byte ranges of the wanted columns. Throws Damaged, or NotInstalled.
    virtual void readParquet(const ParquetQuery& query, const BatchVisitor& visit, Progress& progress);

protected:
    [[noreturn]] void throwMissing(std::string_view path) const;
    void checkSize(std::string_view path, std::uint64_t size, std::uint64_t limit) const;
};

/// The path that a plain path or a file:// URI stands for.
std::string localPath(const std::string& location);
/// A URI without its query and its percent-encoding; a plain path stays as it is.
std::string decodedLocation(std::string_view location);
/// The location of a folder under a path or a URI, whose query stays at the end.
std::string locationWithin(std::string_view root, std::string_view folder);
/// A folder on local disk, or among the built-in files.
std::shared_ptr<Store> localStore(const std::string& folder);

} // namespace tablewright
