// SPDX-License-Identifier: MIT
#pragma once

#include "widgets/Pane.h"
#include "widgets/StoreNames.h"

class QFormLayout;

namespace tablewright {

class Jobs;
class Prober;

/// What the table is, who has written it lately, and what its options were checked against.
class TableFacts : public Pane {
    Q_OBJECT

public:
    TableFacts(Session* session, Jobs* jobs, const Prober* prober, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    void readCommits();
    void addFact(const QString& name, const Badge& fact);
    void addFormatFacts(const Table& table);

    Jobs* m_jobs;
    const Prober* m_prober;
    QFormLayout* m_facts;
    std::shared_ptr<const TableSource> m_source; ///< The one whose commits are, or are being, read.
    QString m_writers;
};

} // namespace tablewright
