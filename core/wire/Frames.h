// SPDX-License-Identifier: MIT
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

// A frame is a 32-bit length and that many bytes, on a stream socket.
namespace tablewright::wire {

constexpr std::uint32_t maxFrameBytes = 256U << 20U;

/// Throws Broken; a closed socket raises no signal.
void sendFrame(int socket, std::string_view frame);
/// Replaces `frame` with the next one, or throws Broken. While nothing arrives, `idle` is called every few
/// milliseconds, and may throw.
void receiveFrame(int socket, std::string& frame, const std::function<void()>& idle = {});

} // namespace tablewright::wire
