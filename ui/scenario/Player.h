// SPDX-License-Identifier: MIT
#pragma once

#include "scenario/Scenario.h"

#include <QImage>

namespace tablewright {

struct Shot {
    std::string name;
    QImage image;
    std::string state; ///< See describeVisibleState().
    std::vector<QRect> masks;
    Tolerance tolerance;
};

struct Playback {
    std::vector<Shot> shots;
    std::vector<std::string> failures; ///< Each expectation that did not hold, with its place.
};

/// Plays a scenario in a sealed window of its own, from the scenario's folder. A step that cannot be done throws an
/// Error with its place.
Playback play(const Scenario& scenario);

} // namespace tablewright
