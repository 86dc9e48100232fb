// SPDX-License-Identifier: MIT
#pragma once

#include "rules/Finding.h"

#include <QWidget>

class QPushButton;

namespace tablewright {

class Label;
class ProblemActions;
class Session;

/// One problem in full: what will happen, why, where it is written, and what can be done.
class ProblemDetail : public QWidget {
    Q_OBJECT

public:
    ProblemDetail(Session* session, ProblemActions* actions, QWidget* parent = nullptr);

    void present(const Finding& finding);

signals:
    void placeRequested();

private:
    Session* m_session;
    Label* m_title;
    Label* m_message;
    Label* m_fix;
    Label* m_facts;
    QPushButton* m_fixButton;
    QPushButton* m_show;
};

} // namespace tablewright
