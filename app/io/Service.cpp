// SPDX-License-Identifier: MIT
#include "Service.h"

#include "Home.h"

#include <dlfcn.h>
#include <unistd.h>

#include <chrono>
#include <thread>

namespace tablewright::io {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::uint32_t rangeNotSatisfiable = 416;
/// A namespace may vend each of thousands of tables a credential of its own.
constexpr std::size_t mostClients = 4 * wire::parallelRequests;

struct Module {
    const char* name;
    const char* gives;
    const char* remedy;
};

constexpr const char* installConda = "Install micromamba, mamba or conda, and run scripts/run again";
constexpr Module parquetModule{"parquet", "Parquet", "Install pip, and run scripts/run again"};
constexpr Module httpModule{"http", "HTTP", "Install libcurl's headers, and run scripts/run again"};
constexpr Module s3Module{"s3", "S3", installConda};
constexpr Module azureModule{"azure", "Azure", installConda};
constexpr Module gcsModule{"gcs", "GCS", installConda};

/// Loads a module, which then stays, and finds its function.
template <typename Function>
Function* load(const Module& module, const char* function)
{
    const std::string path = besideTheWorker("tablewright-io-" + std::string(module.name) + ".so");
    void* library = ::dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
    void* found = library != nullptr ? ::dlsym(library, function) : nullptr;
    if (found == nullptr) {
        const std::string cause = ::dlerror();
        throw Failed({.fault = wire::Fault::NotBuilt,
                      .message = ::access(path.c_str(), F_OK) == 0
                                     ? "tablewright-io cannot load a library: " + cause
                                     : "tablewright-io was built without " +
                                           (module.gives + (". " + std::string(module.remedy)))});
    }
    return reinterpret_cast<Function*>(found);
}

std::shared_ptr<Backend> connectTo(const wire::Target& target)
{
    const Module& module = target.service == wire::Service::S3      ? s3Module
                           : target.service == wire::Service::Azure ? azureModule
                                                                    : gcsModule;
    return std::shared_ptr<Backend>(load<decltype(connectBackend)>(module, "connectBackend")(target));
}

wire::Reply sendCall(const wire::Request& request)
{
    static const auto call = load<decltype(callHttp)>(httpModule, "callHttp");
    wire::Reply reply;
    call(request, reply);
    return reply;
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
        return withRetries(target, [&] { return backendFor(target)->list(request); });
    case wire::Verb::Read:
        return readRange(target, request.path, request.offset, request.length);
    case wire::Verb::Call:
        return withRetries(target, [&] { return sendCall(request); });
    case wire::Verb::Parquet:
        break;
    }
    // Arrow's threads may still be fetching when a failure has ended the request.
    const RangeReader remote = [this, target, key = request.path](std::uint64_t offset, std::uint64_t length) {
        return readRange(target, key, offset, length);
    };
    static const auto read = load<decltype(readParquet)>(parquetModule, "readParquet");
    read(request, target.service == wire::Service::Disk ? RangeReader() : remote, send);
    return {};
}

std::shared_ptr<Backend> Service::backendFor(const wire::Target& target)
{
    std::unique_lock all(m_mutex);
    if (m_clients.size() > mostClients) {
        m_clients.clear();
    }
    std::shared_ptr<Client>& known = m_clients[wire::encode(target)];
    const std::shared_ptr<Client> client = known = known ? known : std::make_shared<Client>();
    all.unlock();
    const std::lock_guard one(client->mutex);
    if (!client->backend) {
        client->backend = connectTo(target);
    }
    return client->backend;
}

wire::Reply Service::readRange(const wire::Target& target, const std::string& key, std::uint64_t offset,
                               std::uint64_t length)
{
    try {
        return withRetries(target, [&] {
            wire::Reply reply = backendFor(target)->read(key, offset, length);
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
