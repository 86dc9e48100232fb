// SPDX-License-Identifier: MIT
#pragma once

#include "storage/Descriptor.h"
#include "storage/WorkerStore.h"

namespace tablewright {

/// Gets a name and its d_type, and returns whether to go on.
using FolderVisitor = std::function<bool(std::string_view, int)>;

/// Visits all but "." and "..", in no order. Returns 0, or the errno of a failure.
int readDiskFolder(const std::string& path, const FolderVisitor& visit);

/// A folder on local disk. Listing looks at no file, a small file costs three system calls, and a large one is mapped.
class DiskStore : public WorkerStore {
public:
    explicit DiskStore(std::string root, const Worker& worker = Worker()) : WorkerStore(worker), m_root(std::move(root))
    {
    }

    std::string location() const override { return m_root; }
    void list(const Listing& listing, const NameVisitor& visit, Progress& progress) override;
    std::optional<Bytes> read(const std::string& path, std::uint64_t limit, Progress& progress) override;
    void readEach(const std::vector<std::string>& paths, std::uint64_t limit, const FileVisitor& visit,
                  Progress& progress) override;
    std::optional<Millis> modifiedAt(const std::string& path) const override;
    std::vector<Subfolder> subfolders(Progress& progress) override;
    std::shared_ptr<Store> within(const std::string& folder) const override;
    std::shared_ptr<void> expect(const Expected& expected, Progress& progress) override;
    void readParquet(const ParquetQuery& query, const BatchVisitor& visit, Progress& progress) override;

private:
    void readFolder(const std::string& path, const FolderVisitor& visit) const;
    /// Takes the result of opening `path`; a file that is not there gives a closed descriptor.
    Descriptor opened(int result, std::string_view path) const;
    /// What is returned lies in `buffer` where it has no owner.
    Bytes content(const Descriptor& file, std::string_view path, std::uint64_t limit, std::string& buffer) const;
    Bytes mapped(const Descriptor& file, std::string_view path, std::uint64_t limit) const;
    [[noreturn]] void throwSystemError(std::string_view path) const;

    std::string m_root;
};

} // namespace tablewright
