// SPDX-License-Identifier: MIT
#pragma once

#include "window/WindowActions.h"

#include <QWidget>

#include <vector>

class QBoxLayout;
class QStackedWidget;
class QTabBar;
class QToolButton;

namespace tablewright {

class Banner;
class Jobs;
class OptionsPane;
class OverviewPane;
class PendingBar;
class PropertiesPane;
class ReviewPane;
class Session;

/// An open table: four tabs, the Review and Export pages that take their place, and the bar of pending changes.
class Workbench : public QWidget {
    Q_OBJECT

public:
    Workbench(Session* session, Jobs* jobs, const WindowActions& actions, QWidget* parent = nullptr);

    /// One for each view, named "view-options" and so on.
    QList<QAction*> viewActions() const;
    /// By the name that scenarios use: "options", "paths". False if there is no such view.
    bool showView(const QString& name);
    /// Shows the view that a control is part of.
    void showViewOf(const QWidget* control);
    QString currentView() const;
    QStringList viewNames() const;
    /// Puts the focus on the current view's main control.
    void focusView();
    OptionsPane* options() const { return m_options; }

private:
    static constexpr int noTab = -1;

    struct View {
        QString name;
        int tab = noTab;
        QAction* action = nullptr;
        QToolButton* button = nullptr; ///< Where it shares its tab with another view.
    };

    void addTab(const QString& name, const QString& title, QWidget* pane, const QString& buttonText = {});
    void addView(const QString& name, const QString& title, QWidget* pane, int tab, const QString& buttonText = {});
    void showIndex(int index);
    void showFirstView();
    void warnOfStandIn();
    void countProblems();

    Session* m_session;
    QTabBar* m_tabs;
    QBoxLayout* m_buttons;
    QWidget* m_tabRow;
    Banner* m_standIn;
    QStackedWidget* m_panes;
    OverviewPane* m_overview;
    OptionsPane* m_options;
    PropertiesPane* m_properties;
    ReviewPane* m_review;
    PendingBar* m_pending;
    std::vector<View> m_views;
    int m_lastInTab = 0;
};

} // namespace tablewright
