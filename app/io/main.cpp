// SPDX-License-Identifier: MIT
#include "Service.h"
#include "wire/Frames.h"

#include <sys/resource.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <deque>
#include <thread>

namespace tablewright::io {
namespace {

/// Serves each request on a thread that is idle, or on a new one; beyond a few dozen, requests wait their turn.
class Server {
public:
    /// Ends by throwing wire::Broken, when the program has gone.
    [[noreturn]] void run()
    {
        wire::sendFrame(STDIN_FILENO, wire::greeting);
        for (std::string frame;;) {
            wire::receiveFrame(STDIN_FILENO, frame);
            const std::lock_guard lock(m_queueMutex);
            m_queue.push_back(wire::decodeRequest(frame));
            if (m_queue.size() > m_idle && m_threads < wire::parallelRequests) {
                ++m_threads;
                std::thread(&Server::work, this).detach();
            }
            m_arrived.notify_one();
        }
    }

private:
    wire::Request next()
    {
        std::unique_lock lock(m_queueMutex);
        ++m_idle;
        m_arrived.wait(lock, [this] { return !m_queue.empty(); });
        --m_idle;
        wire::Request request = std::move(m_queue.front());
        m_queue.pop_front();
        return request;
    }

    [[noreturn]] void work()
    {
        const ReplySink send = [this](const wire::Reply& reply) {
            const std::string frame = wire::encode(reply);
            const std::lock_guard lock(m_sendMutex);
            wire::sendFrame(STDIN_FILENO, frame);
        };
        try {
            for (;;) {
                m_service.serve(next(), send);
            }
        } catch (const std::exception&) {
            std::_Exit(EXIT_FAILURE);
        }
    }

    Service m_service;
    std::mutex m_queueMutex;
    std::mutex m_sendMutex;
    std::condition_variable m_arrived;
    std::deque<wire::Request> m_queue;
    std::size_t m_idle = 0;
    std::size_t m_threads = 0;
};

} // namespace
} // namespace tablewright::io

int main(int argc, char** /*argv*/)
{
    if (argc > 1 || ::isatty(STDIN_FILENO) != 0) {
        std::puts("tablewright starts this worker to read Parquet and to reach object stores. It is not run by hand.");
        return 2;
    }
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGINT, SIG_IGN); // Ctrl+C is for the program, which may want to finish what it has.
    const rlimit noCore{};        // A core file would hold the credentials.
    ::setrlimit(RLIMIT_CORE, &noCore);

    tablewright::io::Server server;
    try {
        server.run();
    } catch (const tablewright::wire::Broken&) {
        std::_Exit(EXIT_SUCCESS); // Threads may be deep inside an SDK, so nothing is torn down.
    }
}
