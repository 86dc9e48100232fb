// SPDX-License-Identifier: MIT
#pragma once

#include "options/GridModel.h"
#include "widgets/Pane.h"

class QComboBox;
class QLineEdit;
class QSplitter;

namespace tablewright {

class Banner;
class EmptyState;
class FindingsList;
class GridView;
class Inspector;
class Label;
class OptionActions;

/// The grid, the findings and the inspector, which share one selection.
class OptionsPane : public Pane {
    Q_OBJECT

public:
    OptionsPane(Session* session, Prober* prober, QWidget* parent = nullptr);

    /// Gives the store a column of its own, and lifts a filter that hides the cell. False if there is no such cell.
    bool select(const CellAddress& address);
    /// Selects the store's cell in the current row.
    void selectStore(StoreId store);
    bool selectFinding(std::string_view rule, std::string_view key);
    /// What a cell shows, whether or not it is in view.
    std::optional<GridCell> contentOf(const CellAddress& address) const;

    std::optional<CellRef> currentCell() const;
    const Finding* currentFinding() const;
    const std::shared_ptr<const Grid>& grid() const { return m_model->grid(); }
    void editCurrentCell();
    void setFolding(bool fold);
    void focusFilter();
    const OptionActions& optionActions() const { return *m_actions; }

signals:
    void selectionChanged();
    void propertyRequested(const QString& key);

protected:
    void refresh() override;

private:
    QLayout* makeFilterBar();
    QWidget* makeFindingsPanel();
    void startOver();
    void showCounts();
    void followCell();
    void followFinding();
    void showSelection();

    Prober* m_prober;
    GridModel* m_model;
    GridView* m_view;
    FindingsList* m_findings;
    Inspector* m_inspector;
    OptionActions* m_actions;
    QLineEdit* m_filter;
    QComboBox* m_only;
    Banner* m_hint;
    Label* m_counts;
    EmptyState* m_clean;
    GridOptions m_options;
    std::optional<CellAddress> m_selected;
    bool m_following = false;
    bool m_justOpened = false; ///< The worst finding is selected first.
};

} // namespace tablewright
