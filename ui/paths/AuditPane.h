// SPDX-License-Identifier: MIT
#pragma once

#include "paths/Audit.h"
#include "theme/Icons.h"
#include "widgets/Pane.h"

class QBoxLayout;
class QProgressBar;
class QPushButton;
class QStackedWidget;
class QTimer;

namespace tablewright {

class CellTable;
class EmptyState;
class Jobs;
class Label;

/// Where the table's live files really are. It reads the file list in the background when it is first shown.
class AuditPane : public Pane {
    Q_OBJECT

public:
    AuditPane(Session* session, Jobs* jobs, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    QWidget* makeResults();
    void start();
    void followJob();
    void presentNothing(Icon icon, const QString& title, const QString& hint, Tone tone = Tone::Muted);
    void present(const Audit& audit);
    void presentDelta(const Audit& audit);
    void presentLance(const Audit& audit);

    Jobs* m_jobs;
    std::shared_ptr<const Table> m_table; ///< The one that was audited, or is being.
    Label* m_summary;
    QProgressBar* m_progress;
    QPushButton* m_cancel;
    QPushButton* m_again;
    QTimer* m_ticker;
    QStackedWidget* m_pages;
    EmptyState* m_nothing;
    QBoxLayout* m_notes;
    QWidget* m_deltaTables = nullptr;
    CellTable* m_layouts;
    CellTable* m_roots;
    CellTable* m_busiest;
    CellTable* m_stores;
};

} // namespace tablewright
