// SPDX-License-Identifier: MIT
#pragma once

#include "export/Export.h"
#include "widgets/Pane.h"

class QCheckBox;
class QComboBox;

class QPushButton;

namespace tablewright {

class Banner;
class CodeView;
class EmptyState;

/// A live, masked preview of the export, and the way to a file or the clipboard. Errors block both unless forced.
class ExportPane : public Pane {
    Q_OBJECT

public:
    explicit ExportPane(Session* session, QWidget* parent = nullptr);

signals:
    void closed();

protected:
    void refresh() override;

private:
    const ExportFormat& format() const;
    ExportRequest request() const;

    /// Returns whether exporting may go ahead.
    bool showVerdict(const Export& preview);
    void listFormats();
    void askForVariableNames();
    void saveTo(const Export& result, const std::string& path);
    void copy();
    void save();

    QComboBox* m_format;
    QComboBox* m_store;
    QComboBox* m_secrets;
    QCheckBox* m_reverse;
    QPushButton* m_names;
    QCheckBox* m_withVariables;
    QCheckBox* m_force;
    QPushButton* m_copy;
    QPushButton* m_save;
    Banner* m_verdict;
    Banner* m_warnings;
    CodeView* m_preview;
    EmptyState* m_refusal;
    VariableNames m_variables; ///< Those that the user chose.
};

} // namespace tablewright
