// SPDX-License-Identifier: MIT
#pragma once

#include "credentials/Rotation.h"
#include "probe/Probe.h"
#include "widgets/Form.h"

class QCheckBox;
class QComboBox;

class QTreeWidget;

namespace tablewright {

class Banner;
class Jobs;
class Prober;
class Session;

/// Replaces a credential in every store that uses it, in one undo step, and can test the new one first.
class CredentialForm : public Form {
    Q_OBJECT

public:
    CredentialForm(QWidget* parent, Session* session, Jobs* jobs, Prober* prober, StoreId store);

private:
    const ResolvedStore& store() const;
    void showStore();
    void listUsers();
    void takePasted();
    Rotation rotation() const;
    Inputs inputsAfter() const;
    void showOutcome();
    void test();
    void showResults();

    Session* m_session;
    Jobs* m_jobs;
    std::shared_ptr<const Resolution> m_resolution; ///< As the form opened.
    QComboBox* m_store;
    QLineEdit* m_pasted;
    std::vector<std::pair<std::string, QLineEdit*>> m_values; ///< By setting; the unused ones have no name.
    QCheckBox* m_dropToken;
    QTreeWidget* m_users;
    Banner* m_outcome;
    std::shared_ptr<const Resolution> m_tested;
    std::vector<ProbeResult> m_results;
};

} // namespace tablewright
