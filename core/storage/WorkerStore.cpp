// SPDX-License-Identifier: MIT
#include "storage/WorkerStore.h"

#include "common/Log.h"
#include "common/Uri.h"

namespace tablewright {

std::shared_ptr<void> WorkerStore::sendAhead(const std::vector<Errand>& errands, Progress& progress)
{
    const std::shared_ptr<std::vector<Key>> keys(new std::vector<Key>, [this](const std::vector<Key>* sent) {
        const std::lock_guard lock(m_mutex);
        for (const Key& key : *sent) {
            m_ahead.erase(key);
        }
        delete sent;
    });
    for (const Errand& errand : errands) {
        std::unique_ptr<Worker::Call> started = call(errand, progress);
        const std::lock_guard lock(m_mutex);
        m_ahead[keys->emplace_back(&progress, wire::encode(errand.first))] = std::move(started);
    }
    return keys;
}

std::unique_ptr<Worker::Call> WorkerStore::call(const Errand& errand, Progress& progress)
{
    const auto& [request, path] = errand;
    if (const std::lock_guard lock(m_mutex); !m_ahead.empty()) {
        if (auto ahead = m_ahead.extract({&progress, wire::encode(request)})) {
            return std::move(ahead.mapped());
        }
    }
    logDetail((request.verb == wire::Verb::List ? "listing " : "fetching ") + origin(path).file);
    auto started = std::make_unique<Worker::Call>(m_worker, origin(path), progress);
    started->send(request);
    return started;
}

WorkerStore::Errand WorkerStore::parquetErrand(const wire::Target& target, std::string_view root,
                                               const ParquetQuery& query)
{
    return {{.verb = wire::Verb::Parquet,
             .target = target,
             .path = joinPath(root, query.file.path),
             .length = query.file.size,
             .columns = query.columns,
             .firstBatchOnly = query.firstBatchOnly},
            query.file.path};
}

wire::Failure WorkerStore::receiveParquet(const Errand& errand, const BatchVisitor& visit, Progress& progress)
{
    const std::unique_ptr<Worker::Call> batches = call(errand, progress);
    wire::Reply reply{.last = false};
    while (!reply.last) {
        reply = batches->receive();
        if (!reply.leaves.empty()) {
            progress.report(reply.offset, reply.size);
            visit(reply.leaves);
        }
    }
    if (reply.failure.fault == wire::Fault::Damaged) {
        throw Damaged(origin(errand.second), "cannot be read as Parquet: " + reply.failure.message);
    }
    if (reply.failure.fault == wire::Fault::NotBuilt) {
        throw NotInstalled(origin(errand.second), reply.failure.message);
    }
    return reply.failure;
}

} // namespace tablewright
