// SPDX-License-Identifier: MIT
#include "clients/Matrix.h"

#include "common/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace tablewright {
namespace {

constexpr std::size_t commitsThatNameWriters = 50;

RightChange changeOfRight(const Engine& engine, const EditOutcome& outcome, Right right)
{
    RightChange change{.after = permissionOf(engine, *outcome.after, right)};
    change.before = outcome.before == outcome.after ? change.after : permissionOf(engine, *outcome.before, right);
    if (change.after.ability == Ability::No) {
        change.worksFrom = firstVersionWith(engine, *outcome.after, right);
    }
    return change;
}

bool haveSameAnswers(const ClientRow& a, const ClientRow& b)
{
    const auto answers = [](const ClientRow& row) {
        return std::tuple(row.client.engine.id(), row.basis(), row.read.before.ability, row.read.after.ability,
                          row.write.before.ability, row.write.after.ability);
    };
    return answers(a) == answers(b);
}

} // namespace

bool ClientRow::isShutOut() const
{
    return read.after.ability == Ability::No ||
           (client.use == Client::Use::Write && write.after.ability == Ability::No);
}

std::vector<std::string> ClientRow::blockedBy() const
{
    std::vector<std::string> names = read.after.blockedBy;
    std::ranges::copy_if(write.after.blockedBy, std::back_inserter(names),
                         [&](const std::string& name) { return std::ranges::count(read.after.blockedBy, name) == 0; });
    return names;
}

std::string ClientRow::note() const
{
    std::vector<std::string> notes;
    for (const std::string* text : {&read.after.note, &write.after.note, &read.after.remark, &write.after.remark}) {
        if (!text->empty() && std::ranges::count(notes, *text) == 0) {
            notes.push_back(*text);
        }
    }
    return join(notes, " ");
}

std::string ClientRow::upgradeHint() const
{
    if (read.worksFrom && read.worksFrom == write.worksFrom) {
        return fmt::format("Version {} reads it and appends.", *read.worksFrom);
    }
    std::vector<std::string> hints;
    for (const auto& [change, verb] : {std::pair{&read, "reads it"}, {&write, "appends"}}) {
        if (change->worksFrom) {
            hints.push_back(fmt::format("Version {} {}.", *change->worksFrom, verb));
        }
    }
    return join(hints, " ");
}

std::vector<ClientRow> clientRows(const std::vector<Client>& clients, const EditOutcome& outcome)
{
    std::vector<ClientRow> rows;
    for (const Client& client : clients) {
        if (client.engine.takes(outcome.after->format)) {
            rows.push_back({client, changeOfRight(client.engine, outcome, Right::Read),
                            changeOfRight(client.engine, outcome, Right::Append)});
        }
    }
    return rows;
}

std::vector<Client> knownClients(Format format)
{
    std::vector<Client> clients;
    for (const Engine& library : Engine::all(Engine::Role::Client, format)) {
        for (const Engine& release : knownReleases(library, format)) {
            clients.push_back(Client::of(release));
        }
    }
    return clients;
}

const std::vector<Client>& clientsThatCount(const Inputs& inputs)
{
    return inputs.clients.empty() ? inputs.writers : inputs.clients;
}

bool failsClient(const Inputs& inputs, const ClientRow& row)
{
    return row.loses() || (!inputs.clients.empty() && row.isShutOut());
}

bool locksAnyoneOut(const EditOutcome& outcome)
{
    return std::ranges::any_of(knownClients(outcome.after->format),
                               [&](const Client& client) { return clientRows({client}, outcome).front().loses(); });
}

std::vector<ClientSpan> foldVersions(const std::vector<ClientRow>& rows)
{
    std::vector<ClientSpan> spans;
    for (auto first = rows.begin(); first != rows.end();) {
        const auto end =
            std::find_if(first, rows.end(), [&](const ClientRow& row) { return !haveSameAnswers(*first, row); });
        const ClientRow& last = *std::prev(end);
        const std::string& name = last.client.name;
        spans.push_back(
            {first->client.engine.writerTitle() + (&last == &*first ? "" : " to " + name.substr(name.find('@') + 1)),
             last});
        first = end;
    }
    return spans;
}

std::string describeLosses(const std::vector<ClientRow>& rows, bool yours)
{
    const auto count = [&](auto holds) {
        std::set<std::string> clients;
        for (const ClientRow& row : rows) {
            if (holds(row)) {
                clients.insert(yours ? row.client.name : row.client.engine.id());
            }
        }
        return clients.size();
    };
    const std::size_t all = count([](const ClientRow& /*row*/) { return true; });
    const std::size_t readers = count([](const ClientRow& row) { return row.read.isLost(); });
    const std::size_t writers = count([](const ClientRow& row) { return row.losesWrite(); });
    if (readers == 0 && writers == 0) {
        return {};
    }
    const std::size_t first = readers > 0 ? readers : writers;
    const std::string subject = !yours     ? fmt::format("Some versions of {} of the {} known clients", first, all)
                                : all == 1 ? "Your client"
                                           : fmt::format("{} of your {} clients", first, all);
    const std::size_t onlyWriters = count([](const ClientRow& row) { return row.losesWrite() && !row.read.isLost(); });
    const bool more = yours && readers > 0 && onlyWriters > 0;
    return fmt::format(
        "{} {} {} access{}.", subject, yours && first == 1 ? "loses" : "lose", readers > 0 ? "read" : "write",
        more ? fmt::format(", and {} more {} write access", onlyWriters, onlyWriters == 1 ? "loses" : "lose") : "");
}

std::string describeUndo(const EditOutcome& outcome)
{
    if (!outcome.result || outcome.undo() == Undo::Unset) {
        return {};
    }
    return outcome.undo() == Undo::Never ? "This cannot be undone."
                                         : "Unsetting the property does not undo this; only Spark's DROP FEATURE does.";
}

std::vector<Client> recentWriters(const TableSource& source, Progress& progress)
{
    std::vector<Client> writers;
    std::set<std::string> seen;
    for (const CommitInfo& commit : source.recentCommits(commitsThatNameWriters, progress)) {
        const std::optional<Engine> engine =
            seen.insert(commit.engine).second ? clientSigning(commit.engine, source.table()->format) : std::nullopt;
        if (engine &&
            std::ranges::none_of(writers, [&](const Client& each) { return each.engine.id() == engine->id(); })) {
            writers.push_back(Client::of(*engine, fmt::format("wrote version {}", commit.version)));
        }
    }
    return writers;
}

} // namespace tablewright
