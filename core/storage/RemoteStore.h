// SPDX-License-Identifier: MIT
#pragma once

#include "storage/Store.h"
#include "storage/Worker.h"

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

/// A prefix in an object store, read through a worker of its own.
class RemoteStore : public Store {
public:
    RemoteStore(Route route, Worker::Identity identity) : m_route(std::move(route)), m_worker(identity) {}

    std::string location() const override { return m_route.location; }
    bool isRemote() const override { return true; }
    bool listsInOrder() const override;
    void list(const Listing& listing, const NameVisitor& visit, Progress& progress) override;
    std::optional<Bytes> read(const std::string& path, std::uint64_t limit, Progress& progress) override;
    void readEach(const std::vector<std::string>& paths, std::uint64_t limit, const FileVisitor& visit,
                  Progress& progress) override;
    void readParquet(const ParquetQuery& query, const BatchVisitor& visit, Progress& progress) override;

private:
    wire::Request rangeRequest(std::string_view path, std::uint64_t offset) const;
    /// The whole of a file, from the reply that holds its first range.
    std::optional<Bytes> complete(const std::string& path, wire::Reply first, std::uint64_t limit, Progress& progress);
    void check(const wire::Failure& failure, std::string_view path) const;

    Route m_route;
    Worker m_worker;
};

} // namespace tablewright
