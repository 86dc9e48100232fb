// SPDX-License-Identifier: MIT
#include "review/PendingBar.h"

#include "common/Text.h"
#include "session/Pending.h"
#include "widgets/Controls.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QAction>
#include <QPushButton>

namespace tablewright {

PendingBar::PendingBar(Session* session, QAction* review, QWidget* parent)
    : Pane(session, parent), m_summary(named(new Label({}, TextStyle::Strong), "pendingSummary", {})),
      m_consequences(new Label({}, TextStyle::Strong, Tone::Warning)),
      m_discard(makeButton("discardChanges", tr("&Discard"))), m_review(makeButton("reviewButton", tr("Review…"))),
      m_bar(named(wrap(column({makeDivider(), row({m_summary, m_consequences, Slot::spring(), m_discard, m_review},
                                                  gap::normal, {gap::wide, 5, gap::wide, 5})},
                              0)),
                  "pendingBar", tr("Pending changes")))
{
    setBackgroundRole(QPalette::Window);
    setLayout(column({m_bar}, 0));
    m_summary->setIcon(Icon::Edit);
    m_review->setDefault(true);
    m_discard->setToolTip(tr("Goes back to what is saved. Undo brings the changes back."));
    connect(m_review, &QPushButton::clicked, review, &QAction::trigger);
    connect(m_discard, &QPushButton::clicked, this, [session] {
        session->replaceInputs(tr("Discard the changes"), session->saved());
        emit session->noticed(tr("Discarded. Undo brings the changes back."));
    });
}

void PendingBar::setReviewing(bool reviewing)
{
    m_review->setVisible(!reviewing);
}

void PendingBar::refresh()
{
    const Pending pending = pendingIn(session());
    QStringList parts;
    if (const QString files = pending.fileNames(); !files.isEmpty()) {
        parts << tr("Not saved: %1").arg(files);
    }
    QStringList consequences;
    if (pending.tableChanges > 0) {
        parts << tr("%n change(s) to run on the table", nullptr, asCount(pending.tableChanges));
        std::ranges::transform(m_notes, std::back_inserter(consequences),
                               [this](const Note& note) { return note(session()); });
        consequences.removeAll(QString());
    }
    if (!pending.setup.isEmpty() && pending.fileNames().isEmpty()) {
        parts << (parts.isEmpty() ? tr("Not saved in a workspace: %1").arg(pending.setup.mid(0, 2).join(' '))
                                  : tr("Not saved in a workspace"));
    }
    m_summary->setText(parts.join("  ·  "));
    m_consequences->setText(consequences.isEmpty() ? QString() : "·  " + consequences.join("  ·  "));
    m_discard->setEnabled(session().inputs() != session().saved());
    m_bar->setVisible(!pending.isEmpty());
}

} // namespace tablewright
