// SPDX-License-Identifier: MIT
#pragma once

#include "export/Export.h"
#include "widgets/Pane.h"

class QCheckBox;
class QComboBox;
class QPlainTextEdit;
class QPushButton;

namespace tablewright {

class Banner;
class EmptyState;

/// A live, masked preview of the export, and the way to a file or the clipboard. Errors block both unless forced.
class ExportPane : public Pane {
public:
    explicit ExportPane(Session* session, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    const ExportFormat& format() const;
    ExportRequest request() const;

    /// Returns whether exporting may go ahead.
    bool showVerdict();
    void copy();
    void save();

    QComboBox* m_format;
    QComboBox* m_store;
    QComboBox* m_secrets;
    QCheckBox* m_reverse;
    QCheckBox* m_force;
    QPushButton* m_copy;
    QPushButton* m_save;
    Banner* m_verdict;
    Banner* m_warnings;
    QPlainTextEdit* m_preview;
    EmptyState* m_refusal;
};

} // namespace tablewright
