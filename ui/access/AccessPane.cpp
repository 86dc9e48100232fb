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
#include "widgets/ScrollPanel.h"
#include "widgets/Strings.h"

#include <QHeaderView>
#include <QScrollArea>
#include <QToolButton>

namespace tablewright {
namespace {

constexpr int mostAccessRows = 18;

Badge reachCell(const Destination& destination)
{
    if (destination.unintended) {
        return {Icon::Warning, Tone::Warning, QObject::tr("meant for another host")};
    }
    return destination.certain
               ? quietCell(shown(destination.how))
               : Badge{Icon::Random, Tone::Error, QObject::tr("%1, at random").arg(shown(destination.how))};
}

} // namespace

AccessPane::AccessPane(Session* session, Prober* prober, QAction* probe, QAction* refresh, QWidget* parent)
    : Pane(session, parent), m_prober(prober), m_refreshButton(makeToolButton(refresh, Qt::ToolButtonTextBesideIcon)),
      m_refreshed(named(new Banner, "lastRefresh", {})),
      m_stores(new ItemList("accessList", tr("Each store's credential"),
                            {tr("Store"), tr("Requests go to"), tr("Credential"), tr("Expires"), tr("Access")})),
      m_timeline(new Timeline),
      m_secrets(new ItemList("secretList", tr("Which hosts receive each secret"),
                             {tr("Secret"), tr("Written as"), tr("Host"), tr("For"), tr("How")})),
      m_noSecrets(new EmptyState(Icon::Lock, tr("The options hold no secret"), {}))
{
    named(this, "access", tr("Access"));
    QToolButton* probeButton = makeToolButton(probe, Qt::ToolButtonTextBesideIcon);
    probeButton->setObjectName("probeStoresButton");
    const auto heading = [](const QString& title, const QString& hint) {
        return row({new Label(title, TextStyle::Strong), {new Label(hint, TextStyle::Small, Tone::Muted), 1}},
                   gap::normal, {gap::wide, gap::section, gap::wide, gap::normal});
    };
    m_expiry = wrap(column({heading(tr("Expiry"), tr("The next credentials to run out")), m_timeline}, 0));
    QBoxLayout* page = column(
        {row({new Label(tr("Credentials"), TextStyle::Strong),
              {new Label(tr("Only a test shows whether access works"), TextStyle::Small, Tone::Muted), 1},
              m_refreshButton,
              probeButton},
             gap::normal, barMargins),
         makeDivider(), m_refreshed, m_stores, m_expiry,
         heading(tr("Where secrets are sent"), tr("Which hosts will receive each secret, or requests signed with it")),
         makeDivider(), m_secrets, m_noSecrets, Slot::spring()},
        0);
    setLayout(column({named(makeScrollPanel(page), "accessPage", tr("Access and expiry"))}));
    markAsMain(m_stores);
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
        Badge access = tested ? probeBadge(probed->second, stale) : Badge{Icon::Unknown, Tone::Muted, tr("not tested")};
        if (tested) {
            const QString cause = qt(probed->second.cause).replace('-', ' ');
            access.text += stale                                     ? tr(": its options have changed")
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
            m_stores->addLine({Icon::Right, Tone::Muted, withoutFlags(shown(probed->second.detail))});
        }
    }
    m_stores->finish();
    m_stores->fitHeight(mostAccessRows);
}

void AccessPane::listSecrets()
{
    const std::vector<SecretReach> reach = secretReach(*session().resolution());
    m_secrets->begin();
    for (const SecretReach& secret : reach) {
        Badge label{Icon::Lock, Tone::Plain, qt(session().masker().label(secret.secret))};
        Badge written = plainCell(shown(listInWords(keysIn(secret.assignments), 2)));
        if (secret.destinations.empty()) {
            m_secrets->addRow({label, written, quietCell(tr("no host")), {}, quietCell(tr("nothing uses it"))});
        }
        for (const Destination& destination : secret.destinations) {
            m_secrets->addRow({std::exchange(label, {}), std::exchange(written, {}), plainCell(shown(destination.host)),
                               plainCell(storeList(*session().resolution(), destination.stores)),
                               reachCell(destination)});
        }
    }
    m_secrets->finish();
    m_secrets->fitHeight(mostAccessRows);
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
        return m_refreshed->say(
            Severity::Error,
            tr("The refresh at %1 failed, so the last options are kept. %2").arg(when, capitalised(last->failure)));
    }
    QString message = tr("The refresh at %1 changed %2.")
                          .arg(when, last->changed.empty() ? tr("nothing") : shown(listInWords(last->changed, 8)));
    if (!last->needsReopen.empty()) {
        message += ' ' + tr("Only credentials refresh: Lance will not pick up %1 until it reopens the dataset.")
                             .arg(shown(listInWords(last->needsReopen, 8)));
    }
    m_refreshed->say(last->needsReopen.empty() ? Severity::Note : Severity::Warning, message);
}

} // namespace tablewright
