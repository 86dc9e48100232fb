// SPDX-License-Identifier: MIT
#pragma once

#include "widgets/CellTable.h"
#include "widgets/StoreNames.h"

namespace tablewright {

/// A table with headed groups that is filled anew on each change, and sizes its columns to their text.
class ItemList : public CellTable {
public:
    ItemList(const char* objectName, const QString& description, const QStringList& columns, QWidget* parent = nullptr);

    /// One line in bold across all columns.
    void addHeading(const Badge& heading);
    /// One line across all columns.
    void addLine(const Badge& line);
    void addRow(const std::vector<Badge>& cells);
    /// Empties the list. finish() brings back its scroll position and current row.
    void begin();
    /// Sizes the columns to their text.
    void finish();
    /// Makes it as high as its rows, up to so many.
    void fitHeight(int mostRows);

private:
    int m_scrolled = 0;
    int m_currentRow = -1;
};

inline Badge plainCell(const QString& text)
{
    return {Icon::None, Tone::Plain, text};
}

inline Badge quietCell(const QString& text)
{
    return {Icon::None, Tone::Muted, text};
}

} // namespace tablewright
