// SPDX-License-Identifier: MIT
#include "Command.h"

#include <nlohmann/json.hpp>

namespace tablewright::cli {
namespace {

Answer runTables(Invocation& invocation)
{
    const Arguments& arguments = invocation.arguments();
    Progress progress;
    const std::vector<std::string> tables = listNamespaceTables(
        {.url = *arguments.value("URL"), .headerFile = arguments.value("--header-file").value_or("")},
        {.timeout = invocation.timeout()}, progress);
    if (invocation.wantsJson()) {
        invocation.json({{"tables", tables}});
        return Answer::Yes;
    }
    for (const std::string& table : tables) {
        invocation.line(table);
    }
    return Answer::Yes;
}

const Registration tablesRegistration([] {
    return Command{.name = "tables",
                   .summary = "List the tables of a Lance REST namespace",
                   .details = "Prints each table's id on a line, as --table-id takes it.",
                   .examples = {"tablewright tables https://catalog.example.com --header-file headers.json"},
                   .flags = {{.names = "URL", .help = "The namespace's address", .required = true},
                             {"--header-file", "FILE", "An option file of HTTP headers for the namespace"},
                             timeoutFlag()},
                   .run = runTables};
});

} // namespace
} // namespace tablewright::cli
