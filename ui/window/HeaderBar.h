// SPDX-License-Identifier: MIT
#pragma once

#include "widgets/Pane.h"

class QComboBox;

namespace tablewright {

class Label;

/// Names the open table and the engine that it is checked against, gives the verdict, and holds the main actions.
class HeaderBar : public Pane {
public:
    /// Actions of low priority show only their icon. The last one is the primary action.
    HeaderBar(Session* session, const QList<QAction*>& actions, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    void showEngines();
    void showVerdict();

    Label* m_name;
    Label* m_kind;
    Label* m_location;
    Label* m_verdict;
    QComboBox* m_engine;
};

} // namespace tablewright
