// SPDX-License-Identifier: MIT
#pragma once

#include "probe/Probe.h"

#include <QObject>

#include <map>

namespace tablewright {

class Jobs;
class Session;

using ProbeResults = std::map<StoreId, ProbeResult>;

/// What the window has learnt from the network: the last probe, and the last refresh from a namespace.
class Prober : public QObject {
    Q_OBJECT

public:
    Prober(Session* session, Jobs* jobs, QObject* parent = nullptr);

    void probe(const ProbeRequest& request);
    const ProbeResults& results() const { return m_results; }
    /// Whether the store's options have changed since it was probed.
    bool isStale(StoreId store) const;

    struct Refreshed {
        Millis at = 0;
        std::vector<std::string> changed;
        std::vector<std::string> needsReopen;
        QString failure; ///< Not empty where the last map was kept.
    };

    bool canRefresh() const;
    /// Asks the namespace now, whether or not anything is due.
    void refresh();
    /// Asks it if Lance would, but at most once a minute.
    void refreshIfDue();
    const std::optional<Refreshed>& lastRefresh() const { return m_lastRefresh; }

signals:
    void changed();

private:
    Session* m_session;
    Jobs* m_jobs;
    ProbeResults m_results;
    std::map<StoreId, std::shared_ptr<const Resolution>> m_probedWith;
    std::optional<Refreshed> m_lastRefresh;
};

} // namespace tablewright
