// SPDX-License-Identifier: MIT
#include "mock/MockServer.h"

#include "common/Encoding.h"
#include "common/Error.h"
#include "common/Text.h"
#include "common/Uri.h"

#include <fmt/core.h>

#include <netinet/in.h>
#include <sys/socket.h>

#include <array>

namespace tablewright::test {
namespace {

std::string valueOrEmpty(const std::map<std::string, std::string>& map, const std::string& key)
{
    const auto found = map.find(key);
    return found == map.end() ? "" : found->second;
}

bool receiveMore(int connection, std::string& text)
{
    std::array<char, 4096> buffer{};
    const ssize_t got = ::recv(connection, buffer.data(), buffer.size(), 0);
    text.append(buffer.data(), std::max<ssize_t>(got, 0));
    return got > 0;
}

MockRequest parseHead(std::string_view head)
{
    const std::vector<std::string_view> lines = split(head, '\n');
    const std::vector<std::string_view> words = split(lines.front(), ' ');
    MockRequest request{std::string(words.at(0)), std::string(words.at(1))};
    const std::string target = request.target.starts_with('/') ? request.target : Uri::parse(request.target).path;
    const std::size_t mark = std::min(target.find('?'), target.size());
    request.path = percentDecode(joinPath("", target.substr(0, mark))).erase(0, 1);
    for (const std::string_view pair : split(std::string_view(target).substr(std::min(mark + 1, target.size())), '&')) {
        request.query[percentDecode(pair.substr(0, pair.find('=')))] = percentDecode(pair.substr(pair.find('=') + 1));
    }
    for (std::size_t index = 1; index < lines.size(); ++index) {
        const std::size_t colon = lines[index].find(':');
        request.headers[toLower(lines[index].substr(0, colon))] = trimmed(lines[index].substr(colon + 1));
    }
    return request;
}

std::optional<MockRequest> receiveRequest(int connection)
{
    constexpr std::string_view blankLine = "\r\n\r\n";
    std::string text;
    while (!contains(text, blankLine)) {
        if (!receiveMore(connection, text) || std::isupper(static_cast<unsigned char>(text.front())) == 0) {
            return std::nullopt;
        }
    }
    const std::size_t end = text.find(blankLine);
    MockRequest request = parseHead(std::string_view(text).substr(0, end));
    request.body = text.substr(end + blankLine.size());
    const std::size_t length = parseInteger<std::size_t>(request.header("content-length")).value_or(0);
    while (request.body.size() < length && receiveMore(connection, request.body)) {
    }
    return request;
}

void sendReply(int connection, const MockReply& reply)
{
    std::string text =
        fmt::format("HTTP/1.1 {} Mock\r\nConnection: close\r\nContent-Length: {}\r\n", reply.status, reply.body.size());
    for (const auto& [name, value] : reply.headers) {
        text += fmt::format("{}: {}\r\n", name, value);
    }
    text += "\r\n" + reply.body.substr(0, reply.body.size() / (reply.delivery == MockReply::Delivery::Whole ? 1 : 2));
    ::send(connection, text.data(), text.size(), MSG_NOSIGNAL);
}

} // namespace

std::string MockRequest::header(const std::string& name) const
{
    return valueOrEmpty(headers, name);
}

std::string MockRequest::parameter(const std::string& name) const
{
    return valueOrEmpty(query, name);
}

LoopbackPort::LoopbackPort() : m_socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0))
{
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (::bind(socket(), generic, size) != 0 || ::getsockname(socket(), generic, &size) != 0) {
        throw Error("no port on loopback is free");
    }
    m_number = ntohs(address.sin_port);
}

std::string LoopbackPort::host() const
{
    return fmt::format("127.0.0.1:{}", m_number);
}

MockServer::MockServer(Handler handler) : m_handler(std::move(handler))
{
    ::listen(socket(), SOMAXCONN);
    m_listener = std::thread(&MockServer::accept, this);
}

MockServer::~MockServer()
{
    ::shutdown(socket(), SHUT_RDWR);
    m_listener.join();
    for (auto& [connection, thread] : m_connections) {
        ::shutdown(connection.number(), SHUT_RDWR);
        thread.join();
    }
}

void MockServer::setHandler(Handler handler)
{
    const std::lock_guard lock(m_mutex);
    m_handler = std::move(handler);
}

std::vector<MockRequest> MockServer::requests() const
{
    const std::lock_guard lock(m_mutex);
    return m_requests;
}

std::size_t MockServer::settledCount() const
{
    for (std::size_t count = requests().size();; count = requests().size()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(300));
        if (requests().size() == count) {
            return count;
        }
    }
}

void MockServer::accept()
{
    for (int connection = 0; (connection = ::accept4(socket(), nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
        m_connections.emplace_back(Descriptor(connection), std::thread(&MockServer::serve, this, connection));
    }
}

void MockServer::serve(int connection)
{
    if (const std::optional<MockRequest> request = receiveRequest(connection)) {
        std::unique_lock lock(m_mutex);
        m_requests.push_back(*request);
        const MockReply reply = m_handler(*request);
        lock.unlock();
        if (reply.delivery == MockReply::Delivery::Never) {
            return;
        }
        sendReply(connection, reply);
    }
    ::shutdown(connection, SHUT_RDWR);
}

} // namespace tablewright::test
