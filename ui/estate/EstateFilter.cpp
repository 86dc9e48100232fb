// SPDX-License-Identifier: MIT
#include "estate/EstateFilter.h"

#include "widgets/Strings.h"

#include <algorithm>

namespace tablewright {

EstateFilter::EstateFilter(EstateModel* model, QObject* parent) : QSortFilterProxyModel(parent), m_model(model)
{
    setSourceModel(model);
    sort(EstateModel::Problems);
}

QModelIndex EstateFilter::find(const std::string& name) const
{
    const std::vector<OverviewRow>& rows = m_model->overview().rows();
    const auto found = std::ranges::find(rows, name, &OverviewRow::name);
    return mapFromSource(m_model->index(static_cast<int>(found - rows.begin()), 0));
}

void EstateFilter::setFocus(Focus focus)
{
    if (focus != m_focus) {
        m_focus = std::move(focus);
        invalidate();
        emit narrowed();
    }
}

void EstateFilter::setSearch(const QString& text)
{
    m_words = text.split(' ', Qt::SkipEmptyParts);
    invalidate();
    emit narrowed();
}

bool EstateFilter::isInFocus(std::size_t row) const
{
    const Overview& overview = m_model->overview();
    const OverviewRow& asked = overview.rows()[row];
    switch (m_focus.kind) {
    case Focus::Kind::Everything:
        return true;
    case Focus::Kind::Tables:
        return asked.table != nullptr;
    case Focus::Kind::Jobs:
        return asked.job != nullptr;
    case Focus::Kind::Cause:
        return std::ranges::any_of(asked.causes,
                                   [&](std::size_t cause) { return overview.causes()[cause].id == m_focus.name; });
    case Focus::Kind::Bucket:
        return asked.table && asked.table->footprint.buckets.contains(m_focus.name);
    case Focus::Kind::Mended:
        return std::ranges::binary_search(m_model->impact().mended, row);
    case Focus::Kind::Broken:
        return std::ranges::binary_search(m_model->impact().broken, row);
    }
    return true;
}

bool EstateFilter::filterAcceptsRow(int row, const QModelIndex& /*parent*/) const
{
    if (const bool inFocus = isInFocus(row); !inFocus || m_words.isEmpty()) {
        return inFocus;
    }
    const OverviewRow& asked = m_model->rowAt(row);
    std::string text = asked.name() + ' ' + asked.kind();
    for (const std::size_t other : asked.linked) {
        text += ' ' + m_model->overview().rows()[other].name();
    }
    if (asked.table) {
        for (const auto& [bucket, files] : asked.table->footprint.buckets) {
            text += ' ' + bucket;
        }
    }
    const QString searched = qt(text);
    return std::ranges::all_of(m_words,
                               [&](const QString& word) { return searched.contains(word, Qt::CaseInsensitive); });
}

bool EstateFilter::lessThan(const QModelIndex& left, const QModelIndex& right) const
{
    const OverviewRow& a = m_model->rowAt(left.row());
    const OverviewRow& b = m_model->rowAt(right.row());
    const auto version = [](const OverviewRow& row) {
        return row.table && row.table->table ? std::optional(row.table->table->version) : std::nullopt;
    };
    const auto severity = [](const OverviewRow& row) {
        return std::tuple(row.table && !row.table->table, row.errors, row.warnings);
    };
    std::strong_ordering order = std::strong_ordering::equal;
    if (left.column() == EstateModel::Problems) {
        order = severity(b) <=> severity(a);
    } else if (left.column() == EstateModel::Version) {
        order = version(a) <=> version(b);
    } else if (left.column() != EstateModel::Name) {
        order = left.data().toString().compare(right.data().toString()) <=> 0;
    }
    if (order != std::strong_ordering::equal) {
        return order == std::strong_ordering::less;
    }
    return (a.job != nullptr) == (b.job != nullptr) ? a.name() < b.name() : a.job == nullptr;
}

} // namespace tablewright
