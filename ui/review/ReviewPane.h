// SPDX-License-Identifier: MIT
#pragma once

#include "widgets/Pane.h"

class QBoxLayout;
class QPushButton;
class QScrollArea;

namespace tablewright {

class ChangesList;
class EmptyState;
class Label;
class Saver;
class TableScript;
struct FileDiff;
struct Pending;

/// All that is pending, on whichever tab it was made: each file's diff, the effect on each store, and the script for
/// the table.
class ReviewPane : public Pane {
    Q_OBJECT

public:
    ReviewPane(Session* session, Saver* saver, QAction* reload, QWidget* parent = nullptr);

    /// It stands above the table's script.
    void addSection(QWidget* section);

signals:
    void closed();

protected:
    void refresh() override;

private:
    void addFile(const Layer& layer, const FileDiff& file);
    void showButtons(const Pending& pending);

    Label* m_summary;
    QPushButton* m_back;
    QPushButton* m_save;
    QPushButton* m_saveWorkspace;
    QBoxLayout* m_files;
    ChangesList* m_effect;
    QWidget* m_effectSection;
    QBoxLayout* m_sections;
    TableScript* m_script;
    Label* m_setup;
    QWidget* m_setupSection;
    QScrollArea* m_content;
    EmptyState* m_empty;
};

} // namespace tablewright
