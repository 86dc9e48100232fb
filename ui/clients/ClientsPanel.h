// SPDX-License-Identifier: MIT
#pragma once

#include "clients/ClientMatrix.h"
#include "widgets/Pane.h"

class QCheckBox;
class QPushButton;

namespace tablewright {

class Banner;
class Jobs;
class Label;

/// Who can use the table, now and after the pending edits, and the controls that name its clients.
class ClientsPanel : public Pane {
    Q_OBJECT

public:
    enum class Place {
        Overview,   ///< Always there, with the usual upgrades to try.
        Properties, ///< Only while the edits touch the protocol, and in a few rows.
        Review      ///< Only while they do, at its full height.
    };

    ClientsPanel(Session* session, Jobs* jobs, Place place, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    QWidget* makeTrials();
    void presentHeadline(const EditOutcome& outcome, const std::vector<ClientRow>& yours,
                         const std::vector<ClientRow>& known);
    void presentProtocol(const EditOutcome& outcome);
    void presentTrials(const EditOutcome& outcome);
    void presentCurrent();

    Place m_place;
    Banner* m_headline;
    Label* m_protocol;
    ClientMatrix* m_matrix;
    Label* m_detail;
    QPushButton* m_remove;
    QCheckBox* m_showKnown;
    QWidget* m_trials;
    QWidget* m_body;
};

/// "cannot be undone · 2 clients lose access"; empty where the pending edits cost nothing.
QString noteOnClients(const Session& session);

} // namespace tablewright
