// SPDX-License-Identifier: MIT
#pragma once

#include "storage/WorkerStore.h"

namespace tablewright {

/// Everything that it takes to reach the objects under one prefix of a bucket.
struct Route {
    std::string location; ///< Without secrets.
    std::string prefix;
    wire::Target target;
    /// Throws an Error that says what went wrong with a file, and with which credential, without secrets.
    std::function<void(const Origin& file, const wire::Failure&)> raise;
};

/// Whether the server's answer means that the bucket is there and the object is not.
bool isMissingObject(const wire::Failure& failure);

/// A prefix in an object store.
class RemoteStore : public WorkerStore {
public:
    RemoteStore(Route route, Worker::Identity identity) : RemoteStore(std::move(route), Worker(identity)) {}
    RemoteStore(Route route, const Worker& worker) : WorkerStore(worker), m_route(std::move(route)) {}

    std::string location() const override { return m_route.location; }
    bool isRemote() const override { return true; }
    bool listsInOrder() const override;
    void list(const Listing& listing, const NameVisitor& visit, Progress& progress) override;
    std::optional<Bytes> read(const std::string& path, std::uint64_t limit, Progress& progress) override;
    void readEach(const std::vector<std::string>& paths, std::uint64_t limit, const FileVisitor& visit,
                  Progress& progress) override;
    std::vector<Subfolder> subfolders(Progress& progress) override;
    std::shared_ptr<Store> within(const std::string& folder) const override;
    std::shared_ptr<void> expect(const Expected& expected, Progress& progress) override;
    void readParquet(const ParquetQuery& query, const BatchVisitor& visit, Progress& progress) override;

private:
    Errand listErrand(const Listing& listing) const;
    Errand rangeErrand(const std::string& path, std::uint64_t offset = 0) const;
    /// The visitor gets a page and the prefix of its names, and returns whether to go on.
    void forEachPage(const Listing& listing, const std::function<bool(const wire::Reply&, std::string_view)>& visit,
                     Progress& progress);
    /// The whole of a file, from the reply that holds its first range.
    std::optional<Bytes> complete(const std::string& path, wire::Reply first, std::uint64_t limit, Progress& progress);
    void check(const wire::Failure& failure, std::string_view path) const;

    Route m_route;
};

} // namespace tablewright
