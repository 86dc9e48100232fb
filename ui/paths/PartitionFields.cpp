// SPDX-License-Identifier: MIT
#include "paths/PartitionFields.h"

#include "paths/DeltaPreview.h"
#include "widgets/Controls.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QToolButton>

namespace tablewright {

PartitionFields::PartitionFields(QWidget* parent) : QWidget(parent), m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins({});
    m_grid->setHorizontalSpacing(gap::normal);
}

void PartitionFields::setColumns(const std::vector<Column>& columns)
{
    constexpr int fieldsInRow = 2;
    clearLayout(m_grid);
    m_fields.clear();
    for (const Column& column : columns) {
        const QString name = shown(column.name);
        auto* text = named(new QLineEdit, ("value-" + column.name).c_str(), tr("Value of %1").arg(name));
        text->setToolTip(plainTip(shown(column.type)));
        text->setPlaceholderText(tr("empty"));
        auto* null = named(new QToolButton, ("null-" + column.name).c_str(), tr("%1 is null").arg(name));
        null->setText("null");
        null->setCheckable(true);
        auto* label = new Label(name);
        label->setMaximumWidth(120);

        const int index = static_cast<int>(m_fields.size());
        label->setContentsMargins(index % fieldsInRow == 0 ? 0 : gap::normal, 0, 0, 0);
        m_grid->addWidget(label, index / fieldsInRow, index % fieldsInRow * 2);
        m_grid->addLayout(row({text, null}, gap::tight), index / fieldsInRow, index % fieldsInRow * 2 + 1);
        m_fields.push_back({column, text, null});
        connect(text, &QLineEdit::textEdited, this, &PartitionFields::edited);
        connect(null, &QToolButton::toggled, text, &QWidget::setDisabled);
        connect(null, &QToolButton::toggled, this, &PartitionFields::edited);
    }
    if (columns.empty()) {
        m_grid->addWidget(new Label(tr("The table has no partition columns."), TextStyle::Body, Tone::Muted));
    }
    setSample({});
}

void PartitionFields::setSample(const PartitionValues& sample)
{
    for (const Field& field : m_fields) {
        if (!field.text->isModified()) {
            field.text->setText(qt(sampleValue(field.column, sample)));
            field.text->setCursorPosition(0);
        }
    }
}

PartitionValues PartitionFields::values() const
{
    PartitionValues values;
    for (const Field& field : m_fields) {
        values[field.column.name] =
            field.null->isChecked() ? std::nullopt : std::optional(field.text->text().toStdString());
    }
    return values;
}

} // namespace tablewright
