// SPDX-License-Identifier: MIT
#pragma once

#include "storage/Descriptor.h"
#include "storage/Store.h"

#include <mutex>

namespace tablewright {

/// The path of tablewright-io: $TABLEWRIGHT_IO, or beside this program, or in its libexec. Empty if there is none.
std::string findWorker();

/// One tablewright-io process, started when it is first needed and killed to cancel; the next call starts another.
/// Any thread may call it, and calls take turns.
class Worker {
public:
    /// Whether the process may see this host's own cloud identity: its variables, files and instance metadata.
    enum class Identity { Hidden, Shared };

    explicit Worker(Identity identity = Identity::Hidden) : m_identity(identity) {}
    ~Worker();

    /// Starts the process, if there is one to start, without waiting for it.
    void warmUp();

    /// Has the requests served side by side, and passes on each reply as it comes; its id is the request's index.
    /// Throws NotInstalled, Cancelled, or an Error about `subject` if the process dies or falls silent.
    void exchange(std::vector<wire::Request> requests, const std::function<void(wire::Reply& reply)>& receive,
                  const Origin& subject, Progress& progress);
    /// The same for a request that has one reply.
    wire::Reply ask(wire::Request request, const Origin& subject, Progress& progress);
    /// Throws Damaged or NotInstalled as Store::readParquet() does, and returns any other failure.
    wire::Failure readParquet(const wire::Target& target, std::string path, const ParquetQuery& query,
                              const Store::BatchVisitor& visit, const Origin& subject, Progress& progress);

private:
    void start(const std::string& program);
    void converse(std::vector<wire::Request>& requests, const std::function<void(wire::Reply&)>& receive,
                  Progress& progress);
    /// Returns the process's wait status.
    int stop();

    std::mutex m_mutex;
    Identity m_identity;
    pid_t m_process = 0;
    Descriptor m_socket;
    bool m_greeted = false;
};

} // namespace tablewright
