// SPDX-License-Identifier: MIT
#pragma once

#include "Command.h"
#include "paths/FolderDistribution.h"
#include "paths/LancePreview.h"

namespace tablewright::cli {

/// One writer's files with the pending edits and, where those matter, without them.
struct WriterOutlook {
    Engine writer;
    std::vector<WritePreview> files;
    std::vector<WritePreview> before;
    FolderDistribution spread;
};

struct PathsReport {
    const Resolution& resolution;
    WriteRequest request;
    std::vector<WriterOutlook> outlooks;
    std::vector<std::string> consequences;
    std::vector<CompanionFile> companions;
    std::optional<BlobHome> blob;

    bool isLance() const { return resolution.inputs().table->format == Format::Lance; }
    /// The options that read the external blob; none where no base holds it.
    Assignments blobOptions() const
    {
        return blob && blob->store ? resolution.overlay(*resolution.store(*blob->store)) : Assignments();
    }
};

Json pathsJson(Invocation& invocation, const PathsReport& report);
void printPaths(Invocation& invocation, const PathsReport& report);

} // namespace tablewright::cli
