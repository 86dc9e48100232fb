// SPDX-License-Identifier: MIT
#include "workspace/Arguments.h"

#include "common/Error.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <map>

namespace tablewright {
namespace {

CLI::Option* declare(CLI::App& parser, const Flag& flag)
{
    if (flag.isPositional()) {
        return parser.add_option(flag.names)->take_all()->allow_extra_args(flag.repeatable);
    }
    if (flag.value.empty()) {
        return parser.add_flag(flag.names)->disable_flag_override();
    }
    return parser.add_option(flag.names)->type_name(flag.value)->take_all();
}

/// The parser's own message would repeat the word, which may be a secret that lost its flag.
void refuseLeftovers(const std::vector<Flag>& flags, const std::vector<std::string>& leftovers)
{
    for (const std::string& word : leftovers) {
        if (word == "--") {
            continue;
        }
        if (!word.starts_with('-') || word == "-") {
            throw Error("there are too many arguments; put a value that holds spaces in quotes");
        }
        std::vector<std::string> known;
        known.reserve(flags.size());
        for (const Flag& flag : flags) {
            known.push_back(flag.name());
        }
        const std::string name = word.substr(0, word.starts_with("--") ? word.find('=') : 2);
        throw Error("there is no flag " + name + suggestion(name, known));
    }
}

} // namespace

Arguments parseArguments(const std::vector<Flag>& flags, const std::vector<std::string>& words)
{
    CLI::App parser;
    parser.set_help_flag();
    parser.allow_extras();
    std::map<const CLI::Option*, const Flag*> declared;
    for (const Flag& flag : flags) {
        declared[declare(parser, flag)] = &flag;
    }
    try {
        parser.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
        throw Error(error.what());
    }
    refuseLeftovers(flags, parser.remaining());

    Arguments arguments;
    std::map<const CLI::Option*, std::size_t> uses;
    for (const CLI::Option* option : parser.parse_order()) {
        const Flag& flag = *declared.at(option);
        const bool isSwitch = !flag.isPositional() && flag.value.empty();
        arguments.given.emplace_back(flag.name(), isSwitch ? "" : option->results().at(uses[option]++));
    }
    for (const Flag& flag : flags) {
        if (flag.required && !arguments.has(flag.name())) {
            throw Error(flag.name() + (flag.isPositional() || flag.value.empty() ? "" : ' ' + flag.value) +
                        " is required");
        }
    }
    return arguments;
}

} // namespace tablewright
