// SPDX-License-Identifier: MIT
#pragma once

#include "rules/Finding.h"

#include <QAction>

#include <functional>
#include <optional>

namespace tablewright {

class Session;

/// What can be done about the selected problem, and about all of them. The tab that is showing says which is selected.
class ProblemActions : public QObject {
    Q_OBJECT

public:
    ProblemActions(QWidget* window, Session* session);

    /// Null for none.
    void setCurrent(const Finding* finding);
    QList<QAction*> itemActions() const { return {fix, ignore, openFile, explain}; }

    QAction* const fix;
    QAction* const ignore;
    QAction* const openFile;
    QAction* const explain;
    QAction* const fixAll;

signals:
    /// A fix was made, so the next problem is to be selected.
    void fixed();
    void explanationRequested(const QString& rule);

private:
    void toggleIgnored();
    void reviewAllFixes();
    void update();

    QWidget* m_window;
    Session* m_session;
    std::optional<Finding> m_current;
};

/// Applies it at once, unless it comes with a caution.
void askToFix(
    QWidget* parent, Session* session, const Fix& fix, const std::function<void()>& done = [] {});

/// The worst problem that can be fixed safely, or else the worst; null where there is none.
const Finding* nextToFix(const std::vector<Finding>& findings);

} // namespace tablewright
