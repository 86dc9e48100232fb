// SPDX-License-Identifier: MIT
#include "window/Workbench.h"

#include "access/AccessPane.h"
#include "changes/ChangesPane.h"
#include "export/ExportPane.h"
#include "options/OptionActions.h"
#include "options/OptionsPane.h"
#include "paths/AuditPane.h"
#include "paths/PathsPane.h"
#include "properties/PropertiesPane.h"
#include "session/Session.h"
#include "sidebar/Sidebar.h"
#include "widgets/Controls.h"

#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

namespace tablewright {

Workbench::Workbench(Session* session, Jobs* jobs, Prober* prober, const WorkbenchActions& actions, QWidget* parent)
    : QWidget(parent), m_tabs(named(new QTabBar, "views", "Views")), m_panes(new QStackedWidget),
      m_options(new OptionsPane(session, prober))
{
    m_tabs->setExpanding(false);
    addView("options", "&Options", m_options);
    addView("paths", "&Write paths", new PathsPane(session, jobs));
    auto* properties = new PropertiesPane(session);
    addView("properties", "&Properties", properties);
    addView("files", "&Files", new AuditPane(session, jobs));
    addView("access", "&Access", new AccessPane(session, prober, actions.probe, actions.refresh));
    addView("changes", "&Changes", new ChangesPane(session, actions.save));
    addView("export", "&Export", new ExportPane(session));

    auto* sidebar = new Sidebar(session, actions.layers, m_options->optionActions().planBase);
    QWidget* views = wrap(column({row({m_tabs, Slot::spring()}, 0, {2, 0, 0, 0}), makeDivider(), {m_panes, 1}}, 0));
    fillWithSurface(views);
    QSplitter* splitter = makeSplitter("sideSplitter", Qt::Horizontal, sidebar, views, {216, 1064});
    splitter->setStretchFactor(1, 1);
    setLayout(column({splitter}, 0));

    connect(m_tabs, &QTabBar::currentChanged, m_panes, &QStackedWidget::setCurrentIndex);
    connect(sidebar, &Sidebar::storePicked, this, [this](StoreId store) {
        showView("options");
        m_options->selectStore(store);
    });
    connect(m_options, &OptionsPane::selectionChanged, sidebar, [this, sidebar] {
        const std::optional<CellRef> cell = m_options->currentCell();
        sidebar->markStore(cell ? cell->column.id() : std::nullopt);
    });
    connect(m_options, &OptionsPane::propertyRequested, this, [this, properties](const QString& key) {
        showView("properties");
        properties->selectProperty(key);
    });
    connect(session, &Session::opened, this, [this] { showView("options"); });
}

void Workbench::addView(const QString& name, const QString& title, QWidget* pane)
{
    m_names << name;
    m_panes->addWidget(pane);
    m_tabs->addTab(QString(title).remove('&'));
    QAction* action = makeAction(this, ("view-" + name).toUtf8().constData(), title, Icon::None,
                                 {QString("Ctrl+%1").arg(m_names.size())});
    connect(action, &QAction::triggered, this, [this, name] { showView(name); });
    m_viewActions << action;
}

bool Workbench::showView(const QString& name)
{
    const auto index = static_cast<int>(m_names.indexOf(name));
    m_tabs->setCurrentIndex(index);
    return index >= 0;
}

QString Workbench::currentView() const
{
    return m_names.at(m_tabs->currentIndex());
}

} // namespace tablewright
