// SPDX-License-Identifier: MIT
#include "cli/Command.h"

#include "common/Files.h"
#include "common/Paths.h"
#include "common/Text.h"
#include "common/Writing.h"
#include "workspace/Open.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cstdio>

#include <unistd.h>

namespace tablewright::cli {
namespace {

bool agreesToReplace(Invocation& invocation, const std::string& path)
{
    invocation.complain(path + " exists. Replace it? [y/N]");
    return (std::getchar() | 0x20) == 'y';
}

Answer runInit(Invocation& invocation)
{
    const std::string path = *invocation.arguments().value("--out");
    const OpenPlan plan = invocation.plan();
    // A local table is read to prove the path; a remote one need not be reachable from here.
    const Workspace workspace =
        isRemote(plan.workspace.address) || plan.workspace.all ? plan.workspace : invocation.open(plan);
    if (workspace.all && !isRemote(workspace.address)) {
        openRoot(plan);
    }
    const std::string earlier = isRegularFile(path) ? readFile(path, maxOptionFileBytes) : "";
    const bool replaces =
        !earlier.empty() && !invocation.arguments().has("--force") && !isSameFile(workspace.path, path);
    if (replaces && isatty(STDIN_FILENO) != 0 && isatty(STDERR_FILENO) != 0 && !agreesToReplace(invocation, path)) {
        throw Error({path}, "was left as it is");
    }
    saveWorkspace(workspace, path);
    // A script cannot be asked, and has always been allowed to.
    if (replaces && readFile(path, maxOptionFileBytes) != earlier) {
        writeFile(path + ".bak", earlier);
        invocation.warn(
            fmt::format("{0} was replaced, and the earlier workspace is kept as {0}.bak; --force keeps no copy", path));
    }

    for (const char* flag : {"--use-env", "--connect", "--ambient", "--now"}) {
        if (invocation.arguments().has(flag)) {
            invocation.warn(fmt::format("a workspace never stores {}; give it again whenever it is needed", flag));
        }
    }
    if (invocation.wantsJson()) {
        invocation.json({{"workspace", path}, {"layers", workspace.inputs.layers.size()}});
    } else {
        invocation.line(
            fmt::format("Saved {}, with {}.", path, counted(workspace.inputs.layers.size(), "option file")));
    }
    return Answer::Yes;
}

const Registration initCommand([] {
    return Command{
        .name = "init",
        .summary = "Save the inputs as a workspace",
        .details = "Saves the table, the engine, the option files, the planned changes and the ignored problems as a "
                   "workspace, "
                   "which can be committed and given to any command as its TABLE. Paths are stored relative to it. "
                   "Nothing is contacted.\n\n"
                   "A workspace holds no secret. Exits with 2 if one came from --set or standard input: put it in an "
                   "option file first.",
        .examples = {"tablewright init events.lance --location s3://lake/events.lance -f prod.yaml "
                     "--out prod.tablewright.json",
                     "tablewright check prod.tablewright.json --strict"},
        .takesTable = true,
        .flags = {{"--out", "FILE", "The workspace to write; its name ends in .tablewright.json", false, true},
                  {"--force", "", "Replace an existing workspace without asking, and without keeping it as FILE.bak"}},
        .run = runInit,
    };
});

} // namespace
} // namespace tablewright::cli
