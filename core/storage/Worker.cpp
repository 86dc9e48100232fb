// SPDX-License-Identifier: MIT
#include "storage/Worker.h"

#include "common/Files.h"
#include "common/Log.h"
#include "common/Uri.h"
#include "wire/Frames.h"

#include <fmt/core.h>

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>

namespace tablewright {
namespace {

/// A worker reports its own time-outs. This much more silence means that it hangs.
constexpr std::chrono::seconds workerGrace{60};

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> prefixes)
{
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return text.starts_with(prefix); });
}

/// Never passes on a proxy or an endpoint, since requests go only where the options send them.
std::vector<std::string> workerEnvironment(Worker::Identity identity)
{
    std::vector<std::string> variables{"AWS_IGNORE_CONFIGURED_ENDPOINT_URLS=true"};
    if (identity == Worker::Identity::Hidden) {
        variables.insert(variables.end(), {"HOME=/nonexistent", "AWS_EC2_METADATA_DISABLED=true",
                                           "AWS_CONFIG_FILE=/dev/null", "AWS_SHARED_CREDENTIALS_FILE=/dev/null"});
    }
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const bool namesIdentity =
            startsWithAny(*entry, {"HOME=", "PATH=", "AWS_", "AZURE_", "IDENTITY_", "IMDS_", "MSI_",
                                   "GOOGLE_APPLICATION_CREDENTIALS=", "GCE_METADATA_"}) &&
            !startsWithAny(*entry, {"AWS_ENDPOINT_URL", "AWS_IGNORE_CONFIGURED_"});
        if (startsWithAny(*entry, {"SSL_CERT_FILE="}) || (namesIdentity && identity == Worker::Identity::Shared)) {
            variables.emplace_back(*entry);
        }
    }
    return variables;
}

std::string describeEnd(int status)
{
    if (WIFSIGNALED(status) && WTERMSIG(status) != SIGKILL) {
        return fmt::format(" with signal {}", WTERMSIG(status));
    }
    return WIFEXITED(status) ? fmt::format(" with status {}", WEXITSTATUS(status)) : "";
}

} // namespace

std::string findWorker()
{
    const auto runnable = [](const std::string& path) { return ::access(path.c_str(), X_OK) == 0; };
    if (const char* chosen = std::getenv("TABLEWRIGHT_IO"); chosen != nullptr && *chosen != '\0') {
        return runnable(chosen) ? chosen : "";
    }
    const std::string folder = programFolder();
    for (const char* place : {"tablewright-io", TW_LIBEXEC_FROM_BIN "/tablewright-io"}) {
        if (std::string path = joinPath(folder, place); !folder.empty() && runnable(path)) {
            return path;
        }
    }
    return {};
}

Worker::~Worker()
{
    stop();
}

void Worker::warmUp()
{
    const std::unique_lock lock(m_mutex, std::try_to_lock);
    if (lock && m_process == 0) {
        if (const std::string program = findWorker(); !program.empty()) {
            start(program);
        }
    }
}

void Worker::exchange(std::vector<wire::Request> requests, const std::function<void(wire::Reply&)>& receive,
                      const Origin& subject, Progress& progress)
{
    if (requests.empty()) {
        return;
    }
    const std::lock_guard lock(m_mutex);
    progress.throwIfCancelled();
    if (m_process == 0) {
        const std::string program = findWorker();
        if (program.empty()) {
            throw NotInstalled(subject, "reading this needs the worker tablewright-io, which is not installed. Install "
                                        "micromamba, mamba or conda and run scripts/run again, or set TABLEWRIGHT_IO "
                                        "to the worker's path");
        }
        start(program);
    }
    try {
        converse(requests, receive, progress);
    } catch (const wire::Broken& broken) {
        const std::string end = describeEnd(stop());
        throw Error(subject, fmt::format("the worker tablewright-io failed: {}{}", broken.what(), end));
    } catch (...) {
        // Replies are still on their way, and would be taken for those of the next call.
        stop();
        throw;
    }
}

