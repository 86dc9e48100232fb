// SPDX-License-Identifier: MIT
#pragma once

#include "widgets/Pane.h"

class QAction;

namespace tablewright {

class ChangesList;
class EmptyState;
class Label;

/// What the edits so far would change, against the inputs as they were opened or last saved.
class ChangesPane : public Pane {
public:
    ChangesPane(Session* session, QAction* save, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    Label* m_summary;
    ChangesList* m_list;
    EmptyState* m_empty;
};

} // namespace tablewright
