// SPDX-License-Identifier: MIT
#include "options/OptionActions.h"

#include "credentials/CredentialForm.h"
#include "options/BaseForms.h"
#include "options/OptionForms.h"
#include "options/OptionsPane.h"
#include "problems/Verdict.h"
#include "session/Pending.h"
#include "widgets/Controls.h"
#include "widgets/OpenInEditor.h"
#include "widgets/Translation.h"

#include <algorithm>

namespace tablewright {
namespace {

Origin originOfCell(const CellRef& cell)
{
    std::vector<const Assignment*> values = cell.row.isSummary() ? Assignments() : ownAssignments(cell);
    values = values.empty() ? assignmentsAt(cell.row, cell.column.store) : values;
    return values.empty() ? Origin() : values.front()->origin();
}

} // namespace

OptionActions::OptionActions(OptionsPane* pane, Session* session, Jobs* jobs, Prober* prober)
    : QObject(pane), edit(makeAction(this, "editValue", tr("&Edit"), Icon::Edit)),
      clear(makeAction(this, "clearValue", tr("&Delete"), Icon::Remove, QKeySequence::Delete)),
      copyValue(makeAction(this, "copyValue", tr("&Copy"), Icon::Copy, QKeySequence::Copy)),
      replaceAll(makeAction(this, "replaceEverywhere", tr("Replace this value every&where…"), Icon::None, {"Ctrl+H"})),
      useVariable(makeAction(this, "useVariable", tr("Take it from a varia&ble…"), Icon::Terminal)),
      moveToShared(makeAction(this, "shareValue", tr("Move to &shared"))),
      moveToBase(makeAction(this, "moveToBase", tr("&Move to a base…"))),
      moveToFile(makeAction(this, "moveToFile", tr("Move to another &file…"))),
      rename(makeAction(this, "renameKey", tr("Re&name the key…"))),
      openFile(makeAction(this, "openValueFile", tr("Open in the edi&tor"), Icon::File, {"F4"})),
      replaceCredential(makeAction(this, "replaceCredential", tr("Replace credential…"), Icon::Key, {"Ctrl+K"})),
      sort(makeAction(this, "sortBases", tr("Sort the bases b&y this option"))),
      add(makeAction(this, "addOption", tr("&Add option…"), Icon::Add, {"Ctrl+N"})),
      copyBase(makeAction(this, "copyBase", tr("C&opy a base's options…"))),
      planBase(makeAction(this, "planBase", tr("Plan a base…"), Icon::Add, {"Ctrl+B"})),
      editPlannedBase(makeAction(this, "editPlannedBase", tr("Change the planned base…"), Icon::Edit)), m_pane(pane),
      m_session(session)
{
    clear->setShortcutContext(Qt::WidgetShortcut);
    copyValue->setShortcutContext(Qt::WidgetShortcut);
    sort->setCheckable(true);
    connectCellActions();
    connect(sort, &QAction::triggered, pane, &OptionsPane::setSorted);
    connect(add, &QAction::triggered, this, [this] { askForOption(m_pane, m_session, currentBase()); });
    connect(copyBase, &QAction::triggered, this, [this] { askToCopyBase(m_pane, m_session, currentBase()); });
    connect(planBase, &QAction::triggered, this, [this] { askToPlanBase(m_pane, m_session, std::nullopt); });
    connect(editPlannedBase, &QAction::triggered, this, [this] { askToPlanBase(m_pane, m_session, currentBase()); });
    connect(replaceCredential, &QAction::triggered, this,
            [=, this] { (new CredentialForm(m_pane, m_session, jobs, prober, {currentBase()}))->present(820); });
    connect(pane, &OptionsPane::selectionChanged, this, &OptionActions::update);
    connect(session, &Session::changed, this, &OptionActions::update);
    update();
}

void OptionActions::connectCellActions()
{
    const auto onCell = [this](QAction* action, auto act) {
        connect(action, &QAction::triggered, this, [this, act] {
            // An edit rebuilds the grid while the cell is still in use.
            const std::shared_ptr<const Grid> grid = m_pane->grid();
            if (const std::optional<CellRef> cell = m_pane->currentCell(); cell && m_pane->isVisible()) {
                act(*cell);
            }
        });
    };
    onCell(edit, [this](const CellRef&) { m_pane->editCurrentCell(); });
    onCell(clear, [this](const CellRef& current) {
        const std::vector<CellRef> cells = m_pane->selectedCells();
        Change change;
        std::ranges::for_each(cells, [&](const CellRef& cell) { append(change, clearCell(cell)); });
        m_session->apply(cells.size() > 1
                             ? tr("Clear %n cell(s)", nullptr, asCount(cells.size()))
                             : (current.isBase() ? tr("Revert %1") : tr("Delete %1")).arg(rowTitle(current.row)),
                         change);
    });
    onCell(copyValue, [this](const CellRef&) { m_pane->copySelection(); });
    onCell(replaceAll, [this](const CellRef& cell) { askToReplaceEverywhere(m_pane, m_session, cell); });
    onCell(useVariable, [this](const CellRef& cell) { askForVariable(m_pane, m_session, cell); });
    onCell(moveToShared, [this](const CellRef& cell) { askToShare(m_pane, m_session, cell); });
    onCell(moveToBase, [this](const CellRef& cell) { askToMoveToBase(m_pane, m_session, cell); });
    onCell(moveToFile, [this](const CellRef& cell) { askToMoveToFile(m_pane, m_session, cell); });
    onCell(rename, [this](const CellRef& cell) { askToRename(m_pane, m_session, cell); });
    onCell(openFile, [this](const CellRef& cell) { openInEditor(*m_session, originOfCell(cell)); });
}

/// A hidden pane still shows the map as it was, and its selection must not be acted on.
bool OptionActions::isFresh() const
{
    return m_session->isOpen() && m_pane->grid() && &m_pane->grid()->resolution() == m_session->resolution().get();
}

std::optional<BaseId> OptionActions::currentBase() const
{
    const std::optional<CellRef> cell = isFresh() ? m_pane->currentCell() : std::nullopt;
    return cell && cell->isBase() ? cell->column.store->id.base : std::nullopt;
}

void OptionActions::update()
{
    const bool open = m_session->isOpen();
    const std::optional<CellRef> cell = isFresh() ? m_pane->currentCell() : std::nullopt;
    const bool editable = cell && cell->isEditable();
    const bool own = editable && !ownAssignments(*cell).empty();
    const bool isBase = cell && cell->isBase();
    const std::size_t bases = open ? m_session->resolution()->stores().size() - 1 : 0;

    edit->setEnabled(editable);
    edit->setText(editable && isBase && !own ? tr("Ov&erride") : tr("&Edit"));
    clear->setEnabled(cell && std::ranges::any_of(m_pane->selectedCells(),
                                                  [](const CellRef& each) { return !ownAssignments(each).empty(); }));
    clear->setText(isBase && !cell->row.shared.empty() ? tr("Re&vert to shared") : tr("&Delete"));
    copyValue->setEnabled(cell.has_value());
    replaceAll->setEnabled(editable && !assignmentsAt(cell->row, cell->column.store).empty());
    useVariable->setEnabled(editable);
    moveToShared->setEnabled(own && isBase);
    moveToBase->setEnabled(own && bases > 0);
    moveToFile->setEnabled(own && filesForNewKeys(m_session->inputs()).size() > 1);
    rename->setEnabled(own);
    openFile->setEnabled(cell && canOpenInEditor(originOfCell(*cell)));
    replaceCredential->setEnabled(open);
    sort->setEnabled(cell && bases > 1);
    add->setEnabled(open);
    copyBase->setEnabled(bases > 1);
    planBase->setEnabled(open && !standsForMany(*m_session) && m_session->inputs().table->format == Format::Lance);
    editPlannedBase->setEnabled(isBase && cell->column.store->planned);
}

} // namespace tablewright
