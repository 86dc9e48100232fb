// SPDX-License-Identifier: MIT
#include "options/OptionActions.h"

#include "changes/Review.h"
#include "options/OptionForms.h"
#include "options/OptionsPane.h"
#include "session/Session.h"
#include "widgets/Controls.h"
#include "widgets/Strings.h"

#include <QClipboard>
#include <QGuiApplication>

namespace tablewright {

OptionActions::OptionActions(OptionsPane* pane, Session* session)
    : QObject(pane), edit(makeAction(this, "editValue", "&Edit", Icon::Edit)),
      clear(makeAction(this, "clearValue", "&Delete", Icon::Remove, QKeySequence::Delete)),
      moveToShared(makeAction(this, "moveToShared", "Move to &shared")),
      moveToBase(makeAction(this, "moveToBase", "Move to a &base…")),
      rename(makeAction(this, "renameKey", "Re&name the key…")),
      copyValue(makeAction(this, "copyValue", "&Copy the value", Icon::Copy, QKeySequence::Copy)),
      add(makeAction(this, "addOption", "&Add option…", Icon::Add, {"Ctrl+N"})),
      copyBase(makeAction(this, "copyBase", "C&opy a base's options…")),
      planBase(makeAction(this, "planBase", "&Plan a base…", Icon::Add)),
      fix(makeAction(this, "fix", "&Fix the finding", Icon::Fix, {"Ctrl+."})),
      waive(makeAction(this, "waive", "&Waive…")),
      makeSafe(makeAction(this, "makeSafe", "&Make this map safe…", Icon::Shield, {"Ctrl+Shift+."})), m_pane(pane),
      m_session(session)
{
    clear->setShortcutContext(Qt::WidgetShortcut);
    copyValue->setShortcutContext(Qt::WidgetShortcut);
    connectCellActions();
    connectMapActions();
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
    onCell(clear, [this](const CellRef& cell) {
        m_session->apply((cell.isBase() ? "Revert " : "Delete ") + rowTitle(cell.row), clearCell(cell));
    });
    onCell(moveToShared, [this](const CellRef& cell) {
        m_session->apply("Move " + rowTitle(cell.row) + " to shared", tablewright::moveToShared(cell));
    });
    onCell(moveToBase, [this](const CellRef& cell) { askToMoveToBase(m_pane, m_session, cell); });
    onCell(rename, [this](const CellRef& cell) { askToRename(m_pane, m_session, cell); });
    onCell(copyValue, [this](const CellRef& cell) {
        const std::vector<const Assignment*> values = assignmentsAt(cell.row, cell.column.store);
        QGuiApplication::clipboard()->setText(values.size() == 1
                                                  ? qt(m_session->masker().show(values.front()->value))
                                                  : makeCell(cell.grid, cell.row, cell.column, *m_session).text);
    });
}

void OptionActions::connectMapActions()
{
    const auto currentBase = [this] {
        const std::optional<CellRef> cell = m_pane->currentCell();
        return cell && cell->isBase() ? cell->column.store->id.base : std::nullopt;
    };
    connect(add, &QAction::triggered, this, [=, this] { askForOption(m_pane, m_session, currentBase()); });
    connect(copyBase, &QAction::triggered, this, [=, this] { askToCopyBase(m_pane, m_session, currentBase()); });
    connect(planBase, &QAction::triggered, this, [this] { askToPlanBase(m_pane, m_session); });
    connect(makeSafe, &QAction::triggered, this, [this] { reviewRepair(m_pane, m_session); });
    connect(waive, &QAction::triggered, this, [this] { toggleWaiver(m_pane, m_session, *m_pane->currentFinding()); });
    connect(fix, &QAction::triggered, this, [this] {
        const Fix chosen = *m_pane->currentFinding()->fix;
        m_session->apply(shown(chosen.description), chosen.change);
    });
}

void OptionActions::update()
{
    const bool open = m_session->isOpen();
    // A hidden pane still shows the map as it was, and its selection must not be acted on.
    const bool fresh = open && m_pane->grid() && &m_pane->grid()->resolution() == m_session->resolution().get();
    const std::optional<CellRef> cell = fresh ? m_pane->currentCell() : std::nullopt;
    const Finding* finding = fresh ? m_pane->currentFinding() : nullptr;
    const bool editable = cell && cell->isEditable();
    const bool own = editable && !ownAssignments(*cell).empty();
    const bool isBase = cell && cell->isBase();
    const std::size_t bases = open ? m_session->resolution()->stores().size() - 1 : 0;

    edit->setEnabled(editable);
    edit->setText(editable && isBase && !own ? "Ov&erride" : "&Edit");
    clear->setEnabled(own);
    clear->setText(isBase && !cell->row.shared.empty() ? "Re&vert to shared" : "&Delete");
    moveToShared->setEnabled(own && isBase);
    moveToBase->setEnabled(own && bases > 0);
    rename->setEnabled(own);
    copyValue->setEnabled(cell.has_value());
    add->setEnabled(open);
    copyBase->setEnabled(bases > 1);
    planBase->setEnabled(open && m_session->inputs().table->format == Format::Lance);
    fix->setEnabled(finding && finding->fix && !finding->waived);
    waive->setEnabled(finding != nullptr);
    waive->setText(finding && finding->waived ? "Un&waive" : "&Waive…");
    makeSafe->setEnabled(open);
}

} // namespace tablewright
