// SPDX-License-Identifier: MIT
#pragma once

#include "tables/TableSource.h"

#include <QWidget>

class QGridLayout;
class QLineEdit;
class QToolButton;

namespace tablewright {

/// A field for each partition column. It holds a sample until it is typed over.
class PartitionFields : public QWidget {
    Q_OBJECT

public:
    explicit PartitionFields(QWidget* parent = nullptr);

    void setColumns(const std::vector<Column>& columns);
    /// Fills the fields that have not been typed over.
    void setSample(const PartitionValues& sample);
    /// By logical name.
    PartitionValues values() const;

signals:
    void edited();

private:
    struct Field {
        Column column;
        QLineEdit* text = nullptr;
        QToolButton* null = nullptr;
    };

    QGridLayout* m_grid;
    std::vector<Field> m_fields;
};

} // namespace tablewright
