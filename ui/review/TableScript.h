// SPDX-License-Identifier: MIT
#pragma once

#include "widgets/Pane.h"

class QCheckBox;
class QComboBox;
class QPushButton;

namespace tablewright {

class Banner;
class CodeView;

/// The code that makes the pending changes to the table in the user's own engine, and the code that takes them back.
class TableScript : public Pane {
    Q_OBJECT

public:
    TableScript(Session* session, QAction* reload, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    void listFormats();
    ExportRequest request(bool reverse) const;
    void copy(bool reverse);

    QComboBox* m_format;
    Banner* m_refusal;
    QCheckBox* m_force;
    QPushButton* m_copy;
    QPushButton* m_copyReverse;
    CodeView* m_forward;
    CodeView* m_reverse;
};

} // namespace tablewright
