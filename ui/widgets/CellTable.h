// SPDX-License-Identifier: MIT
#pragma once

#include "theme/Icons.h"

#include <QTreeWidget>

namespace tablewright {

/// What one cell of a CellTable shows.
struct Cell {
    QString text;
    Tone tone = Tone::Plain;
    TextStyle style = TextStyle::Body;
    Icon icon = Icon::None;
    std::optional<Tone> iconTone; ///< Where it differs from the text's.
    std::optional<double> share;  ///< From 0 to 1: a bar before the text.
    bool shaded = false;          ///< It heads a group of rows.
};

/// The role under which a model gives a Cell.
constexpr int cellRole = Qt::UserRole + 100;

/// A read-only table or tree of plain text in the theme's tones. An elided cell has its text as a tooltip.
class CellTable : public QTreeWidget {
    Q_OBJECT

public:
    struct Heading {
        QString title;
        int width = 0; ///< 0 takes the room that is left.
        Qt::Alignment alignment = Qt::AlignLeft;
    };

    /// A single column without a title has no header.
    explicit CellTable(const std::vector<Heading>& headings, QWidget* parent = nullptr);

    QTreeWidgetItem* addRow(const std::vector<Cell>& cells, QTreeWidgetItem* parent = nullptr);
};

/// Gives a view of a model of Cells the look of a CellTable.
void showCells(QTreeView* view, const std::vector<CellTable::Heading>& headings);

} // namespace tablewright
