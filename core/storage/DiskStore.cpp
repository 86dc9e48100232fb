// SPDX-License-Identifier: MIT
#include "storage/DiskStore.h"

#include "common/Uri.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

namespace tablewright {
namespace {

constexpr std::size_t smallFileBytes = 64U << 10U;
// Without O_NONBLOCK, a pipe in a file's place would never open.
constexpr int readOnly = O_RDONLY | O_CLOEXEC | O_NONBLOCK;

} // namespace

int readDiskFolder(const std::string& path, const FolderVisitor& visit)
{
    const std::unique_ptr<DIR, int (*)(DIR*)> folder(::opendir(path.c_str()), ::closedir);
    while (folder) {
        errno = 0;
        const dirent* entry = ::readdir(folder.get());
        if (entry == nullptr) {
            break;
        }
        const std::string_view name = entry->d_name;
        if (name != "." && name != ".." && !visit(name, entry->d_type)) {
            return 0;
        }
    }
    return errno;
}

void DiskStore::readFolder(const std::string& path, const FolderVisitor& visit) const
{
    errno = readDiskFolder(joinPath(m_root, path), visit);
    if (errno != 0 && errno != ENOENT && errno != ENOTDIR) {
        throwSystemError(path);
    }
}

void DiskStore::list(const Listing& listing, const NameVisitor& visit, Progress& progress)
{
    progress.throwIfCancelled();
    readFolder(listing.folder, [&](std::string_view name, int /*type*/) { return visit(name, 0); });
}

std::vector<Subfolder> DiskStore::subfolders(Progress& progress)
{
    std::vector<Subfolder> folders;
    readFolder("", [&](std::string_view name, int type) {
        progress.throwIfCancelled();
        if (type == DT_DIR) {
            folders.push_back({std::string(name)});
        } else if (type == DT_LNK || type == DT_UNKNOWN) {
            const std::filesystem::path path = joinPath(m_root, name);
            if (std::error_code unseen; is_directory(path, unseen)) {
                folders.push_back(
                    {std::string(name), is_symlink(path, unseen) ? canonical(path, unseen).string() : ""});
            }
        }
        return true;
    });
    return folders;
}

std::shared_ptr<Store> DiskStore::within(const std::string& folder) const
{
    return std::make_shared<DiskStore>(joinPath(m_root, folder), worker());
}

std::optional<Millis> DiskStore::modifiedAt(const std::string& path) const
{
    struct stat status {};
    if (::stat(joinPath(m_root, path).c_str(), &status) != 0) {
        return std::nullopt;
    }
    return status.st_mtim.tv_sec * 1000 + status.st_mtim.tv_nsec / 1'000'000;
}

std::shared_ptr<void> DiskStore::expect(const Expected& expected, Progress& progress)
{
    std::vector<Errand> errands;
    errands.reserve(expected.parquet.size());
    for (const ParquetQuery& query : expected.parquet) {
        errands.push_back(parquetErrand({}, m_root, query));
    }
    return errands.empty() ? nullptr : sendAhead(errands, progress);
}

std::optional<Bytes> DiskStore::read(const std::string& path, std::uint64_t limit, Progress& progress)
{
    progress.throwIfCancelled();
    const Descriptor file = opened(::open(joinPath(m_root, path).c_str(), readOnly), path);
    if (!file.isOpen()) {
        return std::nullopt;
    }
    thread_local std::string buffer;
    const Bytes bytes = content(file, path, limit, buffer);
    return bytes.owner ? bytes : Bytes::of(std::string(bytes.view));
}

void DiskStore::readEach(const std::vector<std::string>& paths, std::uint64_t limit, const FileVisitor& visit,
                         Progress& progress)
{
    if (paths.empty()) {
        return;
    }
    const Descriptor root = opened(::open(m_root.c_str(), readOnly), "");
    std::string buffer;
    for (std::size_t index = 0; index < paths.size(); ++index) {
        progress.report(index, paths.size());
        const std::string& path = paths[index];
        const Descriptor file = opened(::openat(root.number(), path.c_str(), readOnly), path);
        if (!file.isOpen()) {
            throwMissing(path);
        }
        if (!visit(index, content(file, path, limit, buffer).view)) {
            return;
        }
    }
}

void DiskStore::readParquet(const ParquetQuery& query, const BatchVisitor& visit, Progress& progress)
{
    const wire::Failure failure = receiveParquet(parquetErrand({}, m_root, query), visit, progress);
    if (failure.fault != wire::Fault::None) {
        throw Error(origin(query.file.path), failure.message);
    }
}

Descriptor DiskStore::opened(int result, std::string_view path) const
{
    if (result < 0 && errno != ENOENT && errno != ENOTDIR) {
        throwSystemError(path);
    }
    return Descriptor(result);
}

Bytes DiskStore::content(const Descriptor& file, std::string_view path, std::uint64_t limit, std::string& buffer) const
{
    buffer.resize(smallFileBytes);
    const ssize_t size = ::pread(file.number(), buffer.data(), buffer.size(), 0);
    if (size < 0) {
        throwSystemError(path);
    }
    if (std::cmp_equal(size, buffer.size())) {
        return mapped(file, path, limit);
    }
    checkSize(path, size, limit);
    return {std::string_view(buffer.data(), size)};
}

Bytes DiskStore::mapped(const Descriptor& file, std::string_view path, std::uint64_t limit) const
{
    struct stat status {};
    if (::fstat(file.number(), &status) != 0) {
        throwSystemError(path);
    }
    if (!S_ISREG(status.st_mode)) {
        throw Error(origin(path), "is not a regular file");
    }
    const std::size_t size = status.st_size;
    checkSize(path, size, limit);
    void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
    if (start == MAP_FAILED) { // NOLINT(performance-no-int-to-ptr): the system's own constant
        throwSystemError(path);
    }
    return {{static_cast<const char*>(start), size},
            std::shared_ptr<void>(start, [size](void* mapping) { ::munmap(mapping, size); })};
}

void DiskStore::throwSystemError(std::string_view path) const
{
    const std::string cause = std::generic_category().message(errno);
    throw Error(origin(path), "cannot be read: " + cause);
}

} // namespace tablewright
