// SPDX-License-Identifier: MIT
#include "clients/ClientMatrix.h"

#include "common/Text.h"
#include "widgets/Strings.h"

#include <QHeaderView>

#include <algorithm>

namespace tablewright {
namespace {

constexpr int clientRowRole = Qt::UserRole;

QString abilityInWords(Ability ability)
{
    return ability == Ability::Yes  ? QObject::tr("Yes")
           : ability == Ability::No ? QObject::tr("No")
                                    : QObject::tr("Unknown");
}

/// Only a right that matters to the client, and is lost or in doubt, has colour.
Cell rightCell(const RightChange& change, bool matters)
{
    const Ability after = change.after.ability;
    const Icon icon = after == Ability::Yes ? Icon::Tick : after == Ability::No ? Icon::Close : Icon::Unknown;
    if (change.before.ability == after) {
        return {abilityInWords(after), after == Ability::Yes ? Tone::Plain : Tone::Muted, TextStyle::Body, icon,
                after == Ability::Yes ? Tone::Good : Tone::Muted};
    }
    const Tone tone = !matters                ? Tone::Muted
                      : after == Ability::Yes ? Tone::Good
                      : change.isLost()       ? Tone::Error
                                              : Tone::Warning;
    return {abilityInWords(change.before.ability) + " → " + abilityInWords(after), tone, TextStyle::Strong, icon};
}

QString basisInWords(const std::optional<Basis>& basis)
{
    if (!basis) {
        return QObject::tr("Not known");
    }
    return basis == Basis::Documented ? QObject::tr("Its manual")
           : basis == Basis::Read     ? QObject::tr("Its source")
                                      : QObject::tr("A test run");
}

} // namespace

ClientMatrix::ClientMatrix(QWidget* parent)
    : CellTable(
          {{tr("Client"), 200}, {tr("Reads"), 112}, {tr("Appends"), 112}, {tr("Blocked by")}, {tr("Known from"), 96}},
          parent)
{
    setFrameShape(QFrame::StyledPanel);
}

void ClientMatrix::present(const std::vector<Group>& groups, int mostRows)
{
    const std::string selected = current() ? current()->client.name : "";
    const QSignalBlocker quiet(this);
    clear();
    m_rows.clear();
    for (const Group& group : groups) {
        if (!group.title.isEmpty() && !group.spans.empty()) {
            std::vector<Cell> heading(columnCount(), {.shaded = true});
            heading[0] = {.text = group.title, .tone = Tone::Muted, .style = TextStyle::SmallStrong, .shaded = true};
            addRow(heading)->setFlags(Qt::NoItemFlags);
        }
        for (const ClientSpan& span : group.spans) {
            addSpan(span);
            if (span.row.client.name == selected && !currentItem()) {
                setCurrentItem(topLevelItem(topLevelItemCount() - 1));
            }
        }
    }
    setFixedHeight(header()->sizeHint().height() + std::min(topLevelItemCount(), mostRows) * tablewright::rowHeight +
                   2 * frameWidth());
}

void ClientMatrix::addSpan(const ClientSpan& span)
{
    const ClientRow& row = span.row;
    const Client::Use use = row.client.use;
    const QString title = use == Client::Use::Unstated ? "%1"
                          : use == Client::Use::Read   ? tr("%1 (reads)")
                                                       : tr("%1 (writes)");
    QTreeWidgetItem* item =
        addRow({{title.arg(shown(span.title)), Tone::Plain, row.loses() ? TextStyle::Strong : TextStyle::Body},
                rightCell(row.read, true),
                rightCell(row.write, use != Client::Use::Read),
                {shown(join(row.blockedBy(), ", ")), Tone::Muted},
                {basisInWords(row.basis()), Tone::Muted, TextStyle::Small}});
    item->setData(0, clientRowRole, static_cast<int>(m_rows.size()));
    m_rows.push_back(row);
}

const ClientRow* ClientMatrix::current() const
{
    const QVariant index = currentItem() ? currentItem()->data(0, clientRowRole) : QVariant();
    return index.isValid() ? &m_rows.at(index.toUInt()) : nullptr;
}

} // namespace tablewright
