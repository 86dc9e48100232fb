// SPDX-License-Identifier: MIT
#include "changes/ChangesPane.h"

#include "changes/ChangesList.h"
#include "changes/Review.h"
#include "session/Session.h"
#include "widgets/Controls.h"
#include "widgets/EmptyState.h"

#include <QToolButton>

namespace tablewright {

ChangesPane::ChangesPane(Session* session, QAction* save, QWidget* parent)
    : Pane(session, parent), m_summary(new Label({}, TextStyle::Body, Tone::Muted)), m_list(new ChangesList(session)),
      m_empty(new EmptyState(Icon::Edit, "No store gets anything new",
                             "Edit a value, apply a fix or add a layer. This view then shows what each store gets "
                             "before and after, and which findings come or go."))
{
    named(this, "changes", "Changes");
    QToolButton* button = makeToolButton(save, Qt::ToolButtonTextBesideIcon);
    button->setObjectName("saveChangesButton");
    setLayout(
        column({row({{m_summary, 1}, button}, gap::normal, barMargins), makeDivider(), {m_list, 1}, {m_empty, 1}}, 0));
}

void ChangesPane::refresh()
{
    const bool differs = m_list->present(Resolution(session().baseline()), *session().resolution());
    m_list->setVisible(differs);
    m_empty->setVisible(!differs);
    const QString edited = editedLayerNames(session().inputs());
    m_summary->setText("Compared with the options as they were opened or last saved." +
                       (edited.isEmpty() ? "" : " Edited: " + edited + '.'));
}

} // namespace tablewright
