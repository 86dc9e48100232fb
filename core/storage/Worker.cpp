// SPDX-License-Identifier: MIT
#include "storage/Worker.h"

#include "storage/WorkerProcess.h"

#include <array>

namespace tablewright {

Worker::Call::Call(const Worker& worker, Origin subject, Progress& progress)
    : m_process(worker.m_process), m_subject(std::move(subject)), m_progress(progress)
{
}

Worker::Call::~Call()
{
    m_process->forget(*this);
}

void Worker::Call::send(wire::Request request)
{
    m_progress.throwIfCancelled();
    m_process->send(*this, request);
}

wire::Reply Worker::Call::receive()
{
    return m_process->receive(*this);
}

Worker::Worker(Identity identity)
{
    static std::mutex mutex;
    static std::array<std::weak_ptr<WorkerProcess>, 2> running;
    const std::lock_guard lock(mutex);
    std::weak_ptr<WorkerProcess>& process = running.at(static_cast<std::size_t>(identity));
    m_process = process.lock();
    if (!m_process) {
        process = m_process = std::make_shared<WorkerProcess>(identity);
    }
}

void Worker::exchange(std::vector<wire::Request> requests, const std::function<void(wire::Reply&)>& receive,
                      const Origin& subject, Progress& progress) const
{
    Call call(*this, subject, progress);
    for (std::size_t sent = 0, finished = 0; finished < requests.size();) {
        for (; sent < requests.size() && sent - finished < wire::parallelRequests; ++sent) {
            call.send(std::move(requests[sent]));
        }
        wire::Reply reply = call.receive();
        finished += reply.last ? 1 : 0;
        receive(reply);
    }
}

wire::Reply Worker::ask(wire::Request request, const Origin& subject, Progress& progress) const
{
    Call call(*this, subject, progress);
    call.send(std::move(request));
    return call.receive();
}

} // namespace tablewright
