// SPDX-License-Identifier: MIT
#pragma once

#include "paths/Preview.h"
#include "widgets/Pane.h"

class QComboBox;
class QLineEdit;
class QSpinBox;

namespace tablewright {

class Banner;
class FolderTree;
class Jobs;
class PartitionFields;
class PrefixControls;
class FolderChart;
class WriterCard;

/// Delta's writers side by side, now and with the pending edits, and pictures of one writer's simulated write.
class DeltaPathsView : public Pane {
    Q_OBJECT

public:
    DeltaPathsView(Session* session, Jobs* jobs, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    QLayout* makeBars();
    QWidget* makeCards();
    QWidget* makePictures();
    void adoptTable();
    WriteRequest request() const;
    void presentWriters(const WriteRequest& request);
    void presentPictures(WriteRequest request, bool edited);

    Jobs* m_jobs;
    std::shared_ptr<const Table> m_table; ///< The one that the fields were made for.
    PrefixControls* m_prefix;
    PartitionFields* m_values;
    QComboBox* m_kind;
    QLineEdit* m_timeZone;
    QWidget* m_timeZoneField = nullptr;
    Banner* m_problem;
    Banner* m_consequences;
    std::vector<WriterCard*> m_cards;
    QWidget* m_cardList = nullptr;
    QComboBox* m_pictured;
    QSpinBox* m_count;
    FolderChart* m_foldersNow;
    FolderChart* m_foldersAfter;
    FolderTree* m_tree;
};

} // namespace tablewright
