// SPDX-License-Identifier: MIT
#include "catalog/Secrecy.h"
#include "cli/Handover.h"
#include "cli/Help.h"
#include "common/Log.h"
#include "common/Paths.h"
#include "common/Text.h"

#include <QThread>
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <new>

namespace tablewright::cli {
namespace {

using Words = std::vector<std::string>;

bool asksForHelp(const Words& words)
{
    return std::any_of(words.begin(), std::ranges::find(words, "--"),
                       [](const std::string& word) { return word == "--help" || word == "-h"; });
}

/// A first word that is no command is a table, unless it is neither a path nor a URI.
void refuseUnknownWord(const std::string& word)
{
    if (word.starts_with('-') || word.find_first_of("/.") != std::string::npos || pathExists(word)) {
        return;
    }
    Words names;
    for (const Command& command : commands()) {
        names.push_back(command.name);
    }
    const std::string hint = suggestion(word, names);
    throw Error(fmt::format("there is no command or table named \"{}\"{}", word,
                            hint.empty() ? "; tablewright --help lists the commands" : hint));
}

Answer runCommand(const Command& command, const Words& words)
{
    Arguments arguments;
    try {
        arguments = parseArguments(allFlags(command), words);
    } catch (const Error& error) {
        throw Error(fmt::format("{} (see tablewright {} --help)", error.what(), command.name));
    }
    setVerbosity(static_cast<int>(arguments.values("--verbose").size()));
    Invocation invocation(std::move(arguments));
    const Answer answer = command.run(invocation);
    invocation.flush();
#ifdef NDEBUG
    // Waiting for catalogs that were not needed, and freeing them, would take a fifth of a short command.
    std::_Exit(static_cast<int>(answer));
#endif
    return answer;
}

Answer dispatch(Words words)
{
    if (!words.empty() && words.front() == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    const auto first = std::ranges::find_if(words, [](const std::string& word) {
        return word != "-v" && word != "-vv" && word != "--verbose" && word != "--json" && word != "--reveal";
    });
    const std::string name = first == words.end() ? "-" : *first;
    if (const auto command = std::ranges::find(commands(), name, &Command::name); command != commands().end()) {
        words.erase(first);
        if (!asksForHelp(words)) {
            return runCommand(*command, words);
        }
        printOutput(commandHelp(*command));
    } else if (name == "--version") {
        printOutput("tablewright " TW_VERSION "\n");
    } else {
        refuseUnknownWord(name);
        if (!asksForHelp(words)) {
            handOverToWindow(words);
        }
        printOutput(programHelp());
    }
    return Answer::Yes;
}

int refuseWith(const std::string& message)
{
    std::fputs(("tablewright: " + printable(redact(message)) + '\n').c_str(), stderr);
    return 2;
}

/// Unwinding can itself need memory, and some libraries and threads cannot unwind at all. Output is held back until a
/// command is done, and a file is replaced only once its new content is whole, so stopping at once loses nothing.
[[noreturn]] void stopForLackOfMemory()
{
    std::fputs("tablewright: out of memory\n", stderr);
    std::_Exit(2);
}

} // namespace
} // namespace tablewright::cli

int main(int argc, char** argv)
{
    using namespace tablewright;
    std::set_new_handler(cli::stopForLackOfMemory);
    // With no QCoreApplication, Qt takes the first thread that uses it for the main one, and keeps it after its end.
    QThread::currentThread();
    try {
        return static_cast<int>(cli::dispatch({argv + std::min(argc, 1), argv + argc}));
    } catch (const ChoiceNeeded& choice) {
        return cli::refuseWith(std::string(choice.what()) + " (put --select NAME after the file)");
    } catch (const std::bad_alloc&) {
        cli::stopForLackOfMemory();
    } catch (const std::exception& error) {
        return cli::refuseWith(error.what());
    }
}
