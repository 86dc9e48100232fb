// SPDX-License-Identifier: MIT
#include "cli/Command.h"
#include "cli/Handover.h"

namespace tablewright::cli {
namespace {

Answer runScreenshot(Invocation& invocation)
{
    const Arguments& arguments = invocation.arguments();
    if (arguments.has("--reveal")) {
        throw Error("a screenshot never reveals a secret");
    }
    handOverToWindow({"--shoot", *arguments.value("SCENARIO"), *arguments.value("--out"),
                      arguments.value("--baseline").value_or(""), arguments.has("--update") ? "update" : "compare",
                      invocation.wantsJson() ? "json" : "text"});
}

const Registration screenshotRegistration([] {
    return Command{.name = "screenshot",
                   .summary = "Play scenarios in the real window and take repeatable pictures",
                   .details = "Needs no display. Each shot is written as NAME.png, with its visible text and states as "
                              "NAME.json. With a baseline it also writes "
                              "report.html, and NAME.diff.png for each shot that differs. Exits with 1 if a shot "
                              "differs or an expectation fails.",
                   .examples = {"tablewright screenshot tour.json --out shots",
                                "tablewright screenshot scenarios --out shots --baseline baseline --update"},
                   .flags = {{.names = "SCENARIO",
                              .value = "SCENARIO",
                              .help = "A scenario file, or a folder of them",
                              .required = true},
                             {.names = "--out", .value = "DIR", .help = "Where the shots go", .required = true},
                             {.names = "--baseline", .value = "DIR", .help = "Compare with the shots in this folder"},
                             {.names = "--update", .help = "Write the shots into the baseline instead"}},
                   .run = runScreenshot};
});

} // namespace
} // namespace tablewright::cli
