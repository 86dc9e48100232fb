// SPDX-License-Identifier: MIT
#pragma once

#include "scenario/Player.h"

namespace tablewright {

/// One scenario of a suite, and how it went.
struct SuiteMember {
    std::string name; ///< Its path from the suite's folder, without the extension: "delta/properties".
    std::string path;
    std::string text;
    std::optional<Scenario> scenario; ///< Nothing where it cannot be read.
    bool chosen = true;               ///< False where the filter leaves it out.
    Playback playback;

    /// The names of all the shots that it would take.
    std::vector<std::string> shotNames() const;
    bool isInSubfolder() const { return name.find('/') != std::string::npos; }
};

/// A scenario file, or those in a folder and its subfolders other than `skipped`. One that cannot be read has its
/// error, and stops no other. Throws an Error where there is none, or none whose name holds `filter`.
std::vector<SuiteMember> loadSuite(const std::string& path, const std::string& filter,
                                   const std::vector<std::string>& skipped);

} // namespace tablewright
