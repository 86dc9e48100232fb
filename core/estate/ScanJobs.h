// SPDX-License-Identifier: MIT
#pragma once

#include "estate/Overview.h"

namespace tablewright {

/// The jobs in these files and folders, checked with the estate's waivers and environment. Throws Error.
EstateJobs scanEstateJobs(const std::vector<std::string>& paths, const Inputs& shared, Millis now, Progress& progress);

} // namespace tablewright
