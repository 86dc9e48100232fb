// SPDX-License-Identifier: MIT
#include "cli/Help.h"

#include "common/Encoding.h"
#include "common/Text.h"

#include <fmt/core.h>

namespace tablewright::cli {
namespace {

/// Lines of roff that show the text as it is; an empty line starts a paragraph.
std::string roffLines(std::string_view text)
{
    std::string lines;
    for (std::string_view line : split(text, '\n')) {
        lines += line.empty() ? ".sp" : "\\&";
        while (const auto point = firstCodePoint(line)) {
            const bool literal = point->value < 0x7F && !contains("\\-'`~^", line.substr(0, 1));
            lines += literal               ? std::string(1, line.front())
                     : point->value < 0x7F ? fmt::format("\\N'{}'", static_cast<unsigned>(point->value))
                                           : fmt::format("\\[u{:04X}]", static_cast<unsigned>(point->value));
            line.remove_prefix(point->size);
        }
        lines += '\n';
    }
    return replaceAll(lines, "\\N'45'", "\\-");
}

std::string roffItem(std::string_view term, std::string_view text)
{
    return ".TP\n.B\n" + roffLines(term) + roffLines(text);
}

std::string roffFlags(const std::vector<Flag>& flags)
{
    std::string text;
    for (const Flag& flag : flags) {
        text += roffItem(flag.label(), flag.help);
    }
    return text;
}

std::string roffCommand(const Command& command)
{
    std::string text =
        fmt::format(".SS {}\n.B\n{}.PP\n{}{}", command.name, roffLines(usageOf(command)),
                    roffLines(command.details.empty() ? command.summary : command.details), roffFlags(command.flags));
    for (const std::string& example : command.examples) {
        text += ".IP $ 2\n" + roffLines(exampleLine(example));
    }
    return text;
}

Answer runManual(Invocation& invocation)
{
    std::string page = ".TH TABLEWRIGHT 1 \"\" \"tablewright " TW_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
                       ".SH NAME\ntablewright \\- storage options and write paths of Lance and Delta Lake tables\n"
                       ".SH SYNOPSIS\n.B tablewright\n[TABLE] [inputs]\n.br\n.B tablewright\nCOMMAND [flags]\n"
                       ".SH DESCRIPTION\n";
    page +=
        roffLines(programSummary) + roffLines("Without a command, it opens the window. It never writes to a table.");
    page += ".SH COMMANDS\n";
    for (const Command& command : commands()) {
        page += roffCommand(command);
    }
    page += ".SH INPUTS\nThe window, and every command that takes a TABLE, take these.\n" + roffFlags(inputFlags());
    page += ".SH COMMON FLAGS\n" + roffFlags(commonFlags());
    invocation.script(page + ".SH EXIT STATUS\n" + roffLines(exitStatuses));
    return Answer::Yes;
}

const Registration manualCommand([] {
    return Command{
        .name = "manual",
        .summary = "Print the manual page, for man",
        .details = "Prints the manual page in roff. An installed tablewright has it in place already.",
        .examples = {"tablewright manual | man -l -"},
        .run = runManual,
    };
});

} // namespace
} // namespace tablewright::cli
