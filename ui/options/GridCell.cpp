// SPDX-License-Identifier: MIT
#include "options/GridCell.h"

#include "common/Text.h"
#include "common/Uri.h"
#include "session/Pending.h"
#include "session/Session.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

namespace tablewright {
namespace {

using CellState = GridCell::State;

QString candidatesText(const std::vector<const Assignment*>& assignments, Session& session)
{
    QStringList texts;
    for (const Assignment* assignment : assignments) {
        texts << (assignment->value.empty() ? QObject::tr("(empty)") : session.show(assignment->value));
    }
    texts.removeDuplicates();
    // Two long candidates would both be cut short; the inspector has room for them.
    constexpr int longest = 24;
    const QString all = texts.join(QObject::tr(" or "));
    return texts.size() > 1 && all.size() > longest ? QObject::tr("one of %n value(s)", nullptr, asCount(texts.size()))
                                                    : all;
}

GridCell undeterminedCell(const ResolvedStore& store)
{
    std::size_t most = 2;
    for (const Setting& setting : store.settings) {
        most = setting.isUndetermined() ? std::max(most, setting.candidates.size()) : most;
    }
    return {CellState::Undetermined, QObject::tr("one of %1, at random").arg(most), Severity::Error};
}

GridCell endpointCell(const ResolvedStore& store, Session& session)
{
    const Connection& connection = store.connection;
    if (connection.endpoint) {
        const QString endpoint = session.show(*connection.endpoint);
        return {CellState::Summary, endpoint.startsWith("https://") ? endpoint.mid(8) : endpoint};
    }
    return connection.endpointRaces
               ? undeterminedCell(store)
               : GridCell{CellState::Empty, connection.credential == Credential::None ? "–" : QObject::tr("default")};
}

GridCell credentialCell(const Grid& grid, const GridColumn& column)
{
    const Connection& connection = column.store->connection;
    if (connection.credentialRaces) {
        return undeterminedCell(*column.store);
    }
    if (!connection.credential) {
        return {CellState::Summary, qt(describeSigner(connection)), Severity::Error};
    }
    const bool ambient = connection.credential == Credential::Ambient;
    GridCell cell{CellState::Summary,
                  ambient ? QObject::tr("host's identity") : qt(credentialTitle(*connection.credential))};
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
        return endpointCell(store, session);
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
    static const std::map<State, QString> words = {{State::Empty, QObject::tr("not set")},
                                                   {State::Written, QObject::tr("shared")},
                                                   {State::Inherited, QObject::tr("inherited")},
                                                   {State::Own, QObject::tr("own value")},
                                                   {State::Binding, QObject::tr("from base_store_params")},
                                                   {State::Environment, QObject::tr("from the environment")},
                                                   {State::Outranked, QObject::tr("not used")},
                                                   {State::NotRead, QObject::tr("not read")},
                                                   {State::Undetermined, QObject::tr("picked at random")}};
    QStringList parts;
    if (words.contains(state)) {
        parts << words.at(state);
    }
    if (trouble) {
        parts << severityWord(*trouble);
    }
    return parts.join(", ");
}

GridCell makeCell(const Grid& grid, const GridRow& row, const GridColumn& column, Session& session)
{
    if (row.isSummary()) {
        return column.store ? summaryCell(grid, row, column, session) : GridCell{CellState::Summary};
    }
    GridCell cell = settingCell(row, column.store, session);
    if (cell.state != CellState::Inherited) {
        cell.unsaved = std::ranges::any_of(assignmentsAt(row, column.store), [&](const Assignment* assignment) {
            return isUnsavedValue(session, *assignment);
        });
    }
    if (const Finding* finding = grid.findingAt(row, column); finding && finding->severity != Severity::Note) {
        cell.trouble = finding->severity;
        cell.text = cell.state == CellState::Empty ? QObject::tr("not set") : cell.text;
    }
    return cell;
}

QString rowTitle(const GridRow& row)
{
    static const std::array summaries = {QObject::tr("Provider"), QObject::tr("Endpoint"), QObject::tr("Credential"),
                                         QObject::tr("Expires")};
    return row.isSummary() ? summaries.at(static_cast<std::size_t>(row.kind)) : shown(row.name);
}

QString columnTitle(const GridColumn& column)
{
    return !column.store              ? QObject::tr("Shared")
           : column.stores.size() > 1 ? QObject::tr("%n identical base(s)", nullptr, asCount(column.stores.size()))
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
    std::vector<const Assignment*> unread;
    if (store->id.base) {
        for (auto [given, end] = row.unread.equal_range(*store->id.base); given != end; ++given) {
            unread.push_back(given->second);
        }
    }
    return unread;
}

} // namespace tablewright
