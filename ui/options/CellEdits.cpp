// SPDX-License-Identifier: MIT
#include "options/CellEdits.h"

#include "options/GridCell.h"

namespace tablewright {
namespace {

std::vector<const Assignment*> assignmentsFrom(Source source, const GridRow& row, const ResolvedStore* store)
{
    std::vector<const Assignment*> found = assignmentsAt(row, store);
    std::erase_if(found, [&](const Assignment* assignment) { return assignment->source != source; });
    return found;
}

std::vector<const Assignment*> scopedAssignments(const CellRef& cell, StoreId store)
{
    return assignmentsFrom(Source::Scoped, cell.row, cell.grid.resolution().store(store));
}

template <typename MakeKey>
Change renamingEach(const CellRef& cell, MakeKey newKey)
{
    Change change;
    for (const Assignment* own : ownAssignments(cell)) {
        if (std::string key = newKey(*own); key != own->key) {
            change.keys.push_back(KeyEdit::rename(own->key, std::move(key)));
        }
    }
    return change;
}

} // namespace

std::vector<const Assignment*> ownAssignments(const CellRef& cell)
{
    if (!cell.isBase()) {
        return cell.row.shared;
    }
    std::vector<const Assignment*> own;
    for (const StoreId store : cell.column.stores) {
        std::ranges::copy(scopedAssignments(cell, store), std::back_inserter(own));
    }
    return own;
}

Change setCell(const CellRef& cell, const std::string& text)
{
    Change change;
    for (const Assignment* own : ownAssignments(cell)) {
        change.keys.push_back(KeyEdit::set(own->key, text));
    }
    if (!change.empty()) {
        return change;
    }
    std::vector<std::string> names;
    for (const Assignment* inherited : assignmentsFrom(Source::Shared, cell.row, cell.column.store)) {
        names.emplace_back(inherited->name);
    }
    if (names.empty()) {
        names.push_back(cell.row.name);
    }
    for (const StoreId store : cell.isBase() ? cell.column.stores : std::vector<StoreId>(1)) {
        for (const std::string& name : names) {
            change.keys.push_back(KeyEdit::set(scopedKey(store.base, name), text));
        }
    }
    return change;
}

Change clearCell(const CellRef& cell)
{
    Change change;
    for (const Assignment* own : ownAssignments(cell)) {
        change.keys.push_back(KeyEdit::unset(own->key));
    }
    return change;
}

Change moveToShared(const CellRef& cell)
{
    const bool hasShared = cell.row.spec && !cell.row.shared.empty();
    return renamingEach(
        cell, [&](const Assignment& own) { return hasShared ? cell.row.shared.front()->key : std::string(own.name); });
}

Change moveToBase(const CellRef& cell, BaseId base)
{
    const std::vector<const Assignment*> there = scopedAssignments(cell, {base});
    return renamingEach(
        cell, [&](const Assignment& own) { return there.empty() ? scopedKey(base, own.name) : there.front()->key; });
}

Change renameCell(const CellRef& cell, const std::string& name)
{
    return renamingEach(cell, [&](const Assignment& own) { return cell.isBase() ? scopedKey(own.base, name) : name; });
}

Change copyBaseOptions(const Resolution& resolution, BaseId from, BaseId to)
{
    Change change;
    std::set<std::string> copied;
    for (const Assignment* assignment : resolution.flatMap()) {
        if (assignment->base == from) {
            change.keys.push_back(KeyEdit::set(scopedKey(to, assignment->name), assignment->value.reveal()));
            copied.insert(change.keys.back().key);
        }
    }
    for (const Assignment* assignment : resolution.flatMap()) {
        if (assignment->base == to && !copied.contains(assignment->key)) {
            change.keys.push_back(KeyEdit::unset(assignment->key));
        }
    }
    return change;
}

Change replaceEverywhere(const CellRef& cell, const std::string& text)
{
    const std::vector<const Assignment*> here = assignmentsAt(cell.row, cell.column.store);
    Change change;
    const auto replaceAmong = [&](const std::vector<const Assignment*>& assignments) {
        for (const Assignment* assignment : assignments) {
            if (!here.empty() && assignment->value == here.front()->value) {
                change.keys.push_back(KeyEdit::set(assignment->key, text));
            }
        }
    };
    replaceAmong(cell.row.shared);
    for (const ResolvedStore& store : cell.grid.resolution().stores()) {
        replaceAmong(scopedAssignments(cell, store.id));
    }
    return change;
}

Change moveToFile(const CellRef& cell, const std::string& file)
{
    Change change = clearCell(cell);
    for (const Assignment* own : ownAssignments(cell)) {
        change.keys.push_back(KeyEdit::set(own->key, own->value.reveal()));
    }
    change.into = file;
    return change;
}

void append(Change& change, const Change& more)
{
    change.keys.insert(change.keys.end(), more.keys.begin(), more.keys.end());
}

} // namespace tablewright
