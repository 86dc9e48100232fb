// SPDX-License-Identifier: MIT
#pragma once

#include "widgets/Pane.h"

namespace tablewright {

class EnginePicker;
class Label;
class Prober;

/// Names the open table and the engine that it is checked against, gives the verdict, and holds the main actions.
class HeaderBar : public Pane {
    Q_OBJECT

public:
    /// Actions of low priority show only their icon. `back` shows while it is enabled.
    HeaderBar(Session* session, const Prober* prober, QAction* back, const QList<QAction*>& actions,
              QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    const Prober* m_prober;
    Label* m_name;
    Label* m_kind;
    Label* m_location;
    Label* m_verdict;
    EnginePicker* m_engine;
};

} // namespace tablewright
