// SPDX-License-Identifier: MIT
#include "estate/EstateWindow.h"

#include "common/Text.h"
#include "estate/EstateForms.h"
#include "estate/EstateRail.h"
#include "estate/Reports.h"
#include "files/Saver.h"
#include "rules/EstateRules.h"
#include "widgets/Controls.h"
#include "widgets/EnginePicker.h"
#include "widgets/FilePicker.h"
#include "widgets/Form.h"
#include "widgets/Strings.h"
#include "window/MainWindow.h"
#include "window/Workbench.h"

#include <QAction>
#include <QApplication>
#include <QPointer>

#include <algorithm>

namespace tablewright {

EstateWindow::EstateWindow(MainWindow& window, const WindowActions& actions)
    : QObject(&window), m_window(window), m_actions(actions), m_estate(&window.session(), &window.jobs()),
      m_filter(&m_estate.model()), m_rail(new EstateRail(&m_filter)),
      m_page(new EstatePage(&window.session(), &m_estate, &m_filter, makeActions()))
{
    m_rail->hide();
    window.addRailSection(m_rail);
    window.addPage(m_page);
    connect(&m_estate, &EstateSession::opened, this, &EstateWindow::showEstate);
    connect(m_rail, &EstateRail::overviewRequested, this, &EstateWindow::showOverview);
    connect(m_rail, &EstateRail::rowRequested, this, [this](const OverviewRow& row) { showRow(row); });
    connect(m_page, &EstatePage::engineRequested, this, &EstateWindow::checkAgainst);
    connect(m_page, &EstatePage::rowRequested, this, [this](const OverviewRow& row) { showRow(row); });
}

EstateActions EstateWindow::makeActions()
{
    Session* session = &m_window.session();
    Jobs* jobs = &m_window.jobs();
    const auto add = [this](const char* name, const QString& text, Icon icon, const std::function<void()>& run) {
        QAction* action = makeAction(this, name, text, icon);
        connect(action, &QAction::triggered, this, run);
        return action;
    };
    const auto changeAll = [=, this] {
        const SharedCause* cause = m_page->chosenCause();
        const bool required = cause != nullptr && cause->finding.rule == requiredPropertyRule;
        showChangeAllForm(&m_window, session, jobs, m_estate, required ? cause->finding.keys.front() : "");
    };
    const auto depends = [=, this] {
        const Focus& focus = m_filter.focus();
        showDependsForm(&m_window, jobs, m_estate,
                        focus.kind != Focus::Kind::Bucket ? ""
                        : focus.name.empty()              ? "/"
                                                          : focus.name);
    };
    const auto addJobs = [=, this] {
        pickFolder(&m_window, session, tr("A folder of jobs"),
                   [this](const std::string& path) { m_estate.addJobs(path); });
    };
    return {.options = add("sharedOptions", tr("Options"), Icon::Layers, [this] { showSharedView("options"); }),
            .require = add("require", tr("Require…"), Icon::Shield,
                           [=, this] { showRequireForm(&m_window, session, m_estate); }),
            .changeAll = add("changeAll", tr("Change a property…"), Icon::Edit, changeAll),
            .depends = add("depends", tr("What depends on a location…"), Icon::Link, depends),
            .addJobs = add("addJobs", tr("Add a folder of jobs…"), Icon::Terminal, addJobs),
            .reload = add("reloadAll", tr("Read all tables again"), Icon::Reload, [this] { m_estate.reload(); }),
            .stop = add("stopReading", tr("Stop"), Icon::Close, [jobs] { jobs->cancelAll(); }),
            .review = add("reviewShared", tr("Review…"), Icon::None, [this] { showSharedView("changes"); }),
            .exports = {add("saveCsv", tr("Save the list as CSV…"), Icon::Export, [this] { saveReport(false); }),
                        add("saveHtml", tr("Save a report as HTML…"), Icon::Export, [this] { saveReport(true); })}};
}

void EstateWindow::showEstate()
{
    m_filter.setFocus({});
    m_rail->clearSearch();
    m_rail->setVisible(m_estate.isOpen());
    m_window.setBack(tr("All tables"), m_estate.isOpen() ? [this] { showOverview(); } : std::function<void()>());
    if (m_estate.isOpen()) {
        showOverview();
    }
}

void EstateWindow::showOverview()
{
    const auto show = [this] {
        m_estate.comeBack();
        m_window.showPage({m_page, [this](const QString& view) { showView(view); }, [this] { m_rail->focusSearch(); },
                           [this] { m_estate.reload(); }});
        m_rail->showPlace({});
        if (!m_rail->isAncestorOf(QApplication::focusWidget())) {
            m_page->focusRows();
        }
    };
    m_estate.isAside() ? leave(show) : show();
}

void EstateWindow::guard(const std::function<void()>& next)
{
    m_estate.leavingDropsNothing() ? next() : m_actions.saver->guard(next);
}

void EstateWindow::leave(const std::function<void()>& next)
{
    const Session& session = m_window.session();
    if (m_estate.isAside()) {
        return guard(next);
    }
    if (session.inputs().plannedBases.empty() &&
        std::ranges::includes(session.workspace().all->propertyEdits, session.inputs().propertyEdits)) {
        return next();
    }
    auto* form =
        new Form(&m_window, "leaveTableForm", tr("Discard the changes to %1?").arg(shown(m_estate.current())),
                 tr("Its property edits and planned bases have not been applied to the table. Edits to the options are "
                    "kept, since all tables share them."));
    form->addChoice("showReview", tr("&Review…"), [this] { m_actions.review->trigger(); });
    form->onAccept(tr("&Discard"), [this, next] { QMetaObject::invokeMethod(this, next, Qt::QueuedConnection); });
    form->present(480);
}

void EstateWindow::showRow(const OverviewRow& row, const QString& view)
{
    // Opening a table moves the focus into it, but the arrow keys should go on through the rail.
    const QPointer inRail = m_rail->isAncestorOf(QApplication::focusWidget()) ? QApplication::focusWidget() : nullptr;
    const auto arrive = [this, inRail, view, name = row.name()] {
        m_window.showTable();
        if (!view.isEmpty()) {
            m_window.workbench().showView(view);
            m_window.workbench().focusView();
        }
        m_rail->showPlace(name);
        m_page->pointAt(name);
        if (inRail) {
            inRail->setFocus();
        }
    };
    if (row.job) {
        guard([this, arrive, job = row.job] {
            m_estate.stepAside({.inputs = job->inputs()});
            arrive();
        });
    } else if (!row.table->table) {
        explainUnreadable(*row.table);
    } else if (row.table->workspace) {
        guard([this, arrive, table = row.table] { m_estate.stepAsideFor(table, arrive); });
    } else if (row.name() == m_estate.current() && !m_estate.isAside()) {
        arrive();
    } else {
        leave([this, arrive, table = row.table] { m_estate.turnTo(table, arrive); });
    }
}

void EstateWindow::explainUnreadable(const EstateTable& table)
{
    std::vector<Remedy> remedies;
    if (table.workspace) {
        remedies.push_back({"openAlone", tr("Open it by itself"),
                            [this, path = table.workspace->path] { m_window.openRequest(requestToOpen(path)); }});
    }
    m_window.session().report(Error(table.error), remedies);
}

void EstateWindow::showView(const QString& view)
{
    const bool ofAll = view == "changes" || (view == "export" && !m_estate.inWorkspaces());
    if (const OverviewRow* row = m_page->currentRow(); row != nullptr && !ofAll) {
        showRow(*row, view);
    } else {
        showSharedView(view);
    }
}

void EstateWindow::showSharedView(const QString& view)
{
    const auto show = [this, view] {
        m_window.showTable();
        m_window.workbench().showView(view);
        m_window.workbench().focusView();
        m_rail->showPlace(m_estate.current());
    };
    const EstateTables& tables = m_estate.estate().tables;
    const auto first =
        std::ranges::find_if(tables, [](const auto& table) { return table->table && !table->workspace; });
    m_estate.current().empty() && first != tables.end() ? m_estate.turnTo(*first, show) : show();
}

void EstateWindow::checkAgainst(const Engine& engine)
{
    const EstateTables& tables = m_estate.estate().tables;
    const auto first = std::ranges::find_if(
        tables, [&](const auto& table) { return table->table && engine.takes(table->table->format); });
    if (m_estate.current().empty() || engine.takes(m_window.session().inputs().table->format) ||
        first == tables.end()) {
        return useEngine(m_window.session(), engine);
    }
    // The session holds the engine, and the table that it shows must be one that this engine opens.
    leave([this, engine, table = *first] {
        m_estate.turnTo(table, [this, engine] {
            showOverview();
            // Changes that are made during the turn start no check.
            QMetaObject::invokeMethod(
                this, [this, engine] { useEngine(m_window.session(), engine); }, Qt::QueuedConnection);
        });
    });
}

void EstateWindow::saveReport(bool html)
{
    Session* session = &m_window.session();
    pickFileToSave(&m_window, session, html ? tr("Save a report") : tr("Save the list"),
                   html ? "tables.html" : "tables.csv", [=, this](const std::string& path) {
                       const Overview& overview = m_estate.model().overview();
                       saveExport(
                           session->workspace(),
                           {html ? overviewHtml(overview, m_estate.estate(), session->now()) : overviewCsv(overview)},
                           path);
                       emit session->noticed(tr("Saved %1.").arg(shown(path)));
                   });
}

} // namespace tablewright
