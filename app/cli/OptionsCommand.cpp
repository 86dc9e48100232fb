// SPDX-License-Identifier: MIT
#include "cli/Command.h"

#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "jobs/Documents.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tablewright::cli {
namespace {

void printOptionsJson(Invocation& invocation, const Document& document)
{
    Json::object_t options;
    Json::object_t unknown;
    for (const Entry& entry : document.entries()) {
        (entry.value.isKnown() ? options : unknown).emplace_back(entry.key, invocation.show(entry.value));
    }
    Json problems = Json::array();
    for (const Problem& problem : document.problems()) {
        problems.push_back({{"key", problem.key.empty() ? Json() : Json(problem.key)},
                            {"line", problem.line},
                            {"message", problem.message}});
    }
    const std::string& location = document.suggestedLocation();
    invocation.json({{"form", document.formTitle()},
                     {"editable", document.isEditable()},
                     {"location", location.empty() ? Json() : Json(invocation.show(classifyValue("uri", location)))},
                     {"options", std::move(options)},
                     {"unknown", std::move(unknown)},
                     {"open_ended", document.isOpenEnded()},
                     {"problems", std::move(problems)}});
}

void printOptionsText(Invocation& invocation, const Document& document)
{
    invocation.line(
        fmt::format("{}: {}, {}", document.name(), document.formTitle(), counted(document.entries().size(), "option")));
    if (!document.suggestedLocation().empty()) {
        invocation.line("It names the location " + invocation.show(classifyValue("uri", document.suggestedLocation())));
    }
    if (document.isOpenEnded()) {
        invocation.line("More keys may come from something that cannot be read.");
    }
    Rows rows;
    Rows unknown;
    for (const Entry& entry : document.entries()) {
        (entry.value.isKnown() ? rows : unknown)
            .push_back({entry.key, entry.value.empty() ? "(empty)" : invocation.show(entry.value)});
    }
    if (!rows.empty()) {
        invocation.line();
        invocation.table(rows, "  ");
    }
    invocation.section("Known only at run time:", unknown);
    rows.clear();
    for (const Problem& problem : document.problems()) {
        rows.push_back({fmt::format("line {}", problem.line), problem.message});
    }
    invocation.section(counted(rows.size(), "problem") + ':', rows);
}

Answer runOptions(Invocation& invocation)
{
    const Arguments& arguments = invocation.arguments();
    const DocumentPtr document = loadDocument(*arguments.value("FILE"), {arguments.value("--select")});
    (invocation.wantsJson() ? printOptionsJson : printOptionsText)(invocation, *document);
    return Answer::Yes;
}

const Registration optionsCommand([] {
    return Command{
        .name = "options",
        .summary = "Print the options in one file, and what is odd about them",
        .details =
            "Reads JSON, YAML, TOML, .env, Java properties, spark-defaults.conf, AWS profiles and credentials, "
            "Kubernetes Secrets, ConfigMaps and containers, Compose services, namespace replies, Azure "
            "connection strings, and the jobs that `tablewright scan` finds. The extension, or else the content, "
            "decides the form. Nothing is run or expanded; what code works out at run time is listed apart.\n\n"
            "Exits with 2, and lists the names, where the file holds several sets of options and none is selected.",
        .examples = {"tablewright options prod.yaml", "tablewright options ~/.aws/credentials --select staging",
                     "kubectl get secret lake -o yaml | tablewright options -"},
        .flags = {{.names = "FILE", .help = "An option file or a job's source; - is standard input", .required = true},
                  {"--select", "NAME", "The profile, catalog, document, job, service or dotted path to take"}},
        .run = runOptions,
    };
});

} // namespace
} // namespace tablewright::cli
