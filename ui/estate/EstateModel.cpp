// SPDX-License-Identifier: MIT
#include "estate/EstateModel.h"

#include "common/Text.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <algorithm>

namespace tablewright {

void EstateModel::append(std::vector<CheckedRow> rows)
{
    if (rows.empty()) {
        return;
    }
    beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(rows.size()) - 1);
    for (CheckedRow& row : rows) {
        m_overview.add(std::move(row));
    }
    endInsertRows();
    emit changed();
}

void EstateModel::replace(Overview overview, Impact impact)
{
    beginResetModel();
    m_overview = std::move(overview);
    m_impact = std::move(impact);
    endResetModel();
    emit changed();
}

int EstateModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_overview.rows().size());
}

int EstateModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

std::vector<CellTable::Heading> EstateModel::headings()
{
    return {
        {tr("Name"), 0},         {tr("Problems"), 160}, {tr("Kind"), 84},          {tr("Version"), 68, Qt::AlignRight},
        {tr("Written by"), 130}, {tr("Data in"), 200},  {tr("Table or jobs"), 170}};
}

QVariant EstateModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || (role != Qt::DisplayRole && role != Qt::TextAlignmentRole)) {
        return {};
    }
    static const std::vector<CellTable::Heading> all = headings();
    return role == Qt::DisplayRole ? QVariant(all.at(section).title)
                                   : QVariant((all.at(section).alignment | Qt::AlignVCenter).toInt());
}

QVariant EstateModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != cellRole)) {
        return {};
    }
    const Cell cell = cellAt(index.row(), index.column());
    return role == cellRole ? QVariant::fromValue(cell) : QVariant(cell.text);
}

Cell EstateModel::cellAt(int row, int column) const
{
    const OverviewRow& shownRow = rowAt(row);
    const Table* table = shownRow.table ? shownRow.table->table.get() : nullptr;
    switch (column) {
    case Name:
        return {.text = shown(shownRow.name()),
                .icon = shownRow.job ? Icon::Terminal : Icon::Table,
                .iconTone = Tone::Muted};
    case Problems:
        return problemsCell(shownRow);
    case Kind:
        return {shown(shownRow.kind()), Tone::Muted};
    case Version:
        return {table != nullptr && !table->isNew ? QString::number(table->version) : QString(), Tone::Muted};
    case Writer:
        return {table != nullptr && !shownRow.table->writers.empty()
                    ? shown(shownRow.table->writers.front().engine.title())
                    : QString(),
                Tone::Muted};
    case Data:
        return dataCell(shownRow);
    default:
        return linksCell(shownRow);
    }
}

Cell EstateModel::problemsCell(const OverviewRow& row) const
{
    if (row.table && !row.table->table) {
        return {.text = tr("Cannot be read"), .tone = Tone::Error, .icon = Icon::Error};
    }
    QStringList counts;
    for (const auto& [count, severity] : {std::pair{row.errors, Severity::Error}, {row.warnings, Severity::Warning}}) {
        if (count > 0) {
            counts << countedProblems(count, severity);
        }
    }
    if (counts.isEmpty()) {
        return {.text = tr("None"), .tone = Tone::Muted, .icon = Icon::Good, .iconTone = Tone::Good};
    }
    const Severity worst = row.errors > 0 ? Severity::Error : Severity::Warning;
    return {.text = counts.join(", "), .icon = iconOf(worst), .iconTone = toneOf(worst)};
}

Cell EstateModel::dataCell(const OverviewRow& row) const
{
    if (row.job) {
        return {row.job->uri.empty() ? tr("known at run time") : shown(bucketTitle(bucketOfLocation(row.location()))),
                Tone::Muted};
    }
    const auto& buckets = row.table->footprint.buckets;
    const auto fullest = std::ranges::max_element(buckets, {}, [](const auto& bucket) { return bucket.second; });
    if (fullest == buckets.end()) {
        return {};
    }
    const QString name = shown(bucketTitle(fullest->first));
    return {buckets.size() == 1 ? name : tr("%1 +%2").arg(name).arg(buckets.size() - 1), Tone::Muted};
}

Cell EstateModel::linksCell(const OverviewRow& row) const
{
    if (row.linked.size() != 1) {
        return {row.linked.empty() ? QString() : tr("%n job(s)", nullptr, asCount(row.linked.size())), Tone::Muted};
    }
    const QString other = shown(m_overview.rows()[row.linked.front()].name());
    return {row.table || !row.job->writes ? other : (*row.job->writes ? tr("writes %1") : tr("reads %1")).arg(other),
            Tone::Muted};
}

} // namespace tablewright
