// SPDX-License-Identifier: MIT
#include "wire/Frames.h"

#include "wire/Messages.h"

#include <poll.h>
#include <sys/socket.h>

#include <cerrno>

namespace tablewright::wire {
namespace {

constexpr int idleMillis = 20;

void sendAll(int socket, std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t sent = ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            throw Broken("it has ended");
        }
        bytes.remove_prefix(sent < 0 ? 0 : sent);
    }
}

void receiveAll(int socket, char* into, std::size_t size, const std::function<void()>& idle)
{
    for (std::size_t done = 0; done < size;) {
        pollfd waiting{socket, POLLIN, 0};
        while (idle && ::poll(&waiting, 1, idleMillis) <= 0) {
            idle();
        }
        const ssize_t got = ::recv(socket, into + done, size - done, 0);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            throw Broken("it has ended");
        }
        done += got < 0 ? 0 : got;
    }
}

void checkFrameSize(std::size_t size)
{
    if (size > maxFrameBytes) {
        throw Broken("a message is larger than the limit of 256 MiB");
    }
}

} // namespace

void sendFrame(int socket, std::string_view frame)
{
    checkFrameSize(frame.size());
    const auto size = static_cast<std::uint32_t>(frame.size());
    sendAll(socket, {reinterpret_cast<const char*>(&size), sizeof size});
    sendAll(socket, frame);
}

void receiveFrame(int socket, std::string& frame, const std::function<void()>& idle)
{
    std::uint32_t size = 0;
    receiveAll(socket, reinterpret_cast<char*>(&size), sizeof size, idle);
    checkFrameSize(size);
    frame.resize(size);
    receiveAll(socket, frame.data(), size, idle);
}

} // namespace tablewright::wire
