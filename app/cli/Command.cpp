// SPDX-License-Identifier: MIT
#include "cli/Command.h"

#include "catalog/PropertyCatalog.h"
#include "catalog/SecretNames.h"
#include "cli/Waiting.h"
#include "common/Encoding.h"
#include "common/Text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <span>
#include <utility>

namespace tablewright::cli {
namespace {

std::vector<Command (*)()>& registered()
{
    static std::vector<Command (*)()> describers;
    return describers;
}

/// In a terminal's cells: East Asian characters and emoji take two, and combining marks none.
std::size_t displayWidth(std::string_view text)
{
    std::size_t width = 0;
    while (const auto point = firstCodePoint(text)) {
        const auto within = [&](char32_t first, char32_t last) {
            return point->value >= first && point->value <= last;
        };
        const bool wide = within(0x2E80, 0xA4CF) || within(0xAC00, 0xD7A3) || within(0xFF01, 0xFF60) ||
                          within(0x1F300, 0x1FAFF) || within(0x20000, 0x3FFFD);
        width += wide ? 2 : within(0x300, 0x36F) ? 0 : 1;
        text.remove_prefix(point->size);
    }
    return width;
}

} // namespace

void printOutput(std::string_view text)
{
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw Error({"standard output"}, std::string("cannot be written: ") + std::strerror(errno));
    }
}

Invocation::Invocation(Arguments arguments)
    : m_arguments(std::move(arguments)), m_now(m_arguments.number("--now").value_or(currentMillis())),
      m_masker(m_arguments.has("--reveal"))
{
}

bool Invocation::wantsJson() const
{
    return m_arguments.has("--json");
}

OpenPlan Invocation::plan()
{
    // These take a third of the time of a short command, which another core can spend while this one opens the table.
    m_catalogsRead = std::async([] {
        isSecretKey("region");
        deltaProperties();
    });
    OpenPlan planned = planOpen(m_arguments);
    for (const std::string& notice : planned.workspace.notices) {
        warn(notice);
    }
    return planned;
}

OpenPlan Invocation::planAll()
{
    if (!m_arguments.has("--table-id")) {
        m_arguments.given.emplace_back("--all", "");
    }
    return plan();
}

Workspace Invocation::open(const OpenPlan& plan)
{
    Workspace workspace = openWorkspace(plan, Waiting("Reading the table").progress());
    for (const std::string& notice : std::span(workspace.notices).subspan(plan.workspace.notices.size())) {
        warn(notice);
    }
    if (workspace.inputs.engine.basis() == Basis::Guess) {
        warn(workspace.inputs.engine.describeBasis());
    }
    return workspace;
}

std::optional<StoreId> Invocation::store() const
{
    const std::optional<std::string> text = m_arguments.value("--store");
    const std::optional<StoreId> id = text ? StoreId::parse(*text) : std::nullopt;
    if (text && !id) {
        throw Error("--store takes primary or a base's id, not \"" + *text + '"');
    }
    return id;
}

Millis Invocation::timeout() const
{
    constexpr double longest = 3600;
    const std::optional<std::string> text = m_arguments.value("--timeout");
    if (!text) {
        return ConnectPolicy().timeout;
    }
    double seconds = 0;
    const char* end = text->data() + text->size();
    const bool inRange =
        std::from_chars(text->data(), end, seconds).ptr == end && seconds >= 0.01 && seconds <= longest;
    if (!inRange) {
        throw Error("--timeout takes a number of seconds from 0.01 to 3600");
    }
    return static_cast<Millis>(seconds * 1000);
}

void Invocation::line(std::string_view text)
{
    m_output += printable(text) + '\n';
}

void Invocation::table(const Rows& rows, std::string_view indent)
{
    // One very long cell pushes only its own row out of line.
    constexpr std::size_t widest = 64;
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            const std::size_t width = displayWidth(printable(row[column]));
            widths[column] = std::max(widths[column], width <= widest ? width : 0);
        }
    }
    for (const auto& row : rows) {
        std::string text(indent);
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string cell = printable(row[column]);
            text += cell;
            if (widths[column] > 0 || !cell.empty()) {
                text.append(widths[column] - std::min(widths[column], displayWidth(cell)) + 2, ' ');
            }
        }
        text.erase(text.find_last_not_of(' ') + 1);
        m_output += text + '\n';
    }
}

void Invocation::section(std::string_view heading, const Rows& rows)
{
    if (!rows.empty()) {
        line();
        line(heading);
        table(rows, "  ");
    }
}

void Invocation::json(const Json& document)
{
    constexpr std::size_t mostHeldBack = 1 << 16;
    m_json.print(document, m_output, [this] {
        if (m_output.size() > mostHeldBack) {
            flush();
        }
    });
}

Json Invocation::list(JsonPrinter::Items items)
{
    return m_json.list(std::move(items));
}

void Invocation::flush()
{
    printOutput(m_output);
    m_output.clear();
}

void Invocation::script(std::string_view text)
{
    if (wantsJson()) {
        json({{"text", text}});
    } else {
        raw(text);
    }
}

void Invocation::complain(std::string_view text)
{
    std::fputs(("tablewright: " + printable(text) + '\n').c_str(), stderr);
}

Registration::Registration(Command (*describe)())
{
    registered().push_back(describe);
}

const std::vector<Command>& commands()
{
    static const std::vector<Command> all = [] {
        // As an admin meets them; any other follows.
        constexpr std::string_view order =
            " inspect options resolve check scan clients secrets fix set unset diff history depends paths audit "
            "export probe tables init rules screenshot ";
        std::vector<Command> described;
        std::ranges::transform(registered(), std::back_inserter(described), [](auto describe) { return describe(); });
        std::ranges::sort(described, {}, [&](const Command& command) {
            return std::pair(order.find(' ' + command.name + ' '), command.name);
        });
        return described;
    }();
    return all;
}

Flag timeoutFlag()
{
    return {"--timeout", "SECONDS", "How long a server may stay silent (default 15)"};
}

const std::vector<Flag>& commonFlags()
{
    static const std::vector<Flag> flags = {
        {"--json", "", "Print one JSON document instead of text", false, false, "Every command"},
        {"--reveal", "", "Show secrets instead of labels such as \"secret A\"", false, false, "Every command"},
        {"-v,--verbose", "", "Log steps to standard error; -vv logs their details", true, false, "Every command"},
        {"-h,--help", "", "Show this help", false, false, "Every command"},
    };
    return flags;
}

std::vector<Flag> allFlags(const Command& command)
{
    std::vector<Flag> flags = command.flags;
    const auto addMissing = [&](const std::vector<Flag>& more) {
        std::ranges::copy_if(more, std::back_inserter(flags), [&](const Flag& flag) {
            return std::ranges::find(command.flags, flag.name(), &Flag::name) == command.flags.end();
        });
    };
    if (command.takesTable) {
        addMissing(inputFlags());
    }
    addMissing(commonFlags());
    return flags;
}

} // namespace tablewright::cli
