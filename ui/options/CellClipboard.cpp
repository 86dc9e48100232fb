// SPDX-License-Identifier: MIT
#include "options/CellClipboard.h"

#include "engines/ForeignKeys.h"
#include "jobs/Documents.h"
#include "options/GridCell.h"
#include "options/GridModel.h"
#include "session/Session.h"
#include "widgets/Form.h"
#include "widgets/Strings.h"

#include <QClipboard>
#include <QDataStream>
#include <QGuiApplication>
#include <QIODevice>
#include <QMimeData>
#include <QRegularExpression>

#include <algorithm>
#include <map>

namespace tablewright {
namespace {

/// Its content is the cells, whose text may itself hold tabs and line ends.
constexpr const char* cellsMimeType = "application/x-tablewright-cells";

using CellBlock = QList<QStringList>;

bool takesJson(const CellRef& cell)
{
    return cell.row.spec && cell.row.spec->type == ValueType::Json;
}

CellBlock blockOnClipboard(const QString& text, const CellRef& first)
{
    CellBlock block;
    if (const QMimeData* data = QGuiApplication::clipboard()->mimeData(); data && data->hasFormat(cellsMimeType)) {
        QDataStream stream(data->data(cellsMimeType));
        stream >> block;
    } else if (takesJson(first) || text.trimmed().startsWith("-----BEGIN")) {
        block << QStringList(text.trimmed());
    } else {
        static const QRegularExpression lineEnd("\r?\n");
        for (const QString& line : text.split(lineEnd)) {
            block << line.split('\t');
        }
        if (block.size() > 1 && block.last() == QStringList("")) {
            block.removeLast();
        }
    }
    return block;
}

} // namespace

void copyCells(const GridModel& model, const QModelIndexList& selection, Session& session)
{
    std::map<int, std::map<int, QString>> texts;
    for (const QModelIndex& index : selection) {
        const CellRef cell = model.cellAt(index);
        std::vector<const Assignment*> values = assignmentsAt(cell.row, cell.column.store);
        values = values.size() > 1 && !ownAssignments(cell).empty() ? ownAssignments(cell) : values;
        texts[index.row()][index.column()] = cell.row.isSummary() ? model.contentAt(index).text
                                             : values.empty()     ? QString()
                                                                  : session.copy(values.front()->value);
    }
    CellBlock block;
    QStringList lines;
    for (const auto& [row, cells] : texts) {
        QStringList& line = block.emplace_back();
        std::ranges::transform(cells, std::back_inserter(line), [](const auto& cell) { return cell.second; });
        lines << line.join('\t');
    }
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream << block;
    auto* data = new QMimeData;
    data->setText(lines.join('\n'));
    data->setData(cellsMimeType, bytes);
    QGuiApplication::clipboard()->setMimeData(data);
}

bool looksLikeOptions(const QString& text, const CellRef& cell)
{
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    if (data && data->hasFormat(cellsMimeType)) {
        return false;
    }
    const Engine& engine = cell.grid.resolution().reader();
    const auto isOption = [&](const Entry& entry) {
        const std::string_view name = splitScope(entry.key).name;
        const auto reads = [&](Provider provider) { return findKey(engine, provider, name) != nullptr; };
        return !entry.value.empty() &&
               (std::ranges::any_of(keyedProviders(), reads) || findForeignKey(engine, keyedProviders(), name));
    };
    const bool braced = text.trimmed().startsWith('{') && !takesJson(cell);
    try {
        return braced || std::ranges::any_of(parseDocument("pasted", text.toStdString())->entries(), isOption);
    } catch (const ChoiceNeeded&) {
        return true;
    } catch (const Error&) {
        return false;
    }
}

Change pasteCells(const GridModel& model, const QModelIndexList& selection, const QString& text, const Session& session)
{
    const QModelIndex corner = *std::min_element(selection.begin(), selection.end());
    const CellBlock block = blockOnClipboard(text, model.cellAt(corner));
    Change change;
    const auto fill = [&](const QModelIndex& index, const QString& value) {
        if (!index.isValid()) {
            refuse(QObject::tr("The pasted cells reach beyond the grid, so nothing was pasted."));
        }
        // An empty cell of the block leaves the value that is there.
        if (const CellRef cell = model.cellAt(index); cell.isEditable() && !value.trimmed().isEmpty()) {
            append(change, setCell(cell, session.typed(value.trimmed())));
        }
    };
    if (block.size() == 1 && block.front().size() == 1) {
        std::ranges::for_each(selection, [&](const QModelIndex& index) { fill(index, block.front().front()); });
        return change;
    }
    for (int row = 0; row < block.size(); ++row) {
        for (int column = 0; column < block[row].size(); ++column) {
            fill(model.index(corner.row() + row, corner.column() + column), block[row][column]);
        }
    }
    return change;
}

} // namespace tablewright
