// SPDX-License-Identifier: MIT
#pragma once

#include <QWidget>

#include "session/Session.h"

namespace tablewright {

/// A view of the session that does its work only while it can be seen.
class Pane : public QWidget {
    Q_OBJECT

public:
    explicit Pane(Session* session, QWidget* parent = nullptr) : Pane(session, Session::All, parent) {}
    /// It refreshes only when one of `parts` changes.
    Pane(Session* session, Session::Parts parts, QWidget* parent = nullptr);

protected:
    /// Shows the session's present state. Called only with a workspace open.
    virtual void refresh() = 0;
    /// Refreshes now, or when the pane is next shown.
    void invalidate();
    Session& session() const { return *m_session; }

    void showEvent(QShowEvent* event) override;

private:
    Session* m_session;
    bool m_stale = true;
};

} // namespace tablewright
