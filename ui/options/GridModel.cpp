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
    m_grid = std::make_shared<const Grid>(m_session->resolution(), m_session->sharedFindings(), m_prober->results(),
                                          options);
    applyFilter(filter);
    endResetModel();
}

bool GridModel::holdsFilterText(const GridRow& row, const GridColumn& column) const
{
    return !m_filterText.isEmpty() &&
           std::ranges::any_of(assignmentsAt(row, column.store), [this](const Assignment* assignment) {
               return m_session->show(assignment->value).contains(m_filterText, Qt::CaseInsensitive) ||
                      mentions(assignment->key, m_filterText);
           });
}

/// Text that is part of a key keeps those rows. Other text keeps the stores that it names, and the cells that hold it.
void GridModel::applyFilter(const GridFilter& filter)
{
    const Grid& grid = *m_grid;
    const QString text = filter.text.trimmed();
    const auto namesRow = [&](const GridRow& row) { return mentions(row.name, text); };
    const bool byKey = text.isEmpty() || std::ranges::any_of(grid.rows(), namesRow);
    const bool byStore = !byKey && std::ranges::any_of(grid.columns(), [&](const GridColumn& column) {
        return columnMentions(grid, column, text);
    });
    m_filterText = byKey ? QString() : text;
    // The filter never turns the grid, so that nothing jumps while it is typed.
    m_storesGoDown = grid.columns().size() > mostBasesAcross + 2;
    const bool expires = std::ranges::any_of(
        grid.resolution().stores(), [](const ResolvedStore& store) { return store.credentialExpiresAt.has_value(); });

    m_settings.clear();
    for (int index = 0; const GridRow& row : grid.rows()) {
        const auto holdsIt = [&](const GridColumn& column) { return holdsFilterText(row, column); };
        const bool wanted = filter.only == GridFilter::Only::Everything ||
                            (filter.only == GridFilter::Only::Differences ? row.differs : isTroubled(grid, row));
        if (row.isSummary()
                ? expires || row.kind != GridRow::Kind::Expiry
                : wanted && (byKey ? namesRow(row) : byStore || std::ranges::any_of(grid.columns(), holdsIt))) {
            m_settings.push_back(index);
        }
        ++index;
    }
    m_stores.clear();
    for (int index = 0; const GridColumn& column : grid.columns()) {
        const auto holdsIt = [&](int row) { return holdsFilterText(grid.rows()[row], column); };
        const bool calm = m_storesGoDown && filter.only == GridFilter::Only::Trouble && !column.trouble;
        const bool matches = byKey || columnMentions(grid, column, text) || std::ranges::any_of(m_settings, holdsIt);
        if (hasOneStore() ? column.store != nullptr : !column.store || (!calm && matches)) {
            m_stores.push_back(index);
        }
        ++index;
    }
    if (filter.sortBy) {
        sortStores(*filter.sortBy);
    }
    m_placeOfStore.assign(grid.columns().size(), hasOneStore() ? 0 : -1);
    for (int place = 0; const int column : m_stores) {
        m_placeOfStore[column] = place++;
    }
}

void GridModel::sortStores(const CellAddress& by)
{
    const int row = m_grid->rowOf(by);
    std::vector<QString> texts(m_grid->columns().size());
    for (const int index : m_stores) {
        // Shared and the primary store have no text here, and so stay first.
        if (const GridColumn& column = m_grid->columns()[index]; row >= 0 && column.store && column.store->id.base) {
            texts[index] = ' ' + makeCell(*m_grid, m_grid->rows()[row], column, *m_session).text;
        }
    }
    std::stable_sort(m_stores.begin(), m_stores.end(), [&](int a, int b) { return texts[a] < texts[b]; });
}

bool GridModel::hasSettings() const
{
    return !m_settings.empty() && !m_grid->rows()[m_settings.back()].isSummary();
}

CellRef GridModel::cellAt(const QModelIndex& index) const
{
    const auto [setting, store] =
        m_storesGoDown ? std::pair(index.column(), index.row()) : std::pair(index.row(), index.column());
    const GridRow& row = m_grid->rows()[m_settings.at(setting)];
    const GridColumn& column = m_grid->columns()[m_stores.at(store)];
    // The only store's column also shows the keys that it does not read.
    const bool unread = hasOneStore() && !row.shared.empty() && !column.store->setting(row.name);
    return {*m_grid, row, unread ? m_grid->columns().front() : column};
}

GridCell GridModel::contentAt(const QModelIndex& index) const
{
    const CellRef cell = cellAt(index);
    GridCell content = makeCell(cell.grid, cell.row, cell.column, *m_session);
    if (hasOneStore() && content.state == GridCell::State::Inherited) {
        content.state = GridCell::State::Written;
        content.unsaved = makeCell(cell.grid, cell.row, cell.grid.columns().front(), *m_session).unsaved;
    }
    return content;
}

bool GridModel::isMatch(const QModelIndex& index) const
{
    const CellRef cell = cellAt(index);
    return holdsFilterText(cell.row, cell.column);
}

QModelIndex GridModel::firstResult() const
{
    QModelIndex firstSetting;
    for (int row = 0; row < rowCount(); ++row) {
        for (int column = 0; column < columnCount(); ++column) {
            const QModelIndex cell = index(row, column);
            if (isMatch(cell)) {
                return cell;
            }
            firstSetting = firstSetting.isValid() || cellAt(cell).row.isSummary() ? firstSetting : cell;
        }
    }
    return firstSetting.isValid() ? firstSetting : index(0, 0);
}

QModelIndex GridModel::indexOf(const CellAddress& address) const
{
    if (!m_grid) {
        return {};
    }
    const int setting = positionOf(m_settings, m_grid->rowOf(address));
    const int column = m_grid->columnOf(address.store);
    const int store = column < 0 ? -1 : m_placeOfStore[column];
    return m_storesGoDown ? index(store, setting) : index(setting, store);
}

GridHeading GridModel::storeHeading(const GridColumn& column) const
{
    GridHeading heading{.title = columnTitle(column), .trouble = column.trouble, .isStore = true};
    const ResolvedStore* store = column.store;
    if (!store) {
        heading.detail.text = tr("as written");
    } else if (const auto probed = m_prober->results().find(store->id); probed != m_prober->results().end()) {
        heading.detail = probeBadge(probed->second, m_prober->isStale(store->id));
    } else if (column.stores.size() > 1) {
        std::vector<std::string> ids;
        std::ranges::transform(column.stores, std::back_inserter(ids), std::mem_fn(&StoreId::text));
        heading.detail.text = qt(listInWords(ids, 3));
    } else {
        // Every base of a described table counts as planned, which would say nothing.
        const bool planned = store->planned && !m_grid->resolution().inputs().table->isNew;
        const QString note = planned ? tr(" · planned") : store->bound ? " · base_store_params" : "";
        heading.detail.text = (store->id.isPrimary() ? tr("table root")
                               : store->name         ? qt(store->id.phrase())
                                                     : tr("no name")) +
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
        heading.detail.text = row.kind == GridRow::Kind::Translatable ? tr("rename") : tr("not read");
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
        return plainTip((cell.text + '\n' + cell.describe()).trimmed() +
                        (cell.unsaved ? '\n' + tr("not saved yet") : QString()));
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
    emit valueTyped(index, value.toString());
    return true;
}

} // namespace tablewright
