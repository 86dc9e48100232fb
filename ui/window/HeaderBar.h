// SPDX-License-Identifier: MIT
#pragma once

#include "widgets/Pane.h"

class QComboBox;

namespace tablewright {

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
    void listEngines();
    void chooseEngine();
    void useEngine(const Engine& engine);

    const Prober* m_prober;
    Label* m_name;
    Label* m_kind;
    Label* m_location;
    Label* m_verdict;
    QComboBox* m_engine;
    std::optional<std::pair<Format, Engine>> m_listedFor;
};

} // namespace tablewright
