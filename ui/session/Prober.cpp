// SPDX-License-Identifier: MIT
#include "session/Prober.h"

#include "options/Replay.h"
#include "session/Jobs.h"
#include "session/Session.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"

namespace tablewright {
namespace {

bool haveSameSettings(const ResolvedStore& a, const ResolvedStore& b)
{
    const auto sameAssignment = [](const Assignment* x, const Assignment* y) {
        return x->name == y->name && x->value == y->value && x->vended == y->vended;
    };
    const auto sameSetting = [&](const Setting& x, const Setting& y) {
        return x.state == y.state && std::ranges::equal(x.candidates, y.candidates, sameAssignment);
    };
    return a.uri == b.uri && std::ranges::equal(a.settings, b.settings, sameSetting);
}

/// Puts a new reply in the old one's place, with the edits that were made to that.
void takeReply(Inputs& inputs, const Layer& reply)
{
    const std::vector<Layer> before = inputs.layers;
    inputs = applyRefresh(inputs, reply).inputs;
    for (std::size_t index = 0; before.size() == inputs.layers.size() && index < before.size(); ++index) {
        if (before[index].document != inputs.layers[index].document) {
            inputs.layers[index] = replayEdits(before[index], reply.document);
        }
    }
}

} // namespace

Prober::Prober(Session* session, Jobs* jobs, QObject* parent) : QObject(parent), m_session(session), m_jobs(jobs)
{
    connect(session, &Session::opened, this, [this] {
        m_jobs->cancel("probe");
        m_jobs->cancel("refresh");
        m_results.clear();
        m_probedWith.clear();
        m_lastRefresh.reset();
    });
    connect(session, &Session::timePassed, this, &Prober::refreshIfDue);
    session->addFindingSource([this] { return failures(); });
}

void Prober::probe(const ProbeRequest& request)
{
    if (!m_session->permits("connects")) {
        return;
    }
    const auto resolution = m_session->resolution();
    m_jobs->run(
        "probe", tr("Testing access"),
        [resolution, request, source = m_session->workspace().source](Progress& progress) {
            return tablewright::probe(*resolution, source.get(), request, progress);
        },
        [this, resolution](const std::vector<ProbeResult>& results) { record(resolution, results); });
}

void Prober::record(const std::shared_ptr<const Resolution>& resolution, const std::vector<ProbeResult>& results)
{
    for (const ProbeResult& result : results) {
        m_results[result.store] = result;
        m_probedWith[result.store] = resolution;
    }
    m_session->recheck();
    emit changed();
}

std::size_t Prober::reachedStores() const
{
    return std::ranges::count_if(m_results, [this](const auto& entry) {
        return entry.second.status == ProbeStatus::Ok && !isStale(entry.first);
    });
}

std::vector<Finding> Prober::failures() const
{
    std::vector<Finding> findings;
    for (const auto& [id, result] : m_results) {
        const QString title = result.status == ProbeStatus::Denied        ? tr("%1 denied access")
                              : result.status == ProbeStatus::NotFound    ? tr("%1 was not found")
                              : result.status == ProbeStatus::Unreachable ? tr("%1 could not be reached")
                                                                          : QString();
        if (!title.isEmpty() && !isStale(id)) {
            const ResolvedStore& store = *m_session->resolution()->store(id);
            const Assignments& parts = store.connection.credentialParts;
            findings.push_back({.rule = std::string(accessTestRule),
                                .severity = Severity::Error,
                                .stores = {id},
                                .title = title.arg(storeLabel(store)).toStdString(),
                                .message = capitalised(qt(result.detail)).toStdString(),
                                .origin = parts.empty() ? Origin() : parts.back()->origin()});
        }
    }
    return findings;
}

bool Prober::isStale(StoreId store) const
{
    const auto then = m_probedWith.find(store);
    if (then == m_probedWith.end()) {
        return false;
    }
    const Resolution& now = *m_session->resolution();
    const ResolvedStore* current = now.store(store);
    return !current || now.inputs().engine != then->second->inputs().engine ||
           !haveSameSettings(*current, *then->second->store(store));
}

bool Prober::canRefresh() const
{
    return m_session->isOpen() && m_session->workspace().address.inNamespace;
}

void Prober::refresh()
{
    if (!canRefresh() || !m_session->permits("connects")) {
        return;
    }
    m_jobs->run(
        "refresh", tr("Asking the namespace"),
        [address = *m_session->workspace().address.inNamespace](Progress& progress) {
            return describeTable(address, {}, progress);
        },
        [this](const TableDescription& description) {
            Refresh refresh = applyRefresh(m_session->saved(), description.layer);
            m_lastRefresh = {m_session->now(), std::move(refresh.changed), std::move(refresh.needsReopen)};
            if (description.layer.document) {
                m_session->noteOutsideChange([&](Inputs& inputs) { takeReply(inputs, description.layer); });
            }
            emit changed();
        },
        [this](const std::exception& error) {
            if (!dynamic_cast<const Cancelled*>(&error)) {
                m_lastRefresh = {.at = m_session->now(), .failure = shown(error.what())};
                emit m_session->failed(tr("The refresh failed, so the last options are kept. %1")
                                           .arg(capitalised(m_lastRefresh->failure)));
                emit changed();
            }
        });
}

void Prober::refreshIfDue()
{
    constexpr Millis pause = 60'000;
    const Millis now = m_session->now();
    const bool rested = !m_lastRefresh || now - m_lastRefresh->at >= pause;
    if (canRefresh() && rested && !m_jobs->isRunning("refresh") && isRefreshDue(*m_session->resolution(), now)) {
        refresh();
    }
}

} // namespace tablewright
