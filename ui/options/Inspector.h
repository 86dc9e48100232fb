// SPDX-License-Identifier: MIT
#pragma once

#include "options/CellEdits.h"

#include <QWidget>

class QBoxLayout;
class QScrollArea;

namespace tablewright {

class EmptyState;
class Label;
class Session;

/// Explains the selected cell: the value in force, then each one that lost, with its file and line.
class Inspector : public QWidget {
    Q_OBJECT

public:
    Inspector(Session* session, const Prober* prober, QWidget* parent = nullptr);

    void inspect(const CellRef& cell);
    void clear();
    /// Adds a control at the right of its heading.
    void addControl(QWidget* control);

private:
    void explainStore(const CellRef& cell);
    void explainShared(const CellRef& cell);
    void explainSummary(const CellRef& cell);
    void addStep(const CascadeStep& step, const QString& verdict = {});
    void addFact(const QString& name, const QString& text);
    void addNote(const QString& text);

    Session* m_session;
    const Prober* m_prober;
    Label* m_title;
    Label* m_scope;
    QBoxLayout* m_heading;
    QBoxLayout* m_body;
    QScrollArea* m_scroll;
    EmptyState* m_empty;
};

} // namespace tablewright
