// SPDX-License-Identifier: MIT
#pragma once

#include "probe/Probe.h"
#include "wire/Messages.h"

namespace tablewright {

/// Why a request failed, in terms that are the same for every service.
struct RequestFailure {
    ProbeStatus status = ProbeStatus::Unreachable;
    std::string_view cause;   ///< As ProbeResult has it.
    std::string_view meaning; ///< "the secret is wrong".
};

/// `expired` says that the credential's own expiry has passed.
RequestFailure explainFailure(const wire::Failure& failure, bool expired = false);

/// What the server or the library said, on one short line, with everything secret in `target` removed.
std::string describeAnswer(const wire::Failure& failure, const wire::Target& target);

} // namespace tablewright
