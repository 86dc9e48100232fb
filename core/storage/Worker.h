// SPDX-License-Identifier: MIT
#pragma once

#include "storage/Store.h"

#include <deque>

namespace tablewright {

class WorkerProcess;

/// The path of tablewright-io: $TABLEWRIGHT_IO, or beside this program, or in its libexec. Empty if there is none.
std::string findWorker();

/// The worker died or fell silent. The cause may lie in another request than the one that this is thrown for.
class WorkerFailed : public Error {
public:
    using Error::Error;
};

/// A share in the one tablewright-io process that all Workers of an identity use. It is started when it is first
/// needed, and ends with the last of them. Any thread may call it, and their requests are served side by side.
class Worker {
public:
    /// Whether the process may see this host's own cloud identity: its variables, files and instance metadata.
    enum class Identity { Hidden, Shared };

    /// Some requests under way. Replies that have not been taken when it ends are dropped; if all work that waits for
    /// the process has been cancelled by then, the process is killed. One thread uses it at a time.
    class Call {
    public:
        Call(const Worker& worker, Origin subject, Progress& progress);
        Call(const Call&) = delete;
        Call& operator=(const Call&) = delete;
        ~Call();

        /// Does not wait. The replies carry the request's number in this call, from 0, as their id.
        void send(wire::Request request);
        /// The next reply to any of them. Throws Cancelled, or about the subject NotInstalled or WorkerFailed.
        wire::Reply receive();

    private:
        friend class WorkerProcess;

        std::shared_ptr<WorkerProcess> m_process;
        Origin m_subject;
        Progress& m_progress;
        std::uint32_t m_sent = 0;
        std::uint64_t m_timeoutMillis = 0;
        std::deque<wire::Reply> m_arrived;
        std::exception_ptr m_failure;
    };

    explicit Worker(Identity identity = Identity::Hidden);

    /// Passes on each reply as it comes; its id is the request's index. Throws as Call::receive() does.
    void exchange(std::vector<wire::Request> requests, const std::function<void(wire::Reply& reply)>& receive,
                  const Origin& subject, Progress& progress) const;
    /// The same for a request that has one reply.
    wire::Reply ask(wire::Request request, const Origin& subject, Progress& progress) const;

private:
    std::shared_ptr<WorkerProcess> m_process;
};

} // namespace tablewright
