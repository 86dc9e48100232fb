// SPDX-License-Identifier: MIT
#include "window/Workbench.h"

#include "access/AccessPane.h"
#include "clients/ClientsPanel.h"
#include "estate/HistoryList.h"
#include "export/ExportPane.h"
#include "options/OptionActions.h"
#include "options/OptionsPane.h"
#include "overview/OverviewPane.h"
#include "paths/AuditPane.h"
#include "paths/PathsPane.h"
#include "problems/Verdict.h"
#include "properties/PropertiesPane.h"
#include "review/PendingBar.h"
#include "review/ReviewPane.h"
#include "rules/Check.h"
#include "session/Session.h"
#include "widgets/Banner.h"
#include "widgets/Controls.h"
#include "widgets/Strings.h"

#include <QAction>
#include <QShortcut>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

#include <algorithm>

namespace tablewright {

Workbench::Workbench(Session* session, Jobs* jobs, const WindowActions& actions, QWidget* parent)
    : QWidget(parent), m_session(session), m_tabs(named(new QTabBar, "views", tr("Tabs"))), m_buttons(row({}, 2)),
      m_tabRow(wrap(column({row({m_tabs, Slot::spring(), m_buttons}, 0, {2, 0, gap::wide, 0}), makeDivider()}, 0))),
      m_standIn(named(new Banner, "standIn", {})), m_panes(new QStackedWidget),
      m_overview(new OverviewPane(session, jobs, actions)), m_options(new OptionsPane(session, jobs, actions)),
      m_properties(new PropertiesPane(session)), m_review(new ReviewPane(session, actions.saver, actions.reload)),
      m_pending(new PendingBar(session, actions.review))
{
    auto* exporter = new ExportPane(session);
    m_overview->addSection(tr("Who can use it"), new ClientsPanel(session, jobs, ClientsPanel::Place::Overview));
    m_overview->addSection(tr("History"), new HistoryList(session, jobs));
    m_properties->addSection(new ClientsPanel(session, jobs, ClientsPanel::Place::Properties));
    m_review->addSection(new ClientsPanel(session, jobs, ClientsPanel::Place::Review));
    m_pending->addNote(noteOnClients);
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    addTab("overview", tr("O&verview"), m_overview);
    addTab("options", tr("&Options"), m_options, tr("Values"));
    addView("access", tr("&Access and expiry"),
            new AccessPane(session, actions.prober, actions.testAccess, actions.refreshCredentials), 1,
            tr("Access and expiry"));
    addTab("paths", tr("Wri&te paths"), new PathsPane(session, jobs), tr("Next files"));
    addView("files", tr("Existing &files"), new AuditPane(session, jobs), 2, tr("Existing files"));
    addTab("properties", tr("&Properties"), m_properties);
    addView("changes", tr("Revie&w"), m_review, noTab);
    addView("export", tr("&Export"), exporter, noTab);
    setLayout(column({m_tabRow, m_standIn, {m_panes, 1}, m_pending}, 0));
    fillWithSurface(this);

    const auto showTab = [this](int tab) {
        if (tab >= 0) {
            showIndex(static_cast<int>(std::ranges::find(m_views, tab, &View::tab) - m_views.begin()));
        }
    };
    const auto goBack = [this] {
        showIndex(m_lastInTab);
        focusView();
    };
    connect(m_tabs, &QTabBar::currentChanged, this, showTab);
    connect(m_review, &ReviewPane::closed, this, goBack);
    connect(exporter, &ExportPane::closed, this, goBack);
    for (QWidget* page : std::initializer_list<QWidget*>{m_review, exporter}) {
        new QShortcut(QKeySequence::Cancel, page, this, goBack, Qt::WidgetWithChildrenShortcut);
    }
    const auto showProperty = [this](const QString& key) {
        showView("properties");
        m_properties->selectProperty(key);
    };
    connect(m_options, &OptionsPane::propertyRequested, this, showProperty);
    connect(m_overview, &OverviewPane::placeRequested, this, [this, showProperty](const Finding& finding) {
        if (finding.aboutProperty && !finding.keys.empty()) {
            showProperty(qt(finding.keys.front()));
        } else {
            showView("options");
            m_options->selectFinding(finding);
        }
        focusView();
    });
    connect(session, &Session::changed, this, [this](Session::Parts parts) {
        countProblems();
        warnOfStandIn();
        if (parts == Session::All) {
            showFirstView();
        }
    });
    showIndex(0);
}

void Workbench::addTab(const QString& name, const QString& title, QWidget* pane, const QString& buttonText)
{
    const int tab = m_tabs->addTab(QString(title).remove('&'));
    addView(name, title, pane, tab, buttonText);
    m_views.back().action->setShortcut(QString("Ctrl+%1").arg(tab + 1));
}

void Workbench::addView(const QString& name, const QString& title, QWidget* pane, int tab, const QString& buttonText)
{
    const int index = m_panes->addWidget(pane);
    View& view = m_views.emplace_back(View{name, tab, makeAction(this, qPrintable("view-" + name), title)});
    connect(view.action, &QAction::triggered, this, [this, index] {
        showIndex(index);
        focusView();
    });
    if (!buttonText.isEmpty()) {
        view.button = named(new QToolButton, qPrintable("show-" + name), buttonText);
        view.button->setText(buttonText);
        view.button->setCheckable(true);
        view.button->setAutoRaise(true);
        m_buttons->addWidget(view.button);
        connect(view.button, &QToolButton::clicked, this, [this, index] { showIndex(index); });
    }
}

void Workbench::showIndex(int index)
{
    const int tab = m_views.at(index).tab;
    m_panes->setCurrentIndex(index);
    m_tabRow->setVisible(tab != noTab);
    warnOfStandIn();
    m_pending->setReviewing(m_panes->currentWidget() == m_review);
    if (tab == noTab) {
        return;
    }
    m_lastInTab = index;
    const QSignalBlocker quiet(m_tabs);
    m_tabs->setCurrentIndex(tab);
    for (const View& view : m_views) {
        if (view.button) {
            view.button->setVisible(view.tab == tab);
            view.button->setChecked(&view == &m_views[index]);
        }
    }
}

/// The grid is where a table with bases and options has most to tell, and where a table that would not open is mended.
void Workbench::showFirstView()
{
    const Resolution& resolution = *m_session->resolution();
    const bool hasGrid = resolution.stores().size() > 1 && !resolution.flatMap().empty();
    showView(hasGrid || !m_session->workspace().source ? "options" : "overview");
}

void Workbench::warnOfStandIn()
{
    const bool aboutTable = QStringList{"paths", "files", "properties"}.contains(currentView());
    m_standIn->say(Severity::Note, aboutTable && hasStandInTable(*m_session)
                                       ? tr("The table has not been read, so this shows a new one without properties.")
                                       : QString());
}

void Workbench::countProblems()
{
    const std::vector<Finding>& findings = m_session->findings();
    const std::size_t count = countFindings(findings, Severity::Error) + countFindings(findings, Severity::Warning);
    const QString title = count == 0 ? tr("Overview") : tr("Overview (%1)").arg(count);
    if (title != m_tabs->tabText(0)) {
        m_tabs->setTabText(0, title);
        m_tabs->updateGeometry();
    }
}

QList<QAction*> Workbench::viewActions() const
{
    QList<QAction*> actions;
    std::ranges::transform(m_views, std::back_inserter(actions), &View::action);
    return actions;
}

QStringList Workbench::viewNames() const
{
    QStringList names;
    std::ranges::transform(m_views, std::back_inserter(names), &View::name);
    return names;
}

bool Workbench::showView(const QString& name)
{
    const auto index = static_cast<int>(viewNames().indexOf(name));
    if (index >= 0) {
        showIndex(index);
    }
    return index >= 0;
}

void Workbench::showViewOf(const QWidget* control)
{
    for (int index = 0; index < m_panes->count(); ++index) {
        if (m_panes->widget(index)->isAncestorOf(control)) {
            showIndex(index);
        }
    }
    if (m_tabRow->isAncestorOf(control)) {
        showIndex(m_lastInTab);
    }
}

QString Workbench::currentView() const
{
    return m_views.at(m_panes->currentIndex()).name;
}

void Workbench::focusView()
{
    QWidget* main = mainControlOf(m_panes->currentWidget());
    (main ? main : m_tabs)->setFocus(Qt::OtherFocusReason);
}

} // namespace tablewright
