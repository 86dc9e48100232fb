// SPDX-License-Identifier: MIT
#pragma once

#include "catalog/PropertyCatalog.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace tablewright {

/// Edits one property's value in the way that fits its type: a list for choices, a number and a unit for an interval,
/// and text for the rest. A value that does not fit its type is kept as it is until it is replaced.
class PropertyEditor : public QWidget {
    Q_OBJECT

public:
    explicit PropertyEditor(QWidget* parent = nullptr);

    /// `spec` is null for a custom key, and `value` is nothing where the property is not set.
    void present(const PropertySpec* spec, const std::optional<std::string>& value, bool concealed);

    /// Whether something is being typed that has not been chosen yet.
    bool hasUnfinishedText() const;

signals:
    void chosen(const QString& value);

private:
    void presentChoices(const PropertySpec& spec, const std::optional<std::string>& value);
    void presentInterval(const PropertySpec& spec, const std::optional<std::string>& value);
    void commitText();

    QComboBox* m_choices;
    QLineEdit* m_text;
    QComboBox* m_unit;
};

} // namespace tablewright
