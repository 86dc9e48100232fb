// SPDX-License-Identifier: MIT
#pragma once

#include "scenario/Baselines.h"
#include "scenario/SuiteResult.h"

namespace tablewright {

struct ScreenshotRequest {
    std::string scenarios; ///< A file, or a folder of them.
    std::string out;
    std::string baseline;             ///< Empty for none.
    std::string filter;               ///< Only the scenarios whose name holds this are played.
    std::string junit;                ///< A file for that report; empty for none.
    std::optional<ShotLayout> layout; ///< Without one, the baseline's.
    bool update = false;
    bool prune = false;
    bool onlyText = false;
};

/// Plays each scenario by itself, writes its shots, and compares them or updates the baseline. Throws an Error where
/// nothing can be played or written.
SuiteResult takeScreenshots(const ScreenshotRequest& request);

} // namespace tablewright
