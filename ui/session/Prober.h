// SPDX-License-Identifier: MIT
#pragma once

#include "probe/Probe.h"
#include "rules/Finding.h"

#include <QObject>

#include <map>

namespace tablewright {

class Jobs;
class Session;

/// The `rule` of the findings that a test of access makes.
constexpr std::string_view accessTestRule = "access-test";

using ProbeResults = std::map<StoreId, ProbeResult>;

/// What the window has learnt from the network: the last probe, and the last refresh from a namespace.
class Prober : public QObject {
    Q_OBJECT

public:
    Prober(Session* session, Jobs* jobs, QObject* parent = nullptr);

    void probe(const ProbeRequest& request);
    /// Takes in results that were got with options which are, or are about to be, the session's.
    void record(const std::shared_ptr<const Resolution>& resolution, const std::vector<ProbeResult>& results);
    const ProbeResults& results() const { return m_results; }
    /// Whether the store's options have changed since it was probed.
    bool isStale(StoreId store) const;

    /// How many stores have answered with their present options.
    std::size_t reachedStores() const;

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
    std::vector<Finding> failures() const;

    Session* m_session;
    Jobs* m_jobs;
    ProbeResults m_results;
    std::map<StoreId, std::shared_ptr<const Resolution>> m_probedWith;
    std::optional<Refreshed> m_lastRefresh;
};

} // namespace tablewright
