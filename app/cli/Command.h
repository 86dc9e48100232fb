// SPDX-License-Identifier: MIT
#pragma once

#include "cli/JsonPrinter.h"
#include "common/Secret.h"
#include "common/Time.h"
#include "workspace/Workspace.h"

#include <future>
#include <string>
#include <vector>

namespace tablewright::cli {

using Rows = std::vector<std::vector<std::string>>;

/// The exit status of a command that ran. One that cannot run throws an Error, which exits with 2.
enum class Answer { Yes = 0, No = 1 };

/// One run of a command. Output is held back until the command returns, so that a refusal leaves none.
class Invocation {
public:
    explicit Invocation(Arguments arguments);

    const Arguments& arguments() const { return m_arguments; }
    bool wantsJson() const;
    /// --now, or the clock.
    Millis now() const { return m_now; }
    /// Reads the option files that the input flags name, but not the table.
    OpenPlan plan();
    /// The same as if --all were given, unless --table-id names one table.
    OpenPlan planAll();
    /// Opens what the input flags name.
    Workspace open() { return open(plan()); }
    Workspace open(const OpenPlan& plan);
    /// What --store names; nothing without it.
    std::optional<StoreId> store() const;
    /// --timeout, in milliseconds.
    Millis timeout() const;
    /// The value, or its label unless --reveal was given.
    std::string show(const Value& value) { return m_masker.show(value); }
    Masker& masker() { return m_masker; }

    /// One line for people, with control characters escaped.
    void line(std::string_view text = {});
    /// Lines for people, in aligned columns.
    void table(const Rows& rows, std::string_view indent = {});
    /// An empty line, a heading and an indented table; nothing without rows.
    void section(std::string_view heading, const Rows& rows);
    /// A document with a list() in it is printed as it is made, so nothing may be refused from here on.
    void json(const Json& document);
    /// For a member of that document that may be long. What `items` refers to must last until json().
    Json list(JsonPrinter::Items items);
    /// Exactly these bytes.
    void raw(std::string_view text) { m_output += text; }
    /// The same, or with --json a document that holds them as "text".
    void script(std::string_view text);
    /// A line on standard error, at once.
    void complain(std::string_view text);
    /// The same, marked as a warning.
    void warn(std::string_view text) { complain("warning: " + std::string(text)); }
    const std::string& output() const { return m_output; }
    /// Prints what has been held back. Throws Error.
    void flush();

private:
    Arguments m_arguments;
    Millis m_now;
    Masker m_masker;
    std::future<void> m_catalogsRead;
    JsonPrinter m_json;
    std::string m_output;
};

struct Command {
    std::string name;
    std::string summary; ///< One line, for the list of commands.
    std::string details; ///< For its own help: what it does, and its exit status.
    std::vector<std::string> examples;
    bool takesTable = false; ///< It also has inputFlags().
    std::vector<Flag> flags; ///< Beside --json, --reveal and -v, which every command has.
    Answer (*run)(Invocation& invocation) = nullptr;
};

/// Each command's file adds it to the program with one constant of this type.
struct Registration {
    explicit Registration(Command (*describe)());
};

/// Throws an Error if standard output cannot take it.
void printOutput(std::string_view text);

/// In the order in which help lists them.
const std::vector<Command>& commands();
/// For the commands that reach the network.
Flag timeoutFlag();
/// The flags that every command has.
const std::vector<Flag>& commonFlags();
/// Its own flags, the inputs if it takes a table, and the common ones.
std::vector<Flag> allFlags(const Command& command);

} // namespace tablewright::cli
