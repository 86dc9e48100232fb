// SPDX-License-Identifier: MIT
#include "Service.h"

#include "Network.h"

#include <chrono>
#include <thread>

namespace tablewright::io {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::uint32_t rangeNotSatisfiable = 416;

[[noreturn]] void throwNotBuilt(const std::string& what, const std::string& library)
{
    throw Failed({.fault = wire::Fault::NotBuilt,
                  .message = "tablewright-io was built without " + what + ". Install " + library +
                             ", or micromamba, mamba or conda, and run scripts/run again"});
}

std::unique_ptr<Backend> connectBackend(const wire::Target& target)
{
    if (target.service == wire::Service::S3) {
        if constexpr (TW_WITH_S3) {
            return connectS3(target);
        }
        throwNotBuilt("S3", "the AWS SDK for C++");
    }
    if (target.service == wire::Service::Azure) {
        if constexpr (TW_WITH_AZURE) {
            return connectAzure(target);
        }
        throwNotBuilt("Azure", "the Azure SDK for C++");
    }
    if constexpr (TW_WITH_GCS) {
        return connectGcs(target);
    }
    throwNotBuilt("GCS", "Google's Cloud Storage library for C++");
}

wire::Reply callHttp(const wire::Request& request)
{
    if constexpr (TW_WITH_HTTP) {
        const std::string& root = request.target.endpoint;
        HttpRequest call{root + (root.ends_with('/') ? "" : "/") + request.path, request.target.headers, request.body};
        call.headers.emplace_back("Content-Type", "application/json");
        HttpResponse response = sendHttp(call, request.target);
        if (response.status / 100 != 2) {
            throw Failed(
                {.fault = wire::Fault::Answer, .status = response.status, .message = std::move(response.body)});
        }
        return {.bytes = std::move(response.body)};
    }
    throwNotBuilt("HTTP", "libcurl");
}

bool mayPass(const wire::Failure& failure)
{
    constexpr std::uint32_t tooManyRequests = 429;
    constexpr std::uint32_t notImplemented = 501;
    return failure.fault == wire::Fault::Connection || failure.status == tooManyRequests ||
           (failure.status / 100 == 5 && failure.status != notImplemented);
}

/// The one place where requests are repeated: a few times, and never once the time-out has passed.
wire::Reply withRetries(const wire::Target& target, const std::function<wire::Reply()>& attempt)
{
    const Clock::time_point deadline = Clock::now() + std::chrono::milliseconds(target.timeoutMillis);
    std::chrono::milliseconds pause(100);
    for (std::uint32_t made = 1;; ++made, pause *= 2) {
        try {
            return attempt();
        } catch (const Failed& failed) {
            if (!mayPass(failed.failure()) || made >= target.attempts || Clock::now() + pause > deadline) {
                throw;
            }
        } catch (const std::exception& error) {
            throw Failed({.fault = wire::Fault::Answer, .message = error.what()});
        }
        std::this_thread::sleep_for(pause);
    }
}

} // namespace

void Service::serve(const wire::Request& request, const ReplySink& send)
{
    const Clock::time_point start = Clock::now();
    const ReplySink sendOwn = [&](wire::Reply& reply) {
        reply.id = request.id;
        reply.millis = std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start).count();
        send(reply);
    };
    wire::Reply last;
    try {
        last = answer(request, sendOwn);
    } catch (const Failed& failed) {
        last.failure = failed.failure();
    }
    sendOwn(last);
}

wire::Reply Service::answer(const wire::Request& request, const ReplySink& send)
{
    const wire::Target& target = request.target;
    switch (request.verb) {
    case wire::Verb::List:
        return withRetries(target, [&] { return backendFor(target).list(request); });
    case wire::Verb::Read:
        return readRange(target, request.path, request.offset, request.length);
    case wire::Verb::Call:
        return withRetries(target, [&] { return callHttp(request); });
    case wire::Verb::Parquet:
        break;
    }
    if constexpr (TW_WITH_PARQUET) {
        // Arrow's threads may still be fetching when a failure has ended the request.
        const RangeReader remote = [this, target, key = request.path](std::uint64_t offset, std::uint64_t length) {
            return readRange(target, key, offset, length);
        };
        readParquet(request, target.service == wire::Service::Disk ? RangeReader() : remote, send);
        return {};
    }
    throwNotBuilt("Parquet", "Arrow's Parquet library");
}

Backend& Service::backendFor(const wire::Target& target)
{
    std::unique_lock all(m_mutex);
    Client& client = m_clients[wire::encode(target)];
    all.unlock();
    const std::lock_guard one(client.mutex);
    if (!client.backend) {
        client.backend = connectBackend(target);
    }
    return *client.backend;
}

wire::Reply Service::readRange(const wire::Target& target, const std::string& key, std::uint64_t offset,
                               std::uint64_t length)
{
    try {
        return withRetries(target, [&] {
            wire::Reply reply = backendFor(target).read(key, offset, length);
            if (reply.bytes.size() < std::min(length, reply.size - std::min(offset, reply.size))) {
                throw Failed({.fault = wire::Fault::Connection, .message = "the reply was cut short"});
            }
            return reply;
        });
    } catch (const Failed& failed) {
        if (failed.failure().status == rangeNotSatisfiable && offset == 0) {
            return {}; // An empty object has no range to give.
        }
        throw;
    }
}

} // namespace tablewright::io
