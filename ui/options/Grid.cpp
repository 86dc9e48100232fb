// SPDX-License-Identifier: MIT
#include "options/Grid.h"

#include <algorithm>

namespace tablewright {
namespace {

using RowKind = GridRow::Kind;

std::string rowName(std::string_view name, const KeySpec* spec)
{
    return std::string(spec && !spec->isFamily() ? spec->name : name);
}

/// Equal for two bases exactly where their cells are.
std::string fingerprint(const ResolvedStore& store)
{
    std::string print{static_cast<char>(store.provider), static_cast<char>(store.planned),
                      static_cast<char>(store.bound)};
    const auto add = [&](std::string_view text) { print.append(text).push_back('\0'); };
    print.reserve(512);
    add(store.connection.identity.value_or(""));
    for (const Setting& setting : store.settings) {
        print += static_cast<char>(setting.state);
        for (const Assignment* candidate : setting.candidates) {
            print += static_cast<char>(candidate->source);
            // The shared and the environment's assignments are the same objects for every base.
            if (candidate->source == Source::Scoped || candidate->source == Source::Binding) {
                add(candidate->name);
                add(candidate->value.reveal());
            }
        }
    }
    return print;
}

} // namespace

std::map<StoreId, Severity> troubledStores(const std::vector<Finding>& findings)
{
    std::map<StoreId, Severity> worst;
    for (const Finding& finding : findings) {
        if (!finding.waived && !finding.aboutProperty && finding.severity != Severity::Note) {
            for (const StoreId store : finding.stores) {
                worst[store] = std::max(worst[store], finding.severity);
            }
        }
    }
    return worst;
}

Grid::Grid(std::shared_ptr<const Resolution> resolution, SharedFindings findings, const ProbeResults& probes,
           const GridOptions& options)
    : m_resolution(std::move(resolution)), m_findings(std::move(findings))
{
    addRows();
    markFindings();
    sortRows();
    addColumns(probes, options);
}

GridRow& Grid::rowFor(std::string_view name, const KeySpec* spec)
{
    const auto [entry, added] = m_rowIndex.try_emplace(rowName(name, spec), static_cast<int>(m_rows.size()));
    if (added) {
        m_rows.push_back({.kind = spec ? RowKind::Setting : RowKind::Unread, .name = entry->first, .spec = spec});
    }
    return m_rows[entry->second];
}

/// The setting that a name means to this store, or else to any store of the table.
const KeySpec* Grid::specOf(std::string_view name, const ResolvedStore* store) const
{
    const Engine& engine = m_resolution->reader();
    const KeySpec* spec = store ? findKey(engine, store->provider, name) : nullptr;
    for (auto provider = m_providers.begin(); !spec && provider != m_providers.end(); ++provider) {
        spec = findKey(engine, *provider, name);
    }
    return spec;
}

void Grid::addRows()
{
    for (const RowKind kind : {RowKind::Provider, RowKind::Endpoint, RowKind::Credential, RowKind::Expiry}) {
        m_rows.push_back({.kind = kind});
    }
    // Most bases read all their keys, which then need no looking up one by one.
    std::unordered_map<const KeySpec*, bool> differs;
    std::set<BaseId> placed;
    for (const ResolvedStore& store : m_resolution->stores()) {
        m_providers.insert(store.provider);
        std::ptrdiff_t read = 0;
        for (const Setting& setting : store.settings) {
            const auto own = std::ranges::count(setting.candidates, Source::Scoped, &Assignment::source);
            read += own;
            if (const auto [known, added] = differs.try_emplace(setting.spec);
                added || (own > 0 && !known->second) || setting.spec->isFamily()) {
                GridRow& row = rowFor(setting.name, setting.spec);
                known->second = row.differs = row.differs || own > 0;
            }
        }
        if (store.id.base && read == std::ssize(m_resolution->scopedTo(*store.id.base))) {
            placed.insert(placed.end(), *store.id.base);
        }
    }
    for (const Assignment* assignment : m_resolution->flatMap()) {
        if (!assignment->base || !placed.contains(*assignment->base)) {
            placeAssignment(*assignment);
        }
    }
    for (const ResolvedStore& store : m_resolution->stores()) {
        for (const Assignment* bound : store.bound ? m_resolution->overlay(store) : std::vector<const Assignment*>()) {
            GridRow& row = rowFor(bound->name, specOf(bound->name, &store));
            row.differs = true;
            if (!store.setting(row.name)) {
                row.unread.emplace(*store.id.base, bound);
            }
        }
    }
}

void Grid::placeAssignment(const Assignment& assignment)
{
    const ResolvedStore* store = assignment.base ? m_resolution->store({assignment.base}) : nullptr;
    if (store) {
        GridRow& row = rowFor(assignment.name, specOf(assignment.name, store));
        row.differs = true;
        if (!store->setting(row.name)) {
            row.unread.emplace(*assignment.base, &assignment);
        }
        return;
    }
    // A bare name such as "endpoint" is a different setting to each provider, and stands in each one's row.
    std::set<const KeySpec*> specs;
    for (const Provider provider : m_providers) {
        specs.insert(findKey(m_resolution->reader(), provider, assignment.key));
    }
    if (specs.size() > 1) {
        specs.erase(nullptr);
    }
    std::set<std::string> names;
    for (const KeySpec* spec : specs) {
        if (names.insert(rowName(assignment.key, spec)).second) {
            rowFor(assignment.key, spec).shared.push_back(&assignment);
        }
    }
}

/// The cells of its scoped keys come first. A shared key's trouble shows in the stores that it reaches.
std::vector<CellAddress> Grid::cellsOf(const Finding& finding) const
{
    std::vector<CellAddress> scoped;
    std::vector<CellAddress> inherited;
    const auto add = [&](std::vector<CellAddress>& cells, const ResolvedStore* store, std::string_view name) {
        cells.push_back(
            {store ? std::optional(store->id) : std::nullopt, RowKind::Setting, rowName(name, specOf(name, store))});
    };
    for (const std::string& key : finding.keys) {
        const ScopedKey parts = splitScope(key);
        if (const ResolvedStore* store = parts.base ? m_resolution->store({parts.base}) : nullptr) {
            add(scoped, store, parts.name);
            continue;
        }
        const KeySpec* spec = specOf(key, nullptr);
        if (spec) {
            for (const StoreId id : finding.stores) {
                add(inherited, m_resolution->store(id), key);
            }
        }
        if (!spec || finding.stores.empty()) {
            add(inherited, nullptr, key);
        }
    }
    scoped.insert(scoped.end(), inherited.begin(), inherited.end());
    return scoped;
}

void Grid::markFindings()
{
    for (std::size_t index = 0; index < m_findings->size(); ++index) {
        const Finding& finding = findings()[index];
        if (finding.waived || finding.aboutProperty) {
            continue;
        }
        for (const CellAddress& cell : cellsOf(finding)) {
            // A missing key gets a row, so that it can be typed in.
            const KeySpec* spec = specOf(cell.name, nullptr);
            if (spec || m_rowIndex.contains(cell.name)) {
                GridRow& row = rowFor(cell.name, spec);
                row.findings.try_emplace(cell.store, index);
                if (row.kind == RowKind::Unread && finding.fix &&
                    std::ranges::any_of(finding.fix->change.keys,
                                        [](const KeyEdit& edit) { return edit.kind != KeyEdit::Kind::Unset; })) {
                    row.kind = RowKind::Translatable;
                }
            }
        }
    }
}

/// Settings stand in the catalogue's order, provider by provider, so that a credential's parts are together and an
/// edit moves no row.
void Grid::sortRows()
{
    std::unordered_map<std::string_view, int> rank;
    for (const bool own : {true, false}) {
        for (const Provider provider : m_providers) {
            for (const KeySpec* spec : keysOf(m_resolution->reader(), provider)) {
                if (spec->provider.has_value() == own) {
                    rank.try_emplace(spec->name, static_cast<int>(rank.size()));
                }
            }
        }
    }
    const auto place = [&](const GridRow& row) { return std::pair(row.kind, row.spec ? rank[row.spec->name] : 0); };
    std::stable_sort(m_rows.begin(), m_rows.end(),
                     [&](const GridRow& a, const GridRow& b) { return place(a) < place(b); });
    for (int index = 0; const GridRow& row : m_rows) {
        if (!row.isSummary()) {
            m_rowIndex[row.name] = index;
        }
        ++index;
    }
}

void Grid::addColumns(const ProbeResults& probes, const GridOptions& options)
{
    std::map<StoreId, std::string> oddities;
    for (const GridRow& row : m_rows) {
        for (const auto& [base, given] : row.unread) {
            oddities[{base}] += std::string(given->name) + '\0' + given->value.reveal() + '\0';
        }
        for (const auto& [store, finding] : row.findings) {
            if (store) {
                oddities[*store] += row.name + '\0' + findings()[finding].rule;
            }
        }
    }
    for (const auto& [store, result] : probes) {
        oddities[store] += probeStatusName(result.status);
    }

    const std::map<StoreId, Severity> troubled = troubledStores(findings());
    std::unordered_map<std::string, int> folded;
    m_columns.emplace_back();
    for (const ResolvedStore& store : m_resolution->stores()) {
        int index = static_cast<int>(m_columns.size());
        if (options.fold && store.id.base && store.id != options.pinned) {
            index = folded.try_emplace(fingerprint(store).append(oddities[store.id]), index).first->second;
        }
        GridColumn& column =
            index < std::ssize(m_columns) ? m_columns[index] : m_columns.emplace_back(GridColumn{&store});
        column.stores.push_back(store.id);
        if (const auto worst = troubled.find(store.id); worst != troubled.end()) {
            column.trouble = std::max(column.trouble, std::optional(worst->second));
        }
        m_columnIndex.emplace_hint(m_columnIndex.end(), store.id, index);
    }
}

int Grid::rowOf(const CellAddress& address) const
{
    if (address.kind < RowKind::Setting) {
        return static_cast<int>(address.kind);
    }
    auto entry = m_rowIndex.find(address.name);
    if (entry == m_rowIndex.end()) {
        const ResolvedStore* store = address.store ? m_resolution->store(*address.store) : nullptr;
        entry = m_rowIndex.find(rowName(address.name, specOf(address.name, store)));
    }
    return entry == m_rowIndex.end() ? -1 : entry->second;
}

int Grid::columnOf(std::optional<StoreId> store) const
{
    const auto entry = store ? m_columnIndex.find(*store) : m_columnIndex.end();
    return entry != m_columnIndex.end() ? entry->second : store ? -1 : 0;
}

const Finding* Grid::findingAt(const GridRow& row, const GridColumn& column) const
{
    const auto entry = row.findings.find(column.id());
    return entry == row.findings.end() ? nullptr : &findings()[entry->second];
}

std::optional<CellAddress> Grid::cellOf(const Finding& finding) const
{
    for (const CellAddress& cell : finding.aboutProperty ? std::vector<CellAddress>() : cellsOf(finding)) {
        if (rowOf(cell) >= 0) {
            return cell;
        }
    }
    return finding.stores.empty() || finding.aboutProperty
               ? std::nullopt
               : std::optional(CellAddress{finding.stores.front(), RowKind::Credential});
}

} // namespace tablewright
