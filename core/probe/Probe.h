// SPDX-License-Identifier: MIT
#pragma once

#include "probe/Remote.h"
#include "tables/TableSource.h"

namespace tablewright {

enum class ProbeStatus { Ok, Denied, NotFound, Unreachable, Undetermined, Skipped, Withheld };

/// In JSON: "not-found".
std::string_view probeStatusName(ProbeStatus status);

/// A store refused a request, did not answer, or could not be asked. Opening a remote table throws this too.
class Unreached : public Error {
public:
    Unreached(ProbeStatus status, std::string_view cause, const std::string& reason, Origin origin = {})
        : Error(std::move(origin), reason), m_status(status), m_cause(cause)
    {
    }

    ProbeStatus status() const { return m_status; }
    const std::string& cause() const { return m_cause; }

private:
    ProbeStatus m_status;
    std::string m_cause;
};

struct ProbeResult {
    StoreId store;
    ProbeStatus status = ProbeStatus::Skipped;
    std::string cause;  ///< Finer than the status: "wrong-secret", "expired-token", "no-bucket".
    std::string detail; ///< A sentence with the credential and the server's answer, secrets removed.
    Millis millis = 0;
};

struct ProbeRequest {
    std::optional<StoreId> store; ///< Only this one, even if it would otherwise be withheld.
    ConnectPolicy policy;
    std::optional<Millis> now; ///< Tells an expired credential from a wrong one where the server does not.
};

/// What a probe would do.
struct ProbeRehearsal {
    std::vector<Contact> contacts;
    /// The results that need no request: stores that are skipped, undetermined or withheld, or whose options cannot
    /// work.
    std::vector<ProbeResult> unsent;
};

/// Nothing is sent.
ProbeRehearsal rehearseProbe(const Resolution& resolution, const ProbeRequest& request);

/// Tries the stores side by side, read-only. `source`, which may be null, names a real data file to read in each.
std::vector<ProbeResult> probe(const Resolution& resolution, const TableSource* source, const ProbeRequest& request,
                               Progress& progress);

} // namespace tablewright