wire::Reply Worker::ask(wire::Request request, const Origin& subject, Progress& progress)
{
    wire::Reply only;
    exchange(
        {std::move(request)}, [&](wire::Reply& reply) { only = std::move(reply); }, subject, progress);
    return only;
}

wire::Failure Worker::readParquet(const wire::Target& target, std::string path, const ParquetQuery& query,
                                  const Store::BatchVisitor& visit, const Origin& subject, Progress& progress)
{
    wire::Failure failure;
    const auto receive = [&](const wire::Reply& reply) {
        failure = reply.failure;
        if (!reply.leaves.empty()) {
            progress.report(reply.offset, reply.size);
            visit(reply.leaves);
        }
    };
    exchange({{.verb = wire::Verb::Parquet,
               .target = target,
               .path = std::move(path),
               .length = query.file.size,
               .columns = query.columns,
               .firstBatchOnly = query.firstBatchOnly}},
             receive, subject, progress);
    if (failure.fault == wire::Fault::Damaged) {
        throw Damaged(subject, "cannot be read as Parquet: " + failure.message);
    }
    if (failure.fault == wire::Fault::NotBuilt) {
        throw NotInstalled(subject, failure.message);
    }
    return failure;
}

void Worker::start(const std::string& program)
{
    logStep("starting " + program);
    std::array<int, 2> ends{-1, -1};
    int error = ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? 0 : errno;
    Descriptor ours(ends[0]);
    const Descriptor theirs(ends[1]);

    std::vector<std::string> variables = workerEnvironment(m_identity);
    std::vector<char*> environment;
    environment.reserve(variables.size() + 1);
    for (std::string& variable : variables) {
        environment.push_back(variable.data());
    }
    environment.push_back(nullptr);
    std::string name = program;
    const std::array<char*, 2> arguments{name.data(), nullptr};

    // Frames travel both ways on its standard input. What the libraries print may hold secrets, and is dropped.
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, theirs.number(), STDIN_FILENO);
    ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    ::posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t process = 0;
    if (error == 0) {
        error = ::posix_spawn(&process, program.c_str(), &actions, nullptr, arguments.data(), environment.data());
    }
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw Error({program}, "cannot be started: " + std::generic_category().message(error));
    }
    m_process = process;
    m_socket = std::move(ours);
    m_greeted = false;
}

void Worker::converse(std::vector<wire::Request>& requests, const std::function<void(wire::Reply&)>& receive,
                      Progress& progress)
{
    using Clock = std::chrono::steady_clock;
    const auto patience = 2 * std::chrono::milliseconds(requests.front().target.timeoutMillis) + workerGrace;
    std::string frame;
    const auto nextFrame = [&] {
        const Clock::time_point deadline = Clock::now() + patience;
        progress.throwIfCancelled();
        wire::receiveFrame(m_socket.number(), frame, [&] {
            progress.throwIfCancelled();
            if (Clock::now() > deadline) {
                throw wire::Broken("it has stopped answering");
            }
        });
    };

    if (!m_greeted) {
        nextFrame();
        if (frame != wire::greeting) {
            throw wire::Broken("it belongs to another version of tablewright");
        }
        m_greeted = true;
    }
    for (std::uint32_t sent = 0, finished = 0; finished < requests.size();) {
        for (; sent < requests.size() && sent - finished < wire::parallelRequests; ++sent) {
            requests[sent].id = sent;
            wire::sendFrame(m_socket.number(), wire::encode(requests[sent]));
        }
        nextFrame();
        wire::Reply reply = wire::decodeReply(frame);
        if (reply.id >= sent) {
            throw wire::Broken("it answered a request that was not made");
        }
        finished += reply.last ? 1 : 0;
        receive(reply);
    }
}

int Worker::stop()
{
    int status = 0;
    if (m_process != 0) {
        ::kill(m_process, SIGKILL);
        while (::waitpid(m_process, &status, 0) < 0 && errno == EINTR) {
        }
        m_process = 0;
        m_socket = Descriptor();
    }
    return status;
}

} // namespace tablewright
