// SPDX-License-Identifier: MIT
#pragma once

#include "wire/Messages.h"

#include <functional>
#include <memory>

namespace tablewright::io {

/// Thrown wherever a request cannot be served; it becomes the reply.
class [[gnu::visibility("default")]] Failed : public std::runtime_error
{
public:
    explicit Failed(wire::Failure failure) : std::runtime_error(failure.message), m_failure(std::move(failure)) {}

    const wire::Failure& failure() const
    {
        return m_failure;
    }

private:
    wire::Failure m_failure;
};

/// One bucket, reached with one credential. Each call is one request that is never repeated and follows no redirect.
/// Any thread may call it.
class [[gnu::visibility("default")]] Backend
{
public:
    virtual ~Backend() = default;

    /// Gives `objects`, `folders` and `pageToken`.
    virtual wire::Reply list(const wire::Request& request) = 0;
    /// Gives `bytes` and `size`.
    virtual wire::Reply read(const std::string& key, std::uint64_t offset, std::uint64_t length) = 0;
};

using RangeReader = std::function<wire::Reply(std::uint64_t offset, std::uint64_t length)>;
using ReplySink = std::function<void(wire::Reply& reply)>;

// Each library is in a module of its own, which is loaded when a request needs it and defines one of these.
#pragma GCC visibility push(default)
extern "C" {
/// In the modules s3, azure and gcs. The caller owns the result.
Backend* connectBackend(const wire::Target& target);
/// In the module http. Gives `bytes`.
void callHttp(const wire::Request& request, wire::Reply& reply);
/// In the module parquet. Passes on the wanted columns in batches of rows. Without a `remote`, the file is on local
/// disk.
void readParquet(const wire::Request& request, const RangeReader& remote, const ReplySink& send);
}
#pragma GCC visibility pop

} // namespace tablewright::io
