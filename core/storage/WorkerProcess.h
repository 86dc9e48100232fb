// SPDX-License-Identifier: MIT
#pragma once

#include "storage/Descriptor.h"
#include "storage/Worker.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <unordered_map>

namespace tablewright {

/// The process behind all Workers of one identity. It has no thread of its own: one of the threads that wait reads
/// the socket, and hands the others their replies. Private to this folder.
class WorkerProcess {
public:
    explicit WorkerProcess(Worker::Identity identity) : m_identity(identity) {}
    ~WorkerProcess();

    /// Starts the process if need be. A failure is thrown by receive().
    void send(Worker::Call& call, wire::Request& request);
    wire::Reply receive(Worker::Call& call);
    void forget(const Worker::Call& call);

private:
    using Clock = std::chrono::steady_clock;
    using Lock = std::unique_lock<std::mutex>;

    struct Addressee {
        Worker::Call* call;
        std::uint32_t number;
    };

    void start(const Origin& subject);
    /// Waits a few milliseconds for one frame, without the lock.
    void readFrame(Lock& lock, Clock::duration patience);
    void deliver(wire::Reply reply);
    /// Stops the process, and gives every call that waits for it the cause.
    void fail(std::string_view cause);
    /// Returns the process's wait status.
    int stop();

    std::mutex m_mutex;
    std::condition_variable m_delivered;
    Worker::Identity m_identity;
    pid_t m_process = 0;
    std::shared_ptr<const Descriptor> m_socket; ///< The reading thread may still hold that of a stopped process.
    bool m_greeted = false;
    bool m_reading = false;
    Clock::time_point m_lastHeard;
    std::uint32_t m_nextId = 0;
    std::unordered_map<std::uint32_t, Addressee> m_open;
};

} // namespace tablewright
