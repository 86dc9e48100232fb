// SPDX-License-Identifier: MIT
#pragma once

#include "storage/Descriptor.h"

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace tablewright::test {

struct MockRequest {
    std::string method;
    std::string target; ///< As it was sent; a whole URL where the server stands for a proxy.
    std::string path;   ///< Decoded, without its leading slash.
    std::map<std::string, std::string> query;
    std::map<std::string, std::string> headers; ///< By their names in lower case.
    std::string body;

    /// Both are empty where there is none.
    std::string header(const std::string& name) const;
    std::string parameter(const std::string& name) const;
};

struct MockReply {
    enum class Delivery { Whole, CutMidway, Never };

    int status = 200;
    std::string body;
    std::map<std::string, std::string> headers;
    Delivery delivery = Delivery::Whole;
};

/// A free port on loopback. Nothing else can take it, and until it listens it refuses every connection.
class LoopbackPort {
public:
    LoopbackPort();

    int number() const { return m_number; }
    /// "127.0.0.1:40001".
    std::string host() const;
    std::string url() const { return "http://" + host(); }

protected:
    int socket() const { return m_socket.number(); }

private:
    Descriptor m_socket;
    int m_number = 0;
};

/// An HTTP server on threads of its own, so that a test may block while it answers.
class MockServer : public LoopbackPort {
public:
    /// Called for one request at a time.
    using Handler = std::function<MockReply(const MockRequest&)>;

    explicit MockServer(Handler handler);
    ~MockServer();

    void setHandler(Handler handler);
    std::vector<MockRequest> requests() const;
    /// How many there are once no more arrive. A reader asks ahead of need, and does not wait for what it can do
    /// without.
    std::size_t settledCount() const;

private:
    void accept();
    void serve(int connection);

    mutable std::mutex m_mutex;
    Handler m_handler;
    std::vector<MockRequest> m_requests;
    std::vector<std::pair<Descriptor, std::thread>> m_connections;
    std::thread m_listener;
};

} // namespace tablewright::test
