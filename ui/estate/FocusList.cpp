// SPDX-License-Identifier: MIT
#include "estate/FocusList.h"

#include "widgets/Controls.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace tablewright {

FocusList::FocusList(EstateFilter* filter, const std::vector<Heading>& headings) : CellTable(headings), m_filter(filter)
{
    setTextElideMode(Qt::ElideRight);
    connect(&filter->model(), &EstateModel::changed, this, &FocusList::refill);
    connect(filter, &EstateFilter::narrowed, this, &FocusList::showFocus);
    connect(this, &QTreeWidget::itemActivated, this, [](QTreeWidgetItem* item) { item->setSelected(true); });
    connect(this, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (const auto chosen = m_focuses.find(selectedItems().value(0)); !m_quiet && chosen != m_focuses.end()) {
            m_filter->setFocus(chosen->second);
        }
    });
}

void FocusList::addFocus(const Focus& focus, const std::vector<Cell>& cells)
{
    m_focuses[addRow(cells)] = focus;
}

void FocusList::refill()
{
    const QScopedValueRollback quiet(m_quiet, true);
    const int scrolled = verticalScrollBar()->value();
    m_focuses.clear();
    clear();
    fill(m_filter->model().overview());
    showFocus();
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void FocusList::showFocus()
{
    const QScopedValueRollback quiet(m_quiet, true);
    clearSelection();
    for (const auto& [item, focus] : m_focuses) {
        if (focus == m_filter->focus()) {
            setCurrentIndex(indexFromItem(item));
        }
    }
}

void FocusList::mousePressEvent(QMouseEvent* event)
{
    if (const QTreeWidgetItem* item = itemAt(event->pos()); item != nullptr && item->isSelected()) {
        m_filter->setFocus({});
    } else {
        CellTable::mousePressEvent(event);
    }
}

CauseList::CauseList(EstateFilter* filter)
    : FocusList(filter, {{tr("Problems by cause")}, {tr("Affects"), 84, Qt::AlignRight}})
{
    named(this, "causes", tr("Problems by cause"));
}

void CauseList::fill(const Overview& overview)
{
    for (const SharedCause* cause : overview.rankedCauses()) {
        const Finding& finding = cause->finding;
        addFocus({Focus::Kind::Cause, cause->id},
                 {{.text = finding.waived ? tr("Ignored: %1").arg(shown(finding.title)) : shown(finding.title),
                   .tone = cause->isProblem() ? Tone::Plain : Tone::Muted,
                   .icon = iconOf(finding.severity),
                   .iconTone = finding.waived ? Tone::Muted : toneOf(finding.severity)},
                  {describeAffected(*cause), cause->isProblem() ? Tone::Plain : Tone::Muted}});
    }
    if (overview.causes().empty() && !overview.rows().empty()) {
        addRow({{.text = tr("No problems found"), .tone = Tone::Muted, .icon = Icon::Good, .iconTone = Tone::Good}})
            ->setFlags(Qt::ItemIsEnabled);
    }
}

QString describeTablesAndJobs(std::size_t tables, std::size_t jobs)
{
    const QString ofTables = QObject::tr("%n table(s)", nullptr, asCount(tables));
    const QString ofJobs = QObject::tr("%n job(s)", nullptr, asCount(jobs));
    return jobs == 0 ? ofTables : tables == 0 ? ofJobs : QObject::tr("%1 and %2").arg(ofTables, ofJobs);
}

QString describeAffected(const SharedCause& cause)
{
    return describeTablesAndJobs(cause.tables, cause.rows.size() - cause.tables);
}

} // namespace tablewright
