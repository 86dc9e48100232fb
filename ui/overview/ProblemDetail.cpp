// SPDX-License-Identifier: MIT
#include "overview/ProblemDetail.h"

#include "problems/ProblemActions.h"
#include "session/Session.h"
#include "widgets/Controls.h"
#include "widgets/Label.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"

#include <QPushButton>
#include <QToolButton>

namespace tablewright {

ProblemDetail::ProblemDetail(Session* session, ProblemActions* actions, QWidget* parent)
    : QWidget(parent), m_session(session), m_title(Label::paragraph({}, Tone::Plain, TextStyle::Heading)),
      m_message(Label::paragraph({}, Tone::Plain)), m_fix(Label::paragraph({}, Tone::Accent)),
      m_facts(Label::paragraph({}, Tone::Muted, TextStyle::Small)),
      m_fixButton(makeActionButton("problemFix", actions->fix)), m_show(makeButton("problemShow", {}, Icon::Arrow))
{
    named(this, "problemDetail", tr("The selected problem"));
    m_fixButton->setDefault(true);
    QBoxLayout* more = column({}, 0);
    for (QAction* action : {actions->openFile, actions->explain}) {
        more->addWidget(makeToolButton(action, Qt::ToolButtonTextBesideIcon), 0, Qt::AlignLeft);
    }
    setLayout(column({m_title, m_message, m_fix, m_facts,
                      row({m_fixButton, makeActionButton("problemIgnore", actions->ignore), m_show, Slot::spring()}),
                      more, Slot::spring()},
                     gap::wide, pageMargins));
    connect(m_show, &QPushButton::clicked, this, &ProblemDetail::placeRequested);
}

void ProblemDetail::present(const Finding& finding)
{
    m_title->setText(shown(finding.title));
    m_message->setText(shown(finding.message));
    m_fix->setText(finding.waived ? tr("Ignored: %1").arg(shown(*finding.waived))
                   : finding.fix  ? tr("Fix: %1").arg(shown(finding.fix->description)) +
                                       (finding.fix->caution.empty() ? "" : ". " + shown(finding.fix->caution))
                                 : QString());
    m_fix->setVisible(!m_fix->text().isEmpty());
    m_fixButton->setVisible(finding.fix.has_value());
    QStringList facts = {capitalised(severityWord(finding.severity)), qt(finding.rule), originLabel(finding.origin)};
    if (m_session->resolution()->stores().size() > 1) {
        facts << storeList(*m_session->resolution(), finding.stores);
    }
    facts.removeAll(QString());
    m_facts->setText(facts.join("  ·  "));
    m_show->setText(finding.aboutProperty ? tr("Properties") : tr("Options"));
    m_show->setVisible(!finding.aboutProperty || !finding.keys.empty());
    m_show->setAccessibleName(tr("Show it under %1").arg(m_show->text()));
}

} // namespace tablewright
