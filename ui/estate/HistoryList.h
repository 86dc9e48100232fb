// SPDX-License-Identifier: MIT
#pragma once

#include "tables/TableSource.h"
#include "widgets/Pane.h"

class QPushButton;

namespace tablewright {

class CellTable;
class Jobs;
class Label;

/// Who changed the open table's properties, protocol and bases, and when; the newest first. Since that reads every
/// version, it waits to be asked.
class HistoryList : public Pane {
    Q_OBJECT

public:
    HistoryList(Session* session, Jobs* jobs, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    void read();

    Jobs* m_jobs;
    QPushButton* m_read;
    Label* m_remark;
    CellTable* m_list;
    std::shared_ptr<const TableSource> m_source; ///< Whose changes these are.
    std::vector<TableChange> m_changes;
};

} // namespace tablewright
