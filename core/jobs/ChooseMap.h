// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/Documents.h"

namespace tablewright {

/// A map, and how to find it again once an edit has moved its line.
struct ChosenMap {
    Job job;
    std::optional<std::size_t> index; ///< Among the file's jobs; nothing where its selection does not depend on lines.
    std::vector<Problem> problems;
    std::string title;
};

/// The map that the request means in source code or a deployment file. Nothing where the file is better read as an
/// option file. Throws Error, or ChoiceNeeded.
std::optional<ChosenMap> chooseMap(const std::shared_ptr<Repository>& repository, const SourceFile& file,
                                   const DocumentRequest& request, std::optional<std::size_t> index = {});

} // namespace tablewright
