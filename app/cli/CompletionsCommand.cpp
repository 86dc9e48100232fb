// SPDX-License-Identifier: MIT
#include "cli/Command.h"

#include "common/Text.h"
#include "export/Export.h"
#include "options/Quoting.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright::cli {
namespace {

/// The words that a flag takes, with spaces between them; empty where it takes a file or anything.
std::string choicesOf(const Flag& flag)
{
    std::vector<std::string> words;
    if (flag.name() == "--demo") {
        std::ranges::transform(demos(), std::back_inserter(words), [](const auto& demo) { return demo.first; });
    } else if (flag.name() == "--engine") {
        std::ranges::transform(Engine::known(), std::back_inserter(words), &Engine::text);
    } else if (flag.name() == "--as") {
        for (const ExportFormat& format : exportFormats()) {
            words.emplace_back(format.name);
        }
    }
    return contains(flag.value, "|") ? replaceAll(flag.value, "|", " ") : join(words, " ");
}

std::vector<Flag> dashedFlags(const Command& command)
{
    std::vector<Flag> flags = allFlags(command);
    std::erase_if(flags, [](const Flag& flag) { return flag.isPositional(); });
    return flags;
}

/// Without a command, the program opens the window, which takes the inputs.
Command windowCommand()
{
    return {.takesTable = true, .flags = {{"--version", "", "Show the version"}}};
}

std::string bashCase(const Command& command)
{
    std::string text = fmt::format("    {})\n        case $previous in\n", command.name.empty() ? "*" : command.name);
    std::vector<std::string> names;
    for (const Flag& flag : dashedFlags(command)) {
        names.push_back(flag.name());
        if (const std::string choices = choicesOf(flag); !choices.empty()) {
            text += fmt::format("        {}) words={} ;;\n", flag.name(), shellQuoted(choices));
        }
    }
    return text + fmt::format("        *) [[ $current == -* ]] && words={} ;;\n        esac ;;\n",
                              shellQuoted(join(names, " ")));
}

std::string bashCompletions()
{
    std::string cases;
    std::vector<std::string> names;
    for (const Command& command : commands()) {
        cases += bashCase(command);
        names.push_back(command.name);
    }
    return fmt::format("_tablewright() {{\n"
                       "    local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}} words=\n"
                       "    ((COMP_CWORD == 1)) && words={}\n"
                       "    case ${{COMP_WORDS[1]}} in\n{}{}    esac\n"
                       "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
                       "}}\n"
                       "complete -o default -F _tablewright tablewright\n",
                       shellQuoted(join(names, " ")), cases, bashCase(windowCommand()));
}

std::string zshArguments(const Command& command, std::string_view positional)
{
    std::string text = "_arguments";
    for (const Flag& flag : dashedFlags(command)) {
        const std::string choices = choicesOf(flag);
        const std::string action = flag.value.empty() ? ""
                                   : choices.empty()  ? ":value:_files"
                                                      : ":value:(" + choices + ')';
        const std::string help = replaceAll(replaceAll(flag.help, "[", "\\["), "]", "\\]");
        for (const std::string_view name : split(flag.names, ',')) {
            text += " \\\n        " +
                    shellQuoted(fmt::format("{}{}[{}]{}", flag.repeatable ? "*" : "", name, help, action));
        }
    }
    return fmt::format("{} \\\n        {}", text, positional);
}

std::string zshCompletions()
{
    std::string text = "#compdef tablewright\n\nlocal -a subcommands=(\n";
    std::string cases;
    for (const Command& command : commands()) {
        text += "    " + shellQuoted(command.name + ':' + command.summary) + '\n';
        cases += fmt::format("{})\n    shift words\n    ((CURRENT--))\n    {} ;;\n", command.name,
                             zshArguments(command, "'*:file:_files'"));
    }
    return fmt::format("{})\n"
                       "if ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then\n"
                       "    _describe command subcommands\n"
                       "    _files\n"
                       "    return\n"
                       "fi\n"
                       "case $words[2] in\n{}*)\n    {} ;;\nesac\n",
                       text, cases, zshArguments(windowCommand(), "'*:table:_files'"));
}

std::string fishFlags(const Command& command, const std::string& condition)
{
    std::string text;
    for (const Flag& flag : dashedFlags(command)) {
        text += "complete -c tablewright -n " + shellQuoted(condition);
        for (const std::string_view name : split(flag.names, ',')) {
            text +=
                name.starts_with("--") ? fmt::format(" -l {}", name.substr(2)) : fmt::format(" -s {}", name.substr(1));
        }
        const std::string choices = choicesOf(flag);
        text += flag.value.empty() ? "" : choices.empty() ? " -r" : " -x -a " + shellQuoted(choices);
        text += " -d " + shellQuoted(flag.help) + '\n';
    }
    return text;
}

std::string fishCompletions()
{
    std::string text = fishFlags(windowCommand(), "__fish_use_subcommand");
    for (const Command& command : commands()) {
        text += fmt::format("complete -c tablewright -n __fish_use_subcommand -a {} -d {}\n", command.name,
                            shellQuoted(command.summary));
        text += fishFlags(command, "__fish_seen_subcommand_from " + command.name);
    }
    return text;
}

Answer runCompletions(Invocation& invocation)
{
    const std::string shell = *invocation.arguments().value("SHELL");
    if (shell != "bash" && shell != "zsh" && shell != "fish") {
        throw Error(fmt::format("there are completions for bash, zsh and fish, not for \"{}\"", shell));
    }
    invocation.script(shell == "bash" ? bashCompletions() : shell == "zsh" ? zshCompletions() : fishCompletions());
    return Answer::Yes;
}

const Registration completionsCommand([] {
    return Command{
        .name = "completions",
        .summary = "Print a shell's completions for these commands",
        .details = "Prints the completions for a shell. An installed tablewright has them in place already.",
        .examples = {"source <(tablewright completions bash)",
                     "tablewright completions fish > ~/.config/fish/completions/tablewright.fish"},
        .flags = {{.names = "SHELL", .help = "bash, zsh or fish", .required = true}},
        .run = runCompletions,
    };
});

} // namespace
} // namespace tablewright::cli
