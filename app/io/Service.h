// SPDX-License-Identifier: MIT
#pragma once

#include "Backend.h"

#include <map>
#include <mutex>

namespace tablewright::io {

/// Serves requests, and keeps a client for each target. Any thread may call it.
class Service {
public:
    /// Sends at least one reply, the last of which says so. A failure is a reply like any other.
    void serve(const wire::Request& request, const ReplySink& send);

private:
    struct Client {
        std::mutex mutex;
        std::shared_ptr<Backend> backend;
    };

    wire::Reply answer(const wire::Request& request, const ReplySink& send);
    std::shared_ptr<Backend> backendFor(const wire::Target& target);
    wire::Reply readRange(const wire::Target& target, const std::string& key, std::uint64_t offset,
                          std::uint64_t length);

    std::mutex m_mutex;
    std::map<std::string, std::shared_ptr<Client>> m_clients;
};

} // namespace tablewright::io
