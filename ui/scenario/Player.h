// SPDX-License-Identifier: MIT
#pragma once

#include "scenario/Scenario.h"

#include <QImage>
#include <QStringList>

namespace tablewright {

struct Shot {
    std::string name;
    QImage image;
    std::string state; ///< See describeVisibleState().
    std::vector<QRect> masks;
    Tolerance tolerance;
    QStringList maskedLines; ///< The text of the controls that a mask touches.
    bool onlyText = false;
};

struct Playback {
    std::vector<Shot> shots;
    std::vector<std::string> failures; ///< Each expectation that did not hold, with its place.
    std::string error;                 ///< The step that could not be done, with its place. No step follows it.
    QImage failureImage;               ///< The window when the first of those happened.
};

/// Plays a scenario in a sealed window of its own, from the scenario's folder.
Playback play(const Scenario& scenario);

} // namespace tablewright
