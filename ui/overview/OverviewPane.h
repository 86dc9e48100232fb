// SPDX-License-Identifier: MIT
#pragma once

#include "widgets/Pane.h"
#include "window/WindowActions.h"

class QBoxLayout;

namespace tablewright {

class FindingsList;
class Jobs;
class Label;
class ProblemDetail;

/// The problems first, then who can use the table and what it is.
class OverviewPane : public Pane {
    Q_OBJECT

public:
    OverviewPane(Session* session, Jobs* jobs, const WindowActions& actions, QWidget* parent = nullptr);

    /// It stands below the problems.
    void addSection(const QString& title, QWidget* body);

signals:
    /// The user wants to see the option or the property that a finding is about.
    void placeRequested(const tablewright::Finding& finding);

protected:
    void refresh() override;

private:
    void showCurrent();

    const Prober* m_prober;
    FindingsList* m_problems;
    QWidget* m_fixAll;
    Label* m_verdict;
    QWidget* m_addOptions;
    QWidget* m_sections;
    ProblemDetail* m_detail;
    QWidget* m_side;
};

} // namespace tablewright
