// SPDX-License-Identifier: MIT
#include "window/Sharing.h"

#include "catalog/Secrecy.h"
#include "problems/Verdict.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"
#include "window/MainWindow.h"

#include <QApplication>
#include <QClipboard>

namespace tablewright {
namespace {

QString reportLine(const ResolvedStore& store, Millis now)
{
    QStringList facts = {shown(redact(store.uri)), shown(describeSigner(store.connection))};
    if (const auto expiry = store.credentialExpiresAt) {
        facts << QObject::tr("expires %1, %2").arg(qt(describeInstant(*expiry)), qt(describeRelative(*expiry, now)));
    }
    return "- " + storeLabel(store) + ": " + facts.join("; ");
}

} // namespace

void copyReport(Session& session, const Prober& prober)
{
    QStringList lines = {QObject::tr("Checked against %1 at %2. %3.")
                             .arg(qt(session.inputs().engine.title()), qt(describeInstant(session.now())),
                                  accessBadge(session, prober).text),
                         {}};
    for (const ResolvedStore& store : session.resolution()->stores()) {
        lines << reportLine(store, session.now());
    }
    for (const Finding& finding : session.findings()) {
        const QString place = finding.origin.file.empty() ? "" : ", " + originLabel(finding.origin);
        lines << QString()
              << (finding.waived ? QObject::tr("ignored") : severityWord(finding.severity)) + ": " +
                     shown(finding.title) + " (" + qt(finding.rule) + place + ')'
              << shown(finding.message);
    }
    QGuiApplication::clipboard()->setText(lines.join('\n') + '\n');
    emit session.noticed(QObject::tr("Copied a report without secrets."));
}

void copyScreenshot(MainWindow& window)
{
    Session& session = window.session();
    const bool revealed = session.masker().reveals();
    // An open editor may hold a secret that nothing has recognised yet.
    if (auto* editor = window.findChild<QWidget*>("cellEditor")) {
        editor->clearFocus();
    }
    session.setReveal(false);
    // The edit is applied, and the columns and scroll bars find their places, through posted events.
    constexpr int rounds = 6;
    for (int round = 0; round < rounds; ++round) {
        QApplication::sendPostedEvents();
    }
    QGuiApplication::clipboard()->setImage(window.grab().toImage());
    session.setReveal(revealed);
    emit session.noticed(QObject::tr("Copied a screenshot, with secrets masked."));
}

} // namespace tablewright
