// SPDX-License-Identifier: MIT
#pragma once

#include "common/StoreId.h"
#include "widgets/Pane.h"

class QAction;
class QComboBox;

namespace tablewright {

class Label;
class LayerActions;
class SideList;

/// The table's stores, and the files that make up its options.
class Sidebar : public Pane {
    Q_OBJECT

public:
    Sidebar(Session* session, LayerActions* layerActions, QAction* planBase, QAction* editPlannedBase,
            QWidget* parent = nullptr);

    void markStore(std::optional<StoreId> store);

signals:
    void storePicked(tablewright::StoreId store);

protected:
    void refresh() override;

private:
    void presentStores();
    void presentLayers();
    std::optional<StoreId> currentStore() const;
    void dropPlannedBase();
    void updateDropAction();

    LayerActions* m_layerActions;
    SideList* m_stores;
    SideList* m_layers;
    Label* m_storeCount;
    Label* m_layerHint;
    QWidget* m_storePanel = nullptr;
    QComboBox* m_newKeys;
    QWidget* m_newKeysField = nullptr;
    QWidget* m_spare;
    QAction* m_dropBase;
};

} // namespace tablewright
