// SPDX-License-Identifier: MIT
#pragma once

#include "storage/Store.h"
#include "storage/Worker.h"

#include <map>
#include <mutex>

namespace tablewright {

/// A store that asks the worker for some or all of what it reads, and can do so ahead of need.
class WorkerStore : public Store {
protected:
    explicit WorkerStore(Worker worker) : m_worker(std::move(worker)) {}

    /// A request, and the file or folder under the root that it is about.
    using Errand = std::pair<wire::Request, std::string>;

    /// What expect() does, once its wishes have been turned into requests.
    std::shared_ptr<void> sendAhead(const std::vector<Errand>& errands, Progress& progress);
    /// The call that was sent ahead with this very request, or else a new one.
    std::unique_ptr<Worker::Call> call(const Errand& errand, Progress& progress);

    static Errand parquetErrand(const wire::Target& target, std::string_view root, const ParquetQuery& query);
    /// Throws Damaged or NotInstalled as readParquet() does, and returns any other failure.
    wire::Failure receiveParquet(const Errand& errand, const BatchVisitor& visit, Progress& progress);

    const Worker& worker() const { return m_worker; }

private:
    using Key = std::pair<const Progress*, std::string>;

    Worker m_worker;
    std::mutex m_mutex;
    std::map<Key, std::unique_ptr<Worker::Call>> m_ahead;
};

} // namespace tablewright
