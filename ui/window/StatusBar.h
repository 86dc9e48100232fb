// SPDX-License-Identifier: MIT
#pragma once

#include <QStatusBar>
#include <QTimer>

class QProgressBar;
class QToolButton;

namespace tablewright {

class Jobs;
class Label;
class Prober;
class Session;

/// Says what the results rest on, what was just done, and what is running, which it can cancel.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar(Session* session, Jobs* jobs, const Prober* prober, QWidget* parent = nullptr);

private:
    void showFacts();

    void showJob();

    Session* m_session;
    Jobs* m_jobs;
    const Prober* m_prober;
    Label* m_access;
    Label* m_secrets;
    Label* m_basis;
    Label* m_notice;
    Label* m_job;
    QProgressBar* m_progress;
    QToolButton* m_cancel;
    QTimer m_poll;
};

} // namespace tablewright
