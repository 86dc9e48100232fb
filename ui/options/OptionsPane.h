// SPDX-License-Identifier: MIT
#pragma once

#include "options/GridModel.h"
#include "widgets/Pane.h"
#include "window/WindowActions.h"

class QComboBox;
class QLineEdit;

namespace tablewright {

class Banner;
class EmptyState;
class FindingsList;
class GridView;
class Inspector;
class Jobs;
class Label;
class OptionActions;
class Sidebar;

/// The stores and option files, the grid, the problems and the inspector, which share one selection.
class OptionsPane : public Pane {
    Q_OBJECT

public:
    OptionsPane(Session* session, Jobs* jobs, const WindowActions& actions, QWidget* parent = nullptr);

    /// Gives the store a column of its own, and lifts a filter that hides the cell. False if there is no such cell.
    bool select(const CellAddress& address);
    /// Selects a cell without unfolding its column or lifting the filter.
    void selectAsShown(const CellAddress& address);
    /// Selects the store's cell in the current row.
    void selectStore(StoreId store);
    bool selectFinding(std::string_view rule, std::string_view key);
    void selectFinding(const Finding& finding);

    /// What a cell shows, whether or not it is in view.
    std::optional<GridCell> contentOf(const CellAddress& address) const;
    std::optional<CellRef> currentCell() const;
    /// Those of the selected cells that can be edited.
    std::vector<CellRef> selectedCells() const;
    const std::shared_ptr<const Grid>& grid() const { return m_model->grid(); }

    void editCurrentCell();
    void copySelection();
    /// False, with nothing done, unless a cell has the focus and the text is a value or a block of them.
    bool pasteIntoCells(const QString& text);
    void setFolding(bool fold);
    /// By the current row's values, or by id again.
    void setSorted(bool sorted);
    const OptionActions& optionActions() const { return *m_actions; }

signals:
    void selectionChanged();
    void propertyRequested(const QString& key);

protected:
    void refresh() override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLayout* makeFilterBar();
    QWidget* makeFindingsPanel(const WindowActions& actions);
    void connectGrid();
    void rebuildGrid();
    void startOver();
    void showHints();
    void fitLegend();
    void setSelectedCells(const QModelIndex& typedIn, const QString& text);
    void followCell();
    void followFinding();
    void showSelection();

    Prober* m_prober;
    GridModel* m_model;
    GridView* m_view;
    FindingsList* m_findings;
    Inspector* m_inspector;
    OptionActions* m_actions;
    Sidebar* m_sidebar;
    QLineEdit* m_filter;
    QComboBox* m_only;
    QWidget* m_legend = nullptr;
    Banner* m_hint;
    QWidget* m_addFile;
    Label* m_counts;
    EmptyState* m_clean;
    GridOptions m_options;
    std::optional<CellAddress> m_selected;
    std::optional<CellAddress> m_sortBy;
    bool m_following = false;
    bool m_choseCell = false;
    bool m_justOpened = false;   ///< The worst finding is selected first.
    bool m_refreshWaits = false; ///< For the open editor to close.
};

} // namespace tablewright
