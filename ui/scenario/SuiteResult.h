// SPDX-License-Identifier: MIT
#pragma once

#include "scenario/Comparison.h"

namespace tablewright {

struct ShotResult {
    std::string name; ///< Its path from the output folder, without an extension.
    std::string png;
    std::optional<Comparison> comparison; ///< Nothing without a baseline folder, and after an update.
    bool updated = false;

    /// "written", "updated", "same", "differs" or "no-baseline".
    std::string status() const;
    std::string summary() const { return comparison ? comparison->summary() : status(); }
    bool passed() const { return !comparison || comparison->outcome == Comparison::Outcome::Same; }
};

struct ScenarioResult {
    std::string name;
    std::string error;                 ///< Why it could not be read or played to its end.
    std::vector<std::string> failures; ///< Each expectation that did not hold.
    std::string failurePng;            ///< The window when it first went wrong.
    std::vector<ShotResult> shots;

    bool passed() const;
};

struct SuiteResult {
    std::vector<ScenarioResult> scenarios;
    std::vector<std::string> orphans; ///< Baselines that no scenario takes.
    bool pruned = false;

    bool passed() const;
    bool hasError() const;
    /// "2 of 30 scenarios failed: 1 could not be played and 1 shot differs."
    std::string headline() const;
};

} // namespace tablewright
