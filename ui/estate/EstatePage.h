// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Engine.h"
#include "estate/EstateFilter.h"

#include <QWidget>

class QAction;
class QPushButton;

namespace tablewright {

class Banner;
class EnginePicker;
class EstateSession;
class Label;
class RowList;
class Session;

/// What the overview offers to do.
struct EstateActions {
    QAction* options = nullptr;
    QAction* require = nullptr;
    QAction* changeAll = nullptr;
    QAction* depends = nullptr;
    QAction* addJobs = nullptr;
    QAction* reload = nullptr;
    QAction* stop = nullptr;
    QAction* review = nullptr;
    QList<QAction*> exports;
};

/// The overview of many tables: the causes, the buckets, and the list that choosing one of them narrows.
class EstatePage : public QWidget {
    Q_OBJECT

public:
    EstatePage(Session* session, EstateSession* estate, EstateFilter* filter, EstateActions actions,
               QWidget* parent = nullptr);

    /// Null unless the list is narrowed to a cause.
    const SharedCause* chosenCause() const;
    void pointAt(const std::string& name);
    /// A focus proxy would make Tab skip every control above the list.
    void focusRows();
    /// The first until one is selected; null while none is listed.
    const OverviewRow* currentRow() const;

signals:
    void rowRequested(const tablewright::OverviewRow& row);
    void engineRequested(const tablewright::Engine& engine);

private:
    QWidget* makeHeader();
    QWidget* makeImpactBanner();
    QWidget* makeFocusBar();
    void showState();
    void showEngine();
    void showFocus();
    /// Its rule, and how that was verified for the engines of the tables and jobs that it affects.
    QString describeRule(const SharedCause& cause) const;
    /// The title and the explanation of what the list is narrowed to.
    std::pair<Cell, QString> describeFocus() const;

    Session* m_session;
    EstateSession* m_estate;
    EstateFilter* m_filter;
    EstateActions m_actions;
    Label* m_name;
    Label* m_summary;
    Label* m_verdict;
    EnginePicker* m_engine;
    Banner* m_impact;
    QPushButton* m_mended;
    QPushButton* m_broken;
    QPushButton* m_review;
    Label* m_focusTitle;
    Label* m_focusCount;
    Label* m_focusText;
    Label* m_focusRule;
    QPushButton* m_fix;
    QPushButton* m_statements;
    QPushButton* m_details;
    QPushButton* m_showAll;
    RowList* m_rows;
};

} // namespace tablewright
