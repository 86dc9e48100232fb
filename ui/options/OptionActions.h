// SPDX-License-Identifier: MIT
#pragma once

#include "common/StoreId.h"

#include <QAction>

namespace tablewright {

class Jobs;
class OptionsPane;
class Prober;
class Session;

/// Everything that can be done to the selected cells and to the map. The menus, the context menus and the buttons share
/// these.
class OptionActions : public QObject {
    Q_OBJECT

public:
    OptionActions(OptionsPane* pane, Session* session, Jobs* jobs, Prober* prober);

    QList<QAction*> cellActions() const
    {
        return {edit,       clear,      copyValue, replaceAll, useVariable,      moveToShared,
                moveToBase, moveToFile, rename,    openFile,   replaceCredential};
    }

    QAction* const edit;
    QAction* const clear;
    QAction* const copyValue;
    QAction* const replaceAll;
    QAction* const useVariable;
    QAction* const moveToShared;
    QAction* const moveToBase;
    QAction* const moveToFile;
    QAction* const rename;
    QAction* const openFile;
    QAction* const replaceCredential;
    QAction* const sort;
    QAction* const add;
    QAction* const copyBase;
    QAction* const planBase;
    QAction* const editPlannedBase;

private:
    void connectCellActions();
    std::optional<BaseId> currentBase() const;
    bool isFresh() const;
    void update();

    OptionsPane* m_pane;
    Session* m_session;
};

} // namespace tablewright
