// SPDX-License-Identifier: MIT
#pragma once

#include "widgets/Pane.h"

class QAction;
class QToolButton;

namespace tablewright {

class Banner;
class EmptyState;
class ItemList;
class Label;
class Prober;
class Timeline;

/// Credentials: what signs for each store and whether it works, when it expires, and which hosts get each secret.
class AccessPane : public Pane {
    Q_OBJECT

public:
    AccessPane(Session* session, Prober* prober, QAction* probe, QAction* refresh, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    void listStores();
    void listSecrets();
    void showRefresh();

    Prober* m_prober;
    QToolButton* m_refreshButton;
    Banner* m_refreshed;
    ItemList* m_stores;
    Timeline* m_timeline;
    QWidget* m_expiry;
    ItemList* m_secrets;
    EmptyState* m_noSecrets;
};

} // namespace tablewright
