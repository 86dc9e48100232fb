// SPDX-License-Identifier: MIT
#include "window/StatusBar.h"

#include "problems/Verdict.h"
#include "session/Jobs.h"
#include "session/Prober.h"
#include "session/Session.h"
#include "widgets/Controls.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"

#include <QAction>
#include <QProgressBar>
#include <QToolButton>

namespace tablewright {
namespace {

Label* statusLabel(const char* name, Tone tone = Tone::Muted)
{
    return named(new Label({}, TextStyle::Small, tone), name, {});
}

} // namespace

StatusBar::StatusBar(Session* session, Jobs* jobs, const Prober* prober, QWidget* parent)
    : QStatusBar(parent), m_session(session), m_jobs(jobs), m_prober(prober), m_access(statusLabel("accessStatus")),
      m_secrets(statusLabel("secretStatus")), m_basis(statusLabel("basisStatus")),
      m_notice(statusLabel("notice", Tone::Accent)), m_job(statusLabel("jobStatus", Tone::Plain)),
      m_progress(named(new QProgressBar, "progress", tr("Progress")))
{
    named(this, "statusBar", tr("Status"));
    setSizeGripEnabled(false);
    setFixedHeight(28);
    QAction* cancel = makeAction(this, "cancelJob", tr("Cancel"), Icon::None, QKeySequence::Cancel);
    m_cancel = makeToolButton(cancel, Qt::ToolButtonTextOnly);
    m_cancel->setFont(fontOf(TextStyle::Small));
    m_cancel->setFixedHeight(22);
    m_progress->setFixedSize(120, 16);
    m_notice->setAlignment(Qt::AlignRight);
    addPermanentWidget(wrap(row({m_access, m_secrets, m_basis, {m_notice, 1}, m_job, m_progress, m_cancel},
                                gap::section, {10, 0, 10, 0})),
                       1);

    m_poll.setInterval(100);
    connect(cancel, &QAction::triggered, jobs, &Jobs::cancelAll);
    connect(&m_poll, &QTimer::timeout, this, &StatusBar::showJob);
    connect(jobs, &Jobs::changed, this, &StatusBar::showJob);
    connect(session, &Session::changed, this, &StatusBar::showFacts);
    connect(session, &Session::changed, this, [this](Session::Parts parts) {
        if (parts != Session::Findings) {
            m_notice->clear();
        }
    });
    connect(session, &Session::timePassed, this, &StatusBar::showFacts);
    connect(session, &Session::noticed, m_notice, &QLabel::setText);
    connect(prober, &Prober::changed, this, &StatusBar::showFacts);
    showJob();
}

void StatusBar::showFacts()
{
    const Badge access = accessBadge(*m_session, *m_prober);
    m_access->setState(access.icon, access.tone, access.text);
    const bool revealed = m_session->masker().reveals();
    m_secrets->setState(revealed ? Icon::Eye : Icon::Lock, revealed ? Tone::Warning : Tone::Muted,
                        revealed ? tr("Secrets revealed") : tr("Secrets masked"));
    const QString basis = m_session->inputs().environment ? tr("Checked at %1, with the job's environment")
                                                          : tr("Checked at %1, without the job's environment");
    m_basis->setState(Icon::Clock, Tone::Muted, basis.arg(qt(describeInstant(m_session->now()))));
}

void StatusBar::showJob()
{
    constexpr int steps = 1000;
    const auto [kind, title] = m_jobs->newest();
    const Progress* progress = m_jobs->progressOf(kind);
    for (QWidget* part : std::initializer_list<QWidget*>{m_job, m_progress, m_cancel}) {
        part->setVisible(progress != nullptr);
    }
    if (!progress) {
        return m_poll.stop();
    }
    // How far a job has come differs from run to run, so a scenario's pictures never show it.
    const bool sealed = m_session->settings().sealed;
    const std::uint64_t total = sealed ? 0 : progress->total();
    m_progress->setProperty("beat", sealed ? 0 : m_progress->property("beat").toInt() + 1);
    m_progress->update();
    m_job->setText(title + "…");
    m_progress->setRange(0, total > 0 ? steps : 0);
    m_progress->setValue(total > 0 ? static_cast<int>(steps * std::min(progress->done(), total) / total) : 0);
    m_poll.start();
}

} // namespace tablewright
