// SPDX-License-Identifier: MIT
#include "session/Prober.h"

#include "session/Jobs.h"
#include "session/Session.h"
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
}

void Prober::probe(const ProbeRequest& request)
{
    if (!m_session->permits("connects")) {
        return;
    }
    const auto resolution = m_session->resolution();
    m_jobs->run(
        "probe", "Probing the stores",
        [resolution, request, source = m_session->workspace().source](Progress& progress) {
            return tablewright::probe(*resolution, source.get(), request, progress);
        },
        [this, resolution](const std::vector<ProbeResult>& results) {
            for (const ProbeResult& result : results) {
                m_results[result.store] = result;
                m_probedWith[result.store] = resolution;
            }
            emit changed();
        });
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
        "refresh", "Asking the namespace",
        [address = *m_session->workspace().address.inNamespace](Progress& progress) {
            return describeTable(address, {}, progress, Asking::ToRefresh);
        },
        [this](const TableDescription& description) {
            Refresh refresh = applyRefresh(m_session->inputs(), description.layer);
            m_lastRefresh = {m_session->now(), std::move(refresh.changed), std::move(refresh.needsReopen)};
            if (description.layer.document) {
                m_session->noteRefreshed(description.layer);
            }
            emit changed();
        },
        [this](const std::exception& error) {
            if (!dynamic_cast<const Cancelled*>(&error)) {
                m_lastRefresh = {.at = m_session->now(), .failure = shown(error.what())};
                emit m_session->failed("The refresh failed, so the last map is kept. " +
                                       capitalised(m_lastRefresh->failure));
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
