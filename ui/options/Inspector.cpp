// SPDX-License-Identifier: MIT
#include "options/Inspector.h"

#include "catalog/Secrecy.h"
#include "catalog/Values.h"
#include "jobs/SourcePanel.h"
#include "options/GridCell.h"
#include "options/ValueEditor.h"
#include "session/Session.h"
#include "widgets/Controls.h"
#include "widgets/EmptyState.h"
#include "widgets/OpenInEditor.h"
#include "widgets/ScrollPanel.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"

#include <QScrollArea>

namespace tablewright {
namespace {

using Fate = CascadeStep::Fate;

constexpr int inspectorLead = 96;

Badge fateBadge(Fate fate)
{
    switch (fate) {
    case Fate::InForce:
        return {Icon::Tick, Tone::Plain, QObject::tr("Used")};
    case Fate::Candidate:
        return {Icon::Random, Tone::Error, QObject::tr("At random")};
    case Fate::Overridden:
        return {Icon::Close, Tone::Muted, QObject::tr("Overridden")};
    case Fate::Outranked:
        return {Icon::Close, Tone::Muted, QObject::tr("Not used")};
    default:
        return {Icon::Close, Tone::Muted, QObject::tr("Not read")};
    }
}

QBoxLayout* leadColumn(const Badge& badge)
{
    auto* label = new Label({}, TextStyle::Small);
    label->setState(badge.icon, badge.tone, badge.text);
    label->setFixedWidth(inspectorLead);
    return column({label, Slot::spring()}, 0);
}

/// What a SAS says of itself, none of which is secret; empty for any other value.
QString describeSas(const Value& value)
{
    const SasFacts sas = value.isSecret() ? readSas(value.reveal()) : SasFacts();
    if (!sas.wellFormed) {
        return {};
    }
    const QString kind = sas.permissions.empty()
                             ? QObject::tr("A SAS")
                             : QObject::tr("A SAS with the permissions %1").arg(shown(sas.permissions));
    return sas.expiresAt ? QObject::tr("%1, valid until %2").arg(kind, qt(describeInstant(*sas.expiresAt)))
                         : QObject::tr("%1, whose expiry only its stored policy knows").arg(kind);
}

/// The stores in which one of the row's shared keys is in force, or may be.
std::vector<StoreId> storesReached(const CellRef& cell)
{
    std::vector<StoreId> reached;
    for (const ResolvedStore& store : cell.grid.resolution().stores()) {
        const Setting* setting = store.setting(cell.row.name);
        if (setting && setting->state != Setting::State::Outranked &&
            std::ranges::any_of(setting->candidates, [](const Assignment* a) { return a->source == Source::Shared; })) {
            reached.push_back(store.id);
        }
    }
    return reached;
}

} // namespace

Inspector::Inspector(Session* session, const Prober* prober, QWidget* parent)
    : QWidget(parent), m_session(session), m_prober(prober), m_title(new Label({}, TextStyle::Strong)),
      m_scope(new Label({}, TextStyle::Small, Tone::Muted)),
      m_body(column({}, gap::normal, {gap::wide, 10, gap::wide, 10})),
      m_scroll(makeScrollPanel(column({m_body, Slot::spring()}, 0))),
      m_empty(new EmptyState(Icon::Layers, tr("Select a cell"),
                             tr("See the value that is used and those that are not, with file and line.")))
{
    named(this, "inspector", tr("Inspector"));
    m_scope->makeOptional();
    m_heading = row({m_title, m_scope}, gap::normal);
    m_scroll->setAccessibleName(tr("Where the value comes from"));
    setLayout(column({makePanelBar(m_heading), {m_scroll, 1}, {m_empty, 1}}, 0));
    clear();
}

void Inspector::addControl(QWidget* control)
{
    m_heading->addWidget(control);
}

void Inspector::clear()
{
    clearLayout(m_body);
    m_title->setText(tr("Inspector"));
    m_scope->clear();
    m_scroll->hide();
    m_empty->show();
}

void Inspector::inspect(const CellRef& cell)
{
    clearLayout(m_body);
    m_empty->hide();
    m_scroll->show();
    m_title->setText(rowTitle(cell.row));
    m_scope->setText(cell.column.stores.size() == 1 ? storeLabel(*cell.column.store) : columnTitle(cell.column));

    if (cell.row.isSummary()) {
        explainSummary(cell);
    } else if (cell.column.store) {
        explainStore(cell);
    } else {
        explainShared(cell);
    }
    if (cell.column.stores.size() > 1) {
        addNote(tr("An edit here reaches %1, which are identical. To edit one alone, select it in the list of stores.")
                    .arg(storeList(cell.grid.resolution(), cell.column.stores)));
    }
    if (const KeySpec* spec = cell.row.spec) {
        m_body->addWidget(makeDivider());
        addNote(qt(spec->meaning) + ' ' + describeValues(*spec));
    }
}

void Inspector::explainStore(const CellRef& cell)
{
    const ResolvedStore& store = *cell.column.store;
    std::vector<CascadeStep> steps = cell.grid.resolution().cascade(store, cell.row.name);
    for (auto step = steps.begin(); step != steps.end(); ++step) {
        // Candidates share one reason, which stands after the last of them.
        if (const auto next = std::next(step); next != steps.end() && next->reason == step->reason) {
            step->reason.clear();
        }
        addStep(*step);
    }
    if (steps.empty()) {
        const bool reads = findKey(cell.grid.resolution().reader(), store.provider, cell.row.name) != nullptr;
        addFact(reads ? tr("Not set") : tr("Not read"),
                reads ? tr("Nothing gives this store a value.")
                      : tr("%1 stores do not read this key.").arg(qt(providerTitle(store.provider))));
    }
}

void Inspector::explainShared(const CellRef& cell)
{
    for (const Assignment* written : cell.row.shared) {
        addStep({written, cell.row.spec ? Fate::InForce : Fate::NotRead}, cell.row.spec ? tr("Written") : "");
        for (const Assignment* older = written->replaced; older; older = older->replaced) {
            addStep({older, Fate::Overridden});
        }
    }
    if (cell.row.shared.empty()) {
        addFact(tr("Not set"), tr("There is no shared value."));
    } else {
        const std::vector<StoreId> reached = storesReached(cell);
        addFact(tr("Used by"),
                reached.empty() ? tr("No store") : capitalised(storeList(cell.grid.resolution(), reached)));
    }
}

void Inspector::explainSummary(const CellRef& cell)
{
    if (!cell.column.store) {
        return addNote(tr("Shared holds the keys that have no base_<id>. prefix. It is not a store: the primary store "
                          "and every base inherit from it."));
    }
    const ResolvedStore& store = *cell.column.store;
    const Connection& connection = store.connection;

    addFact(tr("Location"), shown(redact(store.uri)));
    if (!connection.host.empty()) {
        addFact(tr("Requests to"),
                shown(connection.host) + (connection.region ? tr(", region %1").arg(shown(*connection.region)) : ""));
    }
    addFact(tr("Credential"), signerBadge(connection).text);
    if (store.credentialExpiresAt) {
        addFact(tr("Expires"), qt(describeInstant(*store.credentialExpiresAt)) + ", " +
                                   expiryBadge(*store.credentialExpiresAt, m_session->now()).text);
    }
    const auto probed = m_prober->results().find(store.id);
    const bool tested = probed != m_prober->results().end() && !m_prober->isStale(store.id);
    addFact(tr("Access"),
            tested ? withoutFlags(shown(probed->second.detail))
                   : tr("Not tested: permissions, bucket policies, the network and the clock can still refuse it."));
    if (cell.row.kind == GridRow::Kind::Credential) {
        for (const Assignment* part : connection.credentialParts) {
            addStep({part}, tr("Made of"));
        }
    }
}

void Inspector::addStep(const CascadeStep& step, const QString& verdict)
{
    const Assignment& assignment = *step.assignment;
    const bool lost = step.fate != Fate::InForce && step.fate != Fate::Candidate;
    const QString text = assignment.value.empty() ? tr("(empty)") : m_session->show(assignment.value);
    auto* value = new Label(text, TextStyle::Code, lost ? Tone::Muted : Tone::Plain);
    value->setStruckOut(lost);
    value->setWordWrap(!lost);
    const Origin place = assignment.origin();
    const bool opens = canOpenInEditor(place);
    auto* origin = new Label(originLabel(place), TextStyle::Small, opens ? Tone::Accent : Tone::Muted);
    origin->setToolTip(
        plainTip(opens ? tr("Open %1 in the editor (F4)").arg(shown(place.text())) : shown(place.text())));
    if (opens) {
        origin->setCursor(Qt::PointingHandCursor);
        connect(origin, &Label::clicked, this, [this, place] { openInEditor(*m_session, place); });
    }

    const QString from = assignment.source == Source::Environment ? tr(" (environment)")
                         : assignment.source == Source::Binding   ? " (base_store_params)"
                                                                  : "";
    QBoxLayout* lines =
        column({value, row({{new Label(shown(assignment.key) + from, TextStyle::Small, Tone::Muted), 1}, origin})}, 1);
    if (const QString sas = describeSas(assignment.value); !sas.isEmpty()) {
        lines->addWidget(Label::paragraph(sas, Tone::Muted, TextStyle::Small));
    }
    if (!step.reason.empty()) {
        lines->addWidget(Label::paragraph(shown(step.reason), Tone::Plain, TextStyle::Small));
    }
    m_body->addLayout(row({leadColumn(verdict.isEmpty() ? fateBadge(step.fate) : Badge{.text = verdict}), {lines, 1}}));
    if (QWidget* source = lost ? nullptr : makeSourcePanel(*m_session, assignment)) {
        m_body->addWidget(source);
    }
}

void Inspector::addFact(const QString& name, const QString& text)
{
    m_body->addLayout(row({leadColumn({.text = name}), {Label::paragraph(text, Tone::Plain, TextStyle::Small), 1}}));
}

void Inspector::addNote(const QString& text)
{
    m_body->addWidget(Label::paragraph(text.trimmed(), Tone::Muted, TextStyle::Small));
}

} // namespace tablewright
