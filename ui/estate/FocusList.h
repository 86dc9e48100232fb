// SPDX-License-Identifier: MIT
#pragma once

#include "estate/EstateFilter.h"

namespace tablewright {

/// A list of which each row narrows the estate's rows: by a click or the arrow keys, and back by a second click.
class FocusList : public CellTable {
public:
    FocusList(EstateFilter* filter, const std::vector<Heading>& headings);

protected:
    /// Adds the rows anew, whenever the overview has changed.
    virtual void fill(const Overview& overview) = 0;
    void addFocus(const Focus& focus, const std::vector<Cell>& cells);
    void refill();

    void mousePressEvent(QMouseEvent* event) override;

private:
    void showFocus();

    EstateFilter* m_filter;
    std::map<const QTreeWidgetItem*, Focus> m_focuses;
    bool m_quiet = false;
};

/// The causes, ranked by how many tables and jobs they reach.
class CauseList : public FocusList {
    Q_OBJECT

public:
    explicit CauseList(EstateFilter* filter);

private:
    void fill(const Overview& overview) override;
};

/// "412 tables", "3 tables and 1 job".
QString describeTablesAndJobs(std::size_t tables, std::size_t jobs);
QString describeAffected(const SharedCause& cause);

} // namespace tablewright
