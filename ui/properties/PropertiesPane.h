// SPDX-License-Identifier: MIT
#pragma once

#include "widgets/Pane.h"

#include <string>
#include <vector>

class QBoxLayout;
class QCheckBox;
class QLineEdit;
class QPushButton;
class QStackedWidget;

namespace tablewright {

class CellTable;

class PropertyDetail;

/// Lists Delta's properties or Lance's config keys, set or not, and edits them as pending changes.
class PropertiesPane : public Pane {
    Q_OBJECT

public:
    explicit PropertiesPane(Session* session, QWidget* parent = nullptr);

    /// Shows a property, also one that is neither known nor set yet.
    void selectProperty(const QString& key);
    const std::string& selectedProperty() const { return m_selected; }

    /// It stands below the list.
    void addSection(QWidget* section);

protected:
    void refresh() override;

private:
    void addShortcuts();
    std::vector<std::string> listedKeys() const;
    void addPropertyRow(const std::string& key);
    void presentCurrent();
    void editTypedKey();

    std::string m_selected;
    QLineEdit* m_filter;
    QCheckBox* m_onlySet;
    QPushButton* m_add;

    CellTable* m_list;
    PropertyDetail* m_detail;
    QStackedWidget* m_pages;
    QBoxLayout* m_sections;
};

} // namespace tablewright
