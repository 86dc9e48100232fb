// SPDX-License-Identifier: MIT
#include "Fuzz.h"
#include "common/Text.h"
#include "workspace/Workspace.h"

#include <QTemporaryDir>

#include <fstream>

using namespace tablewright;

/// Plans to open the input as a workspace, which reads the option files that it names and connects to nothing.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const QTemporaryDir folder;
    const std::string_view input = fuzzText(data, size);
    // Its paths must stay inside the folder.
    if (contains(input, "\"/") || contains(input, "'/") || contains(input, "\\/") || contains(input, "..") ||
        contains(input, "\\u")) {
        return 0;
    }
    const std::string path = folder.filePath("fuzz.tablewright.json").toStdString();
    std::ofstream(path, std::ios::binary) << input;
    std::ofstream(folder.filePath("events-clean.json").toStdString()) << R"({"region": "eu-west-1"})";
    try {
        const OpenPlan plan = planOpen(Arguments{{{"TABLE", path}}});
        fuzzRequire(!plan.consented && !plan.policy.ambient);
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
