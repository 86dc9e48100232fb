// SPDX-License-Identifier: MIT
#pragma once

#include "estate/EstatePage.h"
#include "estate/EstateSession.h"
#include "window/WindowActions.h"

namespace tablewright {

class EstateRail;
class MainWindow;

/// Gives the window the rail and the overview, and leads from them to one table or job and back.
class EstateWindow : public QObject {
    Q_OBJECT

public:
    EstateWindow(MainWindow& window, const WindowActions& actions);

    EstateSession& session() { return m_estate; }

private:
    EstateActions makeActions();
    void showEstate();
    void showOverview();
    void showRow(const OverviewRow& row, const QString& view = {});
    /// Of the selected row, except for what concerns the shared options.
    void showView(const QString& view);
    void explainUnreadable(const EstateTable& table);
    /// Shows a view of the table that was open last, or else of the first.
    void showSharedView(const QString& view);
    /// Asks about unsaved work only if the user has done any that would be dropped.
    void guard(const std::function<void()>& next);
    /// Goes on once nothing of the open table's or job's own would be lost.
    void leave(const std::function<void()>& next);
    void checkAgainst(const Engine& engine);
    void saveReport(bool html);

    MainWindow& m_window;
    WindowActions m_actions;
    EstateSession m_estate;
    EstateFilter m_filter;
    EstateRail* m_rail;
    EstatePage* m_page;
};

} // namespace tablewright
