// SPDX-License-Identifier: MIT
#include "access/AccessPane.h"

#include "access/Timeline.h"
#include "common/Text.h"
#include "rules/SecretReach.h"
#include "session/Prober.h"
#include "session/Session.h"
#include "widgets/Banner.h"
#include "widgets/Controls.h"
#include "widgets/EmptyState.h"
#include "widgets/ItemList.h"
#include "widgets/Strings.h"

#include <QHeaderView>
#include <QToolButton>

namespace tablewright {
namespace {

Badge reachCell(const Destination& destination)
{
    if (destination.unintended) {
        return {Icon::Warning, Tone::Warning, "meant for another host"};
    }
    return destination.certain ? quietCell(shown(destination.how))
                               : Badge{Icon::Random, Tone::Error, shown(destination.how) + ", at random"};
}

} // namespace

AccessPane::AccessPane(Session* session, Prober* prober, QAction* probe, QAction* refresh, QWidget* parent)
    : Pane(session, parent), m_prober(prober), m_refreshButton(makeToolButton(refresh, Qt::ToolButtonTextBesideIcon)),
      m_refreshed(named(new Banner, "lastRefresh", {})),
      m_stores(new ItemList("accessList", "Each store's credential",
                            {"Store", "Requests go to", "Signs with", "Expires", "Access"})),
      m_timeline(new Timeline), m_secrets(new ItemList("secretList", "Which hosts receive each secret",
                                                       {"Secret", "Written as", "Host", "For", "How"})),
      m_noSecrets(new EmptyState(Icon::Lock, "The options hold no secret", {}))
{
    named(this, "access", "Access");
    QToolButton* probeButton = makeToolButton(probe, Qt::ToolButtonTextBesideIcon);
    probeButton->setObjectName("probeStoresButton");
    const auto heading = [](const QString& title, const QString& hint) {
        return row({new Label(title, TextStyle::Strong), {new Label(hint, TextStyle::Small, Tone::Muted), 1}},
                   gap::normal, {gap::wide, gap::section, gap::wide, gap::normal});
    };
    m_expiry = wrap(column({heading("Expiry", "The next credentials to run out"), m_timeline}, 0));
    setLayout(column({row({new Label("Credentials", TextStyle::Strong),
                           {new Label("A clean check does not show that access works; only a probe does",
                                      TextStyle::Small, Tone::Muted),
                            1},
                           m_refreshButton,
                           probeButton},
                          gap::normal, barMargins),
                      makeDivider(),
                      m_refreshed,
                      m_stores,
                      m_expiry,
                      heading("Secret reach", "Which hosts will receive each secret, or requests signed with it"),
                      makeDivider(),
                      {m_secrets, 1},
                      {m_noSecrets, 1}},
                     0));
    connect(prober, &Prober::changed, this, &AccessPane::invalidate);
    connect(session, &Session::timePassed, this, &AccessPane::invalidate);
}

void AccessPane::refresh()
{
    const bool vended = std::ranges::any_of(session().inputs().layers,
                                            [](const Layer& layer) { return layer.vended && layer.enabled; });
    m_timeline->present(*session().resolution(), session().now(), vended);
    m_expiry->setVisible(!m_timeline->isEmpty());
    m_refreshButton->setVisible(m_prober->canRefresh());
    showRefresh();
    listStores();
    listSecrets();
}

void AccessPane::listStores()
{
    m_stores->begin();
    for (const ResolvedStore& store : session().resolution()->stores()) {
        const auto probed = m_prober->results().find(store.id);
        const bool tested = probed != m_prober->results().end();
        const bool stale = m_prober->isStale(store.id);
        Badge access = tested ? probeBadge(probed->second, stale) : Badge{Icon::Unknown, Tone::Muted, "not tested"};
        if (tested) {
            const QString cause = qt(probed->second.cause).replace('-', ' ');
            access.text += stale                                     ? ": its options have changed"
                           : cause.isEmpty() || cause == access.text ? ""
                                                                     : ": " + cause;
        }
        const std::string& host = store.connection.host;
        m_stores->addRow(
            {plainCell(storeLabel(store)), host.empty() ? quietCell("–") : plainCell(shown(host)),
             signerBadge(store.connection),
             store.credentialExpiresAt ? expiryBadge(*store.credentialExpiresAt, session().now()) : quietCell("–"),
             access});
        if (tested && !stale && probed->second.status != ProbeStatus::Ok) {
            m_stores->addLine({Icon::Right, Tone::Muted, shown(probed->second.detail)});
        }
    }
    m_stores->finish();
    m_stores->setFixedHeight(m_stores->header()->sizeHint().height() +
                             rowHeight * std::min(m_stores->topLevelItemCount(), 8));
}

void AccessPane::listSecrets()
{
    const std::vector<SecretReach> reach = secretReach(*session().resolution());
    m_secrets->begin();
    for (const SecretReach& secret : reach) {
        Badge label{Icon::Lock, Tone::Plain, qt(session().masker().label(secret.secret))};
        Badge written = plainCell(shown(listInWords(keysIn(secret.assignments), 2)));
        if (secret.destinations.empty()) {
            m_secrets->addRow({label, written, quietCell("no host"), {}, quietCell("nothing uses it")});
        }
        for (const Destination& destination : secret.destinations) {
            m_secrets->addRow({std::exchange(label, {}), std::exchange(written, {}), plainCell(shown(destination.host)),
                               plainCell(storeList(destination.stores)), reachCell(destination)});
        }
    }
    m_secrets->finish();
    m_secrets->setVisible(!reach.empty());
    m_noSecrets->setVisible(reach.empty());
}

void AccessPane::showRefresh()
{
    const std::optional<Prober::Refreshed>& last = m_prober->lastRefresh();
    if (!last) {
        return m_refreshed->clear();
    }
    const QString when = qt(describeInstant(last->at));
    if (!last->failure.isEmpty()) {
        return m_refreshed->say(Severity::Error, "The refresh at " + when + " failed, so the last map is kept. " +
                                                     capitalised(last->failure));
    }
    QString message = "The refresh at " + when + " changed " +
                      (last->changed.empty() ? "nothing" : shown(listInWords(last->changed, 8))) + '.';
    if (!last->needsReopen.empty()) {
        message += " Only credentials refresh: Lance will not pick up " + shown(listInWords(last->needsReopen, 8)) +
                   " until it reopens the dataset.";
    }
    m_refreshed->say(last->needsReopen.empty() ? Severity::Note : Severity::Warning, message);
}

} // namespace tablewright
