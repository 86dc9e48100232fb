// SPDX-License-Identifier: MIT
#pragma once

#include <QWidget>

class QStackedWidget;
class QTabBar;

namespace tablewright {

class Jobs;
class LayerActions;
class OptionsPane;
class Prober;
class Session;

/// The actions of the window that its panes also offer.
struct WorkbenchActions {
    LayerActions* layers = nullptr;
    QAction* save = nullptr;
    QAction* probe = nullptr;
    QAction* refresh = nullptr;
};

/// An open table: the sidebar, and a tab for each view.
class Workbench : public QWidget {
public:
    Workbench(Session* session, Jobs* jobs, Prober* prober, const WorkbenchActions& actions, QWidget* parent = nullptr);

    /// One for each view, named "view-options" and so on.
    const QList<QAction*>& viewActions() const { return m_viewActions; }
    /// By the name that scenarios use: "options", "paths". False if there is no such view.
    bool showView(const QString& name);
    QString currentView() const;
    const QStringList& viewNames() const { return m_names; }
    OptionsPane* options() const { return m_options; }

private:
    void addView(const QString& name, const QString& title, QWidget* pane);

    QTabBar* m_tabs;
    QStackedWidget* m_panes;
    OptionsPane* m_options;
    QStringList m_names;
    QList<QAction*> m_viewActions;
};

} // namespace tablewright
