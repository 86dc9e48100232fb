// SPDX-License-Identifier: MIT
#pragma once

#include "widgets/Pane.h"

#include <functional>

class QPushButton;

namespace tablewright {

class Label;

/// Counts what is pending, below every tab, and leads to Review. It takes no room while nothing is.
class PendingBar : public Pane {
    Q_OBJECT

public:
    PendingBar(Session* session, QAction* review, QWidget* parent = nullptr);

    /// A phrase about the consequences of the changes to the table; empty where there is nothing to say.
    using Note = std::function<QString(const Session&)>;
    void addNote(Note note) { m_notes.push_back(std::move(note)); }
    void setReviewing(bool reviewing);

protected:
    void refresh() override;

private:
    Label* m_summary;
    Label* m_consequences;
    QPushButton* m_discard;
    QPushButton* m_review;
    QWidget* m_bar;
    std::vector<Note> m_notes;
};

} // namespace tablewright
