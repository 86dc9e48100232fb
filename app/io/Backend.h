// SPDX-License-Identifier: MIT
#pragma once

#include "wire/Messages.h"

#include <functional>
#include <memory>

namespace tablewright::io {

/// Thrown wherever a request cannot be served; it becomes the reply.
class Failed : public std::runtime_error {
public:
    explicit Failed(wire::Failure failure) : std::runtime_error(failure.message), m_failure(std::move(failure)) {}

    const wire::Failure& failure() const { return m_failure; }

private:
    wire::Failure m_failure;
};

/// One bucket, reached with one credential. Each call is one request that is never repeated and follows no redirect.
/// Any thread may call it.
class Backend {
public:
    virtual ~Backend() = default;

    /// Gives `objects` and `pageToken`.
    virtual wire::Reply list(const wire::Request& request) = 0;
    /// Gives `bytes` and `size`.
    virtual wire::Reply read(const std::string& key, std::uint64_t offset, std::uint64_t length) = 0;
};

// Each is defined only in a build that has its library.
std::unique_ptr<Backend> connectS3(const wire::Target& target);
std::unique_ptr<Backend> connectAzure(const wire::Target& target);
std::unique_ptr<Backend> connectGcs(const wire::Target& target);

using RangeReader = std::function<wire::Reply(std::uint64_t offset, std::uint64_t length)>;
using ReplySink = std::function<void(wire::Reply& reply)>;

/// Passes on the wanted columns in batches of rows. Without a `remote`, the file is on local disk.
void readParquet(const wire::Request& request, const RangeReader& remote, const ReplySink& send);

} // namespace tablewright::io
