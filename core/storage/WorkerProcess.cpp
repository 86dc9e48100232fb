// SPDX-License-Identifier: MIT
#include "storage/WorkerProcess.h"

#include "common/Files.h"
#include "common/Log.h"
#include "common/Uri.h"
#include "wire/Frames.h"

#include <fmt/core.h>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

namespace tablewright {
namespace {

/// A worker reports its own time-outs. This much more silence means that it hangs.
constexpr std::chrono::seconds workerGrace{60};
/// How often a waiting thread looks whether it has been cancelled.
constexpr std::chrono::milliseconds cancelInterval{20};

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
        // Else the AWS SDK starts by reading every root, for connections that only the host's identity makes.
        variables.emplace_back("SSL_CERT_FILE=/dev/null");
    }
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const bool namesIdentity =
            startsWithAny(*entry, {"HOME=", "PATH=", "AWS_", "AZURE_", "IDENTITY_", "IMDS_", "MSI_",
                                   "GOOGLE_APPLICATION_CREDENTIALS=", "GCE_METADATA_", "SSL_CERT_FILE="}) &&
            !startsWithAny(*entry, {"AWS_ENDPOINT_URL", "AWS_IGNORE_CONFIGURED_"});
        if (namesIdentity && identity == Worker::Identity::Shared) {
            variables.emplace_back(*entry);
        }
        if (startsWithAny(*entry, {"SSL_CERT_FILE="})) {
            variables.push_back(std::string("TABLEWRIGHT_") + *entry);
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

WorkerProcess::~WorkerProcess()
{
    stop();
}

void WorkerProcess::send(Worker::Call& call, wire::Request& request)
{
    const Lock lock(m_mutex);
    request.id = m_nextId++;
    call.m_timeoutMillis = request.target.timeoutMillis;
    try {
        if (m_process == 0) {
            start(call.m_subject);
        }
        m_open.emplace(request.id, Addressee{&call, call.m_sent++});
        m_lastHeard = Clock::now();
        wire::sendFrame(m_socket->number(), wire::encode(request));
    } catch (const wire::Broken& broken) {
        fail(broken.what());
    } catch (const Error&) {
        call.m_failure = std::current_exception();
    }
}

wire::Reply WorkerProcess::receive(Worker::Call& call)
{
    Lock lock(m_mutex);
    while (call.m_arrived.empty()) {
        call.m_progress.throwIfCancelled();
        if (call.m_failure) {
            std::rethrow_exception(call.m_failure);
        }
        if (m_reading) {
            m_delivered.wait_for(lock, cancelInterval);
        } else {
            readFrame(lock, 2 * std::chrono::milliseconds(call.m_timeoutMillis) + workerGrace);
        }
    }
    wire::Reply reply = std::move(call.m_arrived.front());
    call.m_arrived.pop_front();
    return reply;
}

void WorkerProcess::forget(const Worker::Call& call)
{
    const Lock lock(m_mutex);
    const bool unanswered = std::erase_if(m_open, [&](const auto& open) { return open.second.call == &call; }) > 0;
    const auto isCancelled = [](const auto& open) { return open.second.call->m_progress.isCancelled(); };
    if (unanswered && call.m_progress.isCancelled() && std::ranges::all_of(m_open, isCancelled)) {
        m_open.clear();
        stop();
    }
}

void WorkerProcess::start(const Origin& subject)
{
    const std::string program = findWorker();
    if (program.empty()) {
        throw NotInstalled(subject, "reading this needs the worker tablewright-io, which is not installed. Run "
                                    "scripts/run again, or set TABLEWRIGHT_IO to the worker's path");
    }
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
    m_socket = std::make_shared<const Descriptor>(std::move(ours));
    m_greeted = false;
}

void WorkerProcess::readFrame(Lock& lock, Clock::duration patience)
{
    const std::shared_ptr<const Descriptor> socket = m_socket;
    const bool greeted = m_greeted;
    const auto refuseSilence = [deadline = m_lastHeard + patience] {
        if (Clock::now() > deadline) {
            throw wire::Broken("it has stopped answering");
        }
    };
    std::optional<wire::Reply> reply;
    std::string trouble;
    m_reading = true;
    lock.unlock();
    try {
        pollfd waiting{socket->number(), POLLIN, 0};
        if (::poll(&waiting, 1, static_cast<int>(cancelInterval.count())) <= 0) {
            refuseSilence();
        } else {
            std::string frame;
            wire::receiveFrame(socket->number(), frame, refuseSilence);
            if (!greeted && frame != wire::greeting) {
                throw wire::Broken("it belongs to another version of tablewright");
            }
            reply = greeted ? wire::decodeReply(frame) : wire::Reply{};
        }
    } catch (const std::exception& error) {
        trouble = error.what();
    }
    lock.lock();
    m_reading = false;
    m_delivered.notify_all();
    if (socket != m_socket) {
        return;
    }
    if (!trouble.empty()) {
        fail(trouble);
    } else if (reply && std::exchange(m_greeted, true)) {
        deliver(std::move(*reply));
    }
}

void WorkerProcess::deliver(wire::Reply reply)
{
    m_lastHeard = Clock::now();
    const auto open = m_open.find(reply.id);
    if (open == m_open.end()) {
        return;
    }
    const Addressee addressee = open->second;
    if (reply.last) {
        m_open.erase(open);
    }
    reply.id = addressee.number;
    addressee.call->m_arrived.push_back(std::move(reply));
}

void WorkerProcess::fail(std::string_view cause)
{
    const std::string message = fmt::format("the worker tablewright-io failed: {}{}", cause, describeEnd(stop()));
    for (const auto& [id, addressee] : std::exchange(m_open, {})) {
        addressee.call->m_failure = std::make_exception_ptr(WorkerFailed(addressee.call->m_subject, message));
    }
}

int WorkerProcess::stop()
{
    int status = 0;
    if (m_process != 0) {
        ::kill(m_process, SIGKILL);
        while (::waitpid(m_process, &status, 0) < 0 && errno == EINTR) {
        }
        m_process = 0;
        m_socket.reset();
    }
    return status;
}

} // namespace tablewright
