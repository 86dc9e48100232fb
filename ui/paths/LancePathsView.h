// SPDX-License-Identifier: MIT
#pragma once

#include "paths/Preview.h"
#include "widgets/Pane.h"

class QBoxLayout;
class QComboBox;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace tablewright {

class CellTable;
class FolderTree;
class Label;

/// A simulated write to a Lance dataset: each file's store and credential, the files that go with it, and the base
/// that resolves an external blob.
class LancePathsView : public Pane {
    Q_OBJECT

public:
    explicit LancePathsView(Session* session, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    QLayout* makeBar();
    QLayout* makeBlobLookup();
    void addTarget(int index);
    void presentTargets();
    void presentFiles();
    void addFileRow(const QString& title, StoreId store, const std::string& path, std::string_view reason);
    void presentBlob();

    std::vector<StoreId> m_targets;
    QBoxLayout* m_chips;
    QComboBox* m_addTarget;
    QPushButton* m_clearTargets;
    QSpinBox* m_count;
    QComboBox* m_version;
    CellTable* m_files;
    Label* m_reason;
    QBoxLayout* m_warnings;
    QLineEdit* m_blobUri;
    Label* m_blobHome;
    Label* m_blobOptions;
    FolderTree* m_tree;
};

} // namespace tablewright
