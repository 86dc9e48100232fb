// SPDX-License-Identifier: MIT
#include "cli/Help.h"

#include <fmt/core.h>

namespace tablewright::cli {

std::string usageOf(const Command& command)
{
    std::string usage = "tablewright " + command.name + (command.takesTable ? " TABLE" : "");
    for (const Flag& flag : command.flags) {
        if (flag.isPositional()) {
            usage += flag.required ? ' ' + flag.names : " [" + flag.names + ']';
        } else if (flag.required) {
            usage += ' ' + flag.name() + ' ' + flag.value;
        }
    }
    return usage + " [flags]";
}

std::string exampleLine(const std::string& example)
{
    return example.find("tablewright ") != std::string::npos ? example : "tablewright " + example;
}

std::string programHelp()
{
    std::string help = wrapped(programSummary) + "\n"
                                                 "Usage:\n"
                                                 "  tablewright [TABLE] [inputs]   open the window\n"
                                                 "  tablewright COMMAND [flags]    print what the window shows\n"
                                                 "  tablewright COMMAND --help     describe a command and its flags\n"
                                                 "  tablewright --version\n"
                                                 "\nCommands:\n";
    for (const Command& command : commands()) {
        help += fmt::format("  {:<13}{}", command.name, wrapped(command.summary, 15));
    }
    help += "\nDemos, which take the place of a TABLE as --demo NAME:\n";
    for (const auto& [name, description] : demos()) {
        help += fmt::format("  {:<13}{}", name, wrapped(description, 15));
    }
    return help +
           "\nExamples:\n"
           "  tablewright --demo conflicts\n"
           "  tablewright check --demo conflicts\n"
           "  tablewright resolve events.lance --location s3://lake/events.lance -f prod.json\n"
           "\nExit status:\n  " +
           wrapped(exitStatuses, 2);
}

std::string commandHelp(const Command& command)
{
    std::string help = fmt::format("Usage: {}\n\n{}", usageOf(command),
                                   wrapped(command.details.empty() ? command.summary : command.details));
    help += command.examples.empty() ? "" : "\nExamples:\n";
    for (const std::string& example : command.examples) {
        help += "  " + exampleLine(example) + '\n';
    }
    return help + describeFlags(allFlags(command));
}

} // namespace tablewright::cli
