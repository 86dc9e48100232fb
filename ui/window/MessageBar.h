// SPDX-License-Identifier: MIT
#pragma once

#include "session/Session.h"
#include "widgets/Banner.h"

namespace tablewright {

/// The window's one place for an error, with the buttons that can end it, and for a table's warnings. An error goes
/// when the inputs next change.
class MessageBar : public Banner {
    Q_OBJECT

public:
    MessageBar(Session* session, QAction* dismiss, QWidget* parent = nullptr);

    void showError(const QString& message);

private:
    void showTableWarnings();
    void offer(const std::vector<Remedy>& remedies);
    void dropError();

    Session* m_session;
    QBoxLayout* m_remedies;
    bool m_showsError = false;
};

} // namespace tablewright
