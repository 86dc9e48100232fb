// SPDX-License-Identifier: MIT
#include "options/GridCell.h"

#include "common/Text.h"
#include "common/Uri.h"
#include "session/Session.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"

namespace tablewright {
namespace {

using CellState = GridCell::State;

QString candidatesText(const std::vector<const Assignment*>& assignments, Session& session)
{
    QStringList texts;
    for (const Assignment* assignment : assignments) {
        texts << (assignment->value.empty() ? "(empty)" : session.show(assignment->value));
    }
    texts.removeDuplicates();
    // Two long candidates would both be cut short; the inspector has room for them.
    constexpr int longest = 24;
    const QString all = texts.join(" or ");
    return texts.size() > 1 && all.size() > longest ? QString("one of %1 values").arg(texts.size()) : all;
}

GridCell undeterminedCell()
{
    return {CellState::Undetermined, "undetermined", Severity::Error};
}

GridCell endpointCell(const Connection& connection, Session& session)
{
    if (connection.endpoint) {
        const QString endpoint = session.show(*connection.endpoint);
        return {CellState::Summary, endpoint.startsWith("https://") ? endpoint.mid(8) : endpoint};
    }
    return connection.endpointRaces
               ? undeterminedCell()
               : GridCell{CellState::Empty, connection.credential == Credential::None ? "–" : "default"};
}

GridCell credentialCell(const Grid& grid, const GridColumn& column)
{
    const Connection& connection = column.store->connection;
    if (connection.credentialRaces) {
        return undeterminedCell();
    }
    if (!connection.credential) {
        return {CellState::Summary, qt(describeSigner(connection)), Severity::Error};
    }
    const bool ambient = connection.credential == Credential::Ambient;
    GridCell cell{CellState::Summary, ambient ? "host's identity" : qt(credentialTitle(*connection.credential))};
    for (const Setting& setting : column.store->settings) {
        if (std::ranges::count(connection.credentialParts, setting.chosen) == 0) {
            continue;
        }
        const Finding* finding =
            grid.findingAt(grid.rows().at(grid.rowOf({.name = std::string(setting.name)})), column);
        if (finding && finding->severity != Severity::Note) {
            cell.trouble = std::max(cell.trouble, std::optional(finding->severity));
        }
    }
    return cell;
}

GridCell summaryCell(const Grid& grid, const GridRow& row, const GridColumn& column, Session& session)
{
    const ResolvedStore& store = *column.store;
    switch (row.kind) {
    case GridRow::Kind::Provider:
        return {CellState::Summary, qt(providerTitle(store.provider))};
    case GridRow::Kind::Endpoint:
        return endpointCell(store.connection, session);
    case GridRow::Kind::Credential:
        return credentialCell(grid, column);
    default:
        if (const auto expiry = store.credentialExpiresAt) {
            return {CellState::Summary, expiryBadge(*expiry, session.now()).text,
                    *expiry <= session.now() ? std::optional(Severity::Error) : std::nullopt};
        }
        return {CellState::Empty, "–"};
    }
}

CellState stateOf(const Setting& setting)
{
    if (setting.state != Setting::State::InForce) {
        return setting.state == Setting::State::Outranked ? CellState::Outranked : CellState::Undetermined;
    }
    switch (setting.chosen->source) {
    case Source::Shared:
        return CellState::Inherited;
    case Source::Scoped:
        return CellState::Own;
    case Source::Binding:
        return CellState::Binding;
    default:
        return CellState::Environment;
    }
}

GridCell settingCell(const GridRow& row, const ResolvedStore* store, Session& session)
{
    if (const Setting* setting = store ? store->setting(row.name) : nullptr) {
        return {stateOf(*setting),
                candidatesText(setting->chosen ? std::vector{setting->chosen} : setting->candidates, session)};
    }
    const std::vector<const Assignment*> written = assignmentsAt(row, store);
    if (written.empty()) {
        return {};
    }
    return {!store && row.spec ? CellState::Written : CellState::NotRead, candidatesText(written, session)};
}

} // namespace

Icon GridCell::icon() const
{
    if (state == State::Undetermined) {
        return Icon::Random;
    }
    if (trouble) {
        return iconOf(*trouble);
    }
    return state == State::Own           ? Icon::Own
           : state == State::Binding     ? Icon::Link
           : state == State::Environment ? Icon::Terminal
                                         : Icon::None;
}

Tone GridCell::tone() const
{
    const bool quiet = state == State::Empty || state == State::Inherited || isStruckOut();
    return trouble ? toneOf(*trouble) : quiet ? Tone::Muted : Tone::Plain;
}

QString GridCell::describe() const
{
    static const std::map<State, const char*> words = {{State::Empty, "not set"},
                                                       {State::Written, "shared"},
                                                       {State::Inherited, "inherited"},
                                                       {State::Own, "own value"},
                                                       {State::Binding, "from a binding"},
                                                       {State::Environment, "from the environment"},
                                                       {State::Outranked, "outranked"},
                                                       {State::NotRead, "not read"},
                                                       {State::Undetermined, "undetermined"}};
    QStringList parts;
    if (words.contains(state)) {
        parts << words.at(state);
    }
    if (trouble) {
        parts << qt(severityName(*trouble));
    }
    return parts.join(", ");
}

GridCell makeCell(const Grid& grid, const GridRow& row, const GridColumn& column, Session& session)
{
    if (row.isSummary()) {
        return column.store ? summaryCell(grid, row, column, session) : GridCell{CellState::Summary};
    }
    GridCell cell = settingCell(row, column.store, session);
    if (const Finding* finding = grid.findingAt(row, column); finding && finding->severity != Severity::Note) {
        cell.trouble = finding->severity;
        cell.text = cell.state == CellState::Empty ? "not set" : cell.text;
    }
    return cell;
}

QString rowTitle(const GridRow& row)
{
    constexpr std::array summaries = {"Provider", "Endpoint", "Signs with", "Expires"};
    return row.isSummary() ? summaries.at(static_cast<std::size_t>(row.kind)) : shown(row.name);
}

QString columnTitle(const GridColumn& column)
{
    return !column.store              ? "Shared"
           : column.stores.size() > 1 ? qt(counted(column.stores.size(), "base")) + " alike"
                                      : storeTitle(*column.store);
}

std::vector<const Assignment*> assignmentsAt(const GridRow& row, const ResolvedStore* store)
{
    if (!store) {
        return row.shared;
    }
    if (const Setting* setting = store->setting(row.name)) {
        return setting->candidates;
    }
    std::vector<const Assignment*> strays;
    if (store->id.base) {
        for (auto [stray, end] = row.strays.equal_range(*store->id.base); stray != end; ++stray) {
            strays.push_back(stray->second);
        }
    }
    return strays;
}

} // namespace tablewright
