// SPDX-License-Identifier: MIT
#include "options/GridModel.h"

#include "common/Text.h"
#include "session/Session.h"
#include "widgets/Strings.h"

namespace tablewright {
namespace {

/// Shared, the primary store and this many bases still go across.
constexpr std::size_t mostBasesAcross = 8;

bool mentions(std::string_view text, const QString& wanted)
{
    return qt(text).contains(wanted, Qt::CaseInsensitive);
}

bool columnMentions(const Grid& grid, const GridColumn& column, const QString& text)
{
    return std::ranges::any_of(column.stores, [&](StoreId id) {
        const ResolvedStore& store = *grid.resolution().store(id);
        return text.compare(qt(id.phrase()), Qt::CaseInsensitive) == 0 || mentions(store.name.value_or(""), text) ||
               mentions(store.uri, text);
    });
}

bool isTroubled(const Grid& grid, const GridRow& row)
{
    return std::ranges::any_of(
        row.findings, [&](const auto& entry) { return grid.findings()[entry.second].severity != Severity::Note; });
}

int positionOf(const std::vector<int>& sorted, int value)
{
    const auto found = std::ranges::lower_bound(sorted, value);
    return found != sorted.end() && *found == value ? static_cast<int>(found - sorted.begin()) : -1;
}

} // namespace

GridModel::GridModel(Session* session, const Prober* prober, QObject* parent)
    : QAbstractTableModel(parent), m_session(session), m_prober(prober)
{
}

void GridModel::rebuild(const GridOptions& options, const GridFilter& filter)
{
    beginResetModel();
    m_grid = std::make_shared<const Grid>(m_session->resolution(), m_session->findings(), m_prober->results(), options);
    applyFilter(filter);
    endResetModel();
}

bool GridModel::rowMentions(const GridRow& row, const QString& text) const
{
    const auto holdsText = [&](const Assignment* assignment) {
        return mentions(assignment->key, text) ||
               m_session->show(assignment->value).contains(text, Qt::CaseInsensitive);
    };
    return mentions(row.name, text) || std::ranges::any_of(m_grid->columns(), [&](const GridColumn& column) {
               return std::ranges::any_of(assignmentsAt(row, column.store), holdsText);
           });
}

/// Text that names stores picks those; any other text picks the settings whose keys or values hold it.
void GridModel::applyFilter(const GridFilter& filter)
{
    const Grid& grid = *m_grid;
    const QString text = filter.text.trimmed();
    const auto picksStore = [&](const GridColumn& column) { return columnMentions(grid, column, text); };
    const bool byStore =
        !text.isEmpty() && std::ranges::any_of(grid.columns(), picksStore) &&
        std::ranges::none_of(grid.rows(), [&](const GridRow& row) { return mentions(row.name, text); });
    const bool many = grid.columns().size() > mostBasesAcross + 2;

    m_stores.clear();
    for (int index = 0; const GridColumn& column : grid.columns()) {
        const bool calm = many && filter.only == GridFilter::Only::Trouble && !column.trouble;
        if (!column.store || (!calm && (!byStore || picksStore(column)))) {
            m_stores.push_back(index);
        }
        ++index;
    }
    m_storesGoDown = m_stores.size() > mostBasesAcross + 2;

    m_settings.clear();
    for (int index = 0; const GridRow& row : grid.rows()) {
        const bool wanted = filter.only == GridFilter::Only::Everything ||
                            (filter.only == GridFilter::Only::Differences ? row.differs : isTroubled(grid, row));
        if (row.isSummary() || (wanted && (byStore || text.isEmpty() || rowMentions(row, text)))) {
            m_settings.push_back(index);
        }
        ++index;
    }
}

bool GridModel::hasSettings() const
{
    return !m_settings.empty() && !m_grid->rows()[m_settings.back()].isSummary();
}

CellRef GridModel::cellAt(const QModelIndex& index) const
{
    const auto [setting, store] =
        m_storesGoDown ? std::pair(index.column(), index.row()) : std::pair(index.row(), index.column());
    return {*m_grid, m_grid->rows()[m_settings.at(setting)], m_grid->columns()[m_stores.at(store)]};
}

GridCell GridModel::contentAt(const QModelIndex& index) const
{
    const CellRef cell = cellAt(index);
    return makeCell(cell.grid, cell.row, cell.column, *m_session);
}

QModelIndex GridModel::indexOf(const CellAddress& address) const
{
    if (!m_grid) {
        return {};
    }
    const int setting = positionOf(m_settings, m_grid->rowOf(address));
    const int store = positionOf(m_stores, m_grid->columnOf(address.store));
    return m_storesGoDown ? index(store, setting) : index(setting, store);
}

GridHeading GridModel::storeHeading(const GridColumn& column) const
{
    GridHeading heading{.title = columnTitle(column), .trouble = column.trouble, .isStore = true};
    const ResolvedStore* store = column.store;
    if (!store) {
        heading.detail.text = "as written";
    } else if (const auto probed = m_prober->results().find(store->id); probed != m_prober->results().end()) {
        heading.detail = probeBadge(probed->second, m_prober->isStale(store->id));
    } else if (column.stores.size() > 1) {
        std::vector<std::string> ids;
        std::ranges::transform(column.stores, std::back_inserter(ids), std::mem_fn(&StoreId::text));
        heading.detail.text = qt(listInWords(ids, 3));
    } else {
        const QString note = store->planned ? " · planned" : store->bound ? " · bound" : "";
        heading.detail.text = (store->id.isPrimary() ? "table root"
                               : store->name         ? qt(store->id.phrase())
                                                     : "no name") +
                              note;
    }
    return heading;
}

GridHeading GridModel::settingHeading(int section) const
{
    const GridRow& row = m_grid->rows()[m_settings.at(section)];
    GridHeading heading{.title = rowTitle(row), .isSummary = row.isSummary()};
    heading.startsGroup =
        section > 0 && !row.isSummary() && m_grid->rows()[m_settings.at(section - 1)].kind != row.kind;
    if (row.kind > GridRow::Kind::Setting) {
        heading.detail.text = row.kind == GridRow::Kind::Translatable ? "rename" : "unused";
    }
    return heading;
}

GridHeading GridModel::headingAt(int section, Qt::Orientation orientation) const
{
    const bool isStore = (orientation == Qt::Vertical) == m_storesGoDown;
    return isStore ? storeHeading(m_grid->columns()[m_stores.at(section)]) : settingHeading(section);
}

int GridModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>((m_storesGoDown ? m_stores : m_settings).size());
}

int GridModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>((m_storesGoDown ? m_settings : m_stores).size());
}

QVariant GridModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
    case Qt::AccessibleTextRole:
        return contentAt(index).text;
    case Qt::AccessibleDescriptionRole:
        return contentAt(index).describe();
    case Qt::ToolTipRole: {
        const GridCell cell = contentAt(index);
        return plainTip((cell.text + '\n' + cell.describe()).trimmed());
    }
    default:
        return {};
    }
}

QVariant GridModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const bool exists = section >= 0 && section < (orientation == Qt::Vertical ? rowCount() : columnCount());
    if (!exists || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const GridHeading heading = headingAt(section, orientation);
    const QString text = heading.title + (heading.detail.text.isEmpty() ? "" : " (" + heading.detail.text + ')');
    return role == Qt::DisplayRole ? text : plainTip(text);
}

Qt::ItemFlags GridModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, index.isValid() && cellAt(index).isEditable());
}

bool GridModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable)) {
        return false;
    }
    const CellRef cell = cellAt(index);
    // Applied once the editor has closed, since the change resets this model.
    QMetaObject::invokeMethod(
        m_session,
        [session = m_session, title = "Edit " + rowTitle(cell.row),
         change = setCell(cell, value.toString().toStdString())] { session->apply(title, change); },
        Qt::QueuedConnection);
    return true;
}

} // namespace tablewright
