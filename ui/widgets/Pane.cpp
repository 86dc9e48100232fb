// SPDX-License-Identifier: MIT
#include "widgets/Pane.h"

#include "session/Session.h"
#include "widgets/Controls.h"

namespace tablewright {

Pane::Pane(Session* session, Session::Parts parts, QWidget* parent) : QWidget(parent), m_session(session)
{
    fillWithSurface(this);
    connect(session, &Session::changed, this, [this, parts](Session::Parts changed) {
        if (changed.testAnyFlags(parts)) {
            invalidate();
        }
    });
}

void Pane::invalidate()
{
    m_stale = !isVisible() || !m_session->isOpen();
    if (!m_stale) {
        refresh();
    }
}

void Pane::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    if (m_stale) {
        invalidate();
    }
}

} // namespace tablewright
