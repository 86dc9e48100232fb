// SPDX-License-Identifier: MIT
#pragma once

#include "clients/Matrix.h"
#include "widgets/CellTable.h"

namespace tablewright {

/// A row for each client: whether it reads and appends, now and afterwards, what stops it, and how that is known.
class ClientMatrix : public CellTable {
    Q_OBJECT

public:
    struct Group {
        QString title; ///< Empty for none.
        std::vector<ClientSpan> spans;
    };

    explicit ClientMatrix(QWidget* parent = nullptr);

    /// Keeps the selected client where it is still listed. Beyond `mostRows` it scrolls.
    void present(const std::vector<Group>& groups, int mostRows);
    /// Null while no client is selected.
    const ClientRow* current() const;

private:
    void addSpan(const ClientSpan& span);

    std::vector<ClientRow> m_rows;
};

} // namespace tablewright
