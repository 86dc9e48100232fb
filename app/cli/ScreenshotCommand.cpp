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
    if (const std::string layout = arguments.value("--layout").value_or("flat");
        layout != "flat" && layout != "folders") {
        throw Error("--layout takes flat or folders");
    }
    std::vector<std::string> words{"--shoot"};
    for (const auto& [name, value] : arguments.given) {
        words.insert(words.end(), {name, value});
    }
    handOverToWindow(words);
}

const Registration screenshotRegistration([] {
    return Command{
        .name = "screenshot",
        .summary = "Play scenarios in the real window and take repeatable pictures",
        .details = "Needs no display. Each shot is written as NAME.png, with its visible text and states as "
                   "NAME.json. With a baseline it also writes "
                   "report.html, and NAME.diff.png for each shot that differs. Exits with 1 if a shot "
                   "differs or an expectation fails, and with 2 if a step cannot be done; the other scenarios are "
                   "played all the same.",
        .examples = {"tablewright screenshot tour.json --out shots",
                     "tablewright screenshot scenarios --out shots --baseline baseline --update"},
        .flags = {{.names = "SCENARIO",
                   .value = "SCENARIO",
                   .help = "A scenario file, or a folder of them",
                   .required = true},
                  {.names = "--out", .value = "DIR", .help = "Where the shots go", .required = true},
                  {.names = "--baseline", .value = "DIR", .help = "Compare with the shots in this folder"},
                  {.names = "--update", .help = "Write the shots into the baseline instead"},
                  {.names = "--prune", .help = "Delete the baselines that no scenario takes"},
                  {.names = "--only", .value = "TEXT", .help = "Play only the scenarios whose name holds this"},
                  {.names = "--layout",
                   .value = "flat|folders",
                   .help =
                       "Keep all shots in one folder, or each scenario's in its own; as in the baseline unless given"},
                  {.names = "--text", .help = "Compare the visible text alone, which is the same on any machine"},
                  {.names = "--junit", .value = "FILE", .help = "Also write a JUnit report"}},
        .run = runScreenshot};
});

} // namespace
} // namespace tablewright::cli
