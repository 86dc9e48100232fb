// SPDX-License-Identifier: MIT
#pragma once

#include <QAction>

namespace tablewright {

class OptionsPane;
class Session;

/// Everything that can be done to the selected cell, the selected finding and the map. The menus, the context menus
/// and the buttons share these.
class OptionActions : public QObject {
public:
    OptionActions(OptionsPane* pane, Session* session);

    QList<QAction*> cellActions() const { return {edit, clear, moveToShared, moveToBase, rename, copyValue}; }

    QAction* const edit;
    QAction* const clear;
    QAction* const moveToShared;
    QAction* const moveToBase;
    QAction* const rename;
    QAction* const copyValue;
    QAction* const add;
    QAction* const copyBase;
    QAction* const planBase;
    QAction* const fix;
    QAction* const waive;
    QAction* const makeSafe;

private:
    void connectCellActions();
    void connectMapActions();
    void update();

    OptionsPane* m_pane;
    Session* m_session;
};

} // namespace tablewright
