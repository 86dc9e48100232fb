// SPDX-License-Identifier: MIT
#include "overview/OverviewPane.h"

#include "files/LayerActions.h"
#include "overview/ProblemDetail.h"
#include "overview/TableFacts.h"
#include "problems/FindingsList.h"
#include "problems/ProblemActions.h"
#include "problems/Verdict.h"
#include "session/Prober.h"
#include "widgets/Controls.h"
#include "widgets/Label.h"
#include "widgets/ScrollPanel.h"

#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>

#include <algorithm>

namespace tablewright {

OverviewPane::OverviewPane(Session* session, Jobs* jobs, const WindowActions& actions, QWidget* parent)
    : Pane(session, parent), m_prober(actions.prober),
      m_problems(new FindingsList(actions.problems, FindingsList::Style::Lines)),
      m_fixAll(makeToolButton(actions.problems->fixAll, Qt::ToolButtonTextBesideIcon)),
      m_verdict(named(Label::paragraph(), "overviewVerdict", {})),
      m_addOptions(wrap(row({makeActionButton("overviewAddFile", actions.layers->addFile),
                             makeActionButton("overviewPaste", actions.layers->paste), Slot::spring()}))),
      m_sections(wrap(column({}, 2 * gap::wide))), m_detail(new ProblemDetail(session, actions.problems)),
      m_side(wrap(row({makeDivider(Qt::Vertical),
                       {named(makeScrollPanel(column({m_detail})), "problemSide", tr("The selected problem")), 1}},
                      0)))
{
    named(this, "overview", tr("Overview"));
    m_problems->setFrameShape(QFrame::StyledPanel);
    m_side->setFixedWidth(380);
    QWidget* problems =
        makeSection(tr("Problems"), wrap(column({m_problems, m_verdict, m_addOptions})), {}, {m_fixAll});
    QWidget* facts = makeSection(tr("The table"), new TableFacts(session, jobs, m_prober));
    QScrollArea* page =
        makeScrollPanel(column({problems, m_sections, facts, Slot::spring()}, 2 * gap::wide, pageMargins));
    setLayout(row({{named(page, "overviewPage", tr("Overview")), 1}, m_side}, 0));
    markAsMain(m_problems);

    const auto showPlace = [this] { emit placeRequested(Finding(*m_problems->current())); };
    connect(m_problems, &FindingsList::picked, this, &OverviewPane::showCurrent);
    connect(m_problems, &FindingsList::activated, this, showPlace);
    connect(m_detail, &ProblemDetail::placeRequested, this, showPlace);
    connect(m_prober, &Prober::changed, this, &OverviewPane::invalidate);
}

void OverviewPane::addSection(const QString& title, QWidget* body)
{
    m_sections->layout()->addWidget(makeSection(title, body));
}

void OverviewPane::refresh()
{
    const std::vector<Finding>& findings = session().findings();
    m_problems->present(session().sharedFindings());
    m_problems->fitHeight(8);
    m_problems->setVisible(!findings.empty());
    if (!m_problems->current() && !findings.empty()) {
        m_problems->setCurrent(&findings.front());
    }
    m_fixAll->setVisible(std::ranges::any_of(findings, &Finding::hasSafeFix));

    const Badge verdict = verdictOf(session(), *m_prober);
    const bool noOptions = session().resolution()->flatMap().empty();
    m_verdict->setState(verdict.icon, verdict.tone,
                        verdict.text + ". " +
                            (verdict.tone == Tone::Good ? QString()
                             : noOptions
                                 ? tr("Add the storage options that your job passes, to see what each store will get.")
                                 : tr("Permissions, bucket policies and the network show only in a test of access.")));
    m_verdict->setVisible(verdict.tone != Tone::Error && verdict.tone != Tone::Warning);
    m_addOptions->setVisible(noOptions);
    m_sections->setVisible(!hasStandInTable(session()));
    showCurrent();
}

void OverviewPane::showCurrent()
{
    const Finding* finding = m_problems->current();
    m_side->setVisible(finding != nullptr);
    if (finding) {
        m_detail->present(*finding);
    }
}

} // namespace tablewright
