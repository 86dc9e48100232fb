// SPDX-License-Identifier: MIT
#include "cli/Waiting.h"

#include "common/Text.h"

#include <fmt/core.h>

#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <cstdio>

namespace tablewright::cli {
namespace {

std::atomic<Progress*> interruptible = nullptr;

void cancelOnInterrupt(int /*signal*/)
{
    std::signal(SIGINT, SIG_DFL);
    if (Progress* progress = interruptible) {
        progress->cancel();
    }
}

void paintProgress(const std::stop_token& stop, const std::string& activity, const Progress& progress)
{
    using namespace std::chrono_literals;
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any timer;
    bool painted = false;
    while (!timer.wait_for(lock, stop, painted ? 100ms : 400ms, [&] { return stop.stop_requested(); })) {
        const std::uint64_t total = progress.total();
        const std::string count =
            total == 0 ? "..." : ": " + groupDigits(progress.done()) + " of " + groupDigits(total);
        std::fputs(fmt::format("\r{}{}\x1b[K", activity, count).c_str(), stderr);
        painted = true;
    }
    std::fputs(painted ? "\r\x1b[K" : "", stderr);
}

} // namespace

Waiting::Waiting(std::string activity, Interrupt interrupt) : m_interrupt(interrupt)
{
    if (interrupt == Interrupt::Cancels) {
        interruptible = &m_progress;
        std::signal(SIGINT, cancelOnInterrupt);
    }
    if (::isatty(STDERR_FILENO) != 0) {
        m_painter = std::jthread(paintProgress, std::move(activity), std::cref(m_progress));
    }
}

Waiting::~Waiting()
{
    if (m_interrupt == Interrupt::Cancels) {
        std::signal(SIGINT, SIG_DFL);
        interruptible = nullptr;
    }
}

} // namespace tablewright::cli
