// SPDX-License-Identifier: MIT
#pragma once

#include <memory>
#include <string>
#include <vector>

class QApplication;

namespace tablewright {

/// An application whose pixels depend on nothing outside the program: no display, system font, locale, time zone,
/// scale or DPI. Glyphs that the bundled fonts lack draw as boxes.
std::unique_ptr<QApplication> makeRepeatableApplication(int& argc, char** argv);

struct ScreenshotRequest {
    std::string scenarios; ///< A file, or a folder of them.
    std::string out;
    std::string baseline; ///< Empty for none.
    bool update = false;
};

struct ScreenshotResult {
    struct Entry {
        std::string name;
        std::string status; ///< "written", "updated", "same", "differs" or "no-baseline".
        std::string summary;
        int pixels = 0;
    };

    std::vector<Entry> shots;
    std::vector<std::string> failures;
    bool passed = true;
};

/// Plays the scenarios, writes their shots, and compares them or updates the baseline. Throws Error.
ScreenshotResult takeScreenshots(const ScreenshotRequest& request);

} // namespace tablewright
