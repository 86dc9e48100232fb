// SPDX-License-Identifier: MIT
#include "options/OptionsPane.h"

#include "files/LayerActions.h"
#include "options/CellClipboard.h"
#include "options/GridView.h"
#include "options/Inspector.h"
#include "options/OptionActions.h"
#include "options/OptionForms.h"
#include "problems/FindingsList.h"
#include "problems/ProblemActions.h"
#include "problems/Verdict.h"
#include "session/Session.h"
#include "sidebar/Sidebar.h"
#include "widgets/Banner.h"
#include "widgets/Controls.h"
#include "widgets/EmptyState.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSplitter>
#include <QToolButton>

#include <algorithm>
#include <set>

namespace tablewright {
namespace {

QLayout* makeLegend()
{
    QBoxLayout* legend = row({Slot::spring()}, gap::wide);
    const auto add = [&](Icon icon, Tone tone, const QString& text) {
        auto* label = new Label({}, TextStyle::Small);
        label->setState(icon, tone, text);
        legend->addWidget(label);
        return label;
    };
    add(Icon::None, Tone::Muted, QObject::tr("inherited"));
    add(Icon::Own, Tone::Plain, QObject::tr("own value"));
    add(Icon::Random, Tone::Muted, QObject::tr("picked at random"));
    add(Icon::None, Tone::Muted, QObject::tr("not used"))->setStruckOut(true);
    return legend;
}

} // namespace

OptionsPane::OptionsPane(Session* session, Jobs* jobs, const WindowActions& actions, QWidget* parent)
    : Pane(session, Session::Parts(Session::All).setFlag(Session::Saved, false), parent), m_prober(actions.prober),
      m_model(new GridModel(session, m_prober, this)), m_view(new GridView(m_model, session)),
      m_findings(new FindingsList(actions.problems, FindingsList::Style::Unfolding)),
      m_inspector(new Inspector(session, m_prober)), m_actions(new OptionActions(this, session, jobs, m_prober)),
      m_sidebar(new Sidebar(session, actions.layers, m_actions->planBase, m_actions->editPlannedBase)),
      m_filter(named(new QLineEdit, "filter", tr("Filter"))), m_only(named(new QComboBox, "only", tr("Rows to show"))),
      m_hint(new Banner), m_addFile(makeActionButton("hintAddFile", actions.layers->addFile)),
      m_counts(new Label({}, TextStyle::Small, Tone::Muted)), m_clean(new EmptyState(Icon::Tick, {}, {}))
{
    named(this, "options", tr("Options"));
    markAsMain(m_view);
    m_hint->addControl(m_addFile);
    QLayout* bar = makeFilterBar();
    QWidget* top = wrap(column({makeDivider(), m_hint, {m_view, 1}}, 0));
    QSplitter* below =
        makeSplitter("detailSplitter", Qt::Horizontal, makeFindingsPanel(actions), m_inspector, {5600, 4400});
    QWidget* main = wrap(column({bar, {makeSplitter("gridSplitter", Qt::Vertical, top, below, {6300, 3700}), 1}}, 0));
    QSplitter* sides = makeSplitter("sideSplitter", Qt::Horizontal, m_sidebar, main, {204, 1076});
    sides->setStretchFactor(1, 1);
    setLayout(column({sides}, 0));
    m_inspector->addControl(makeToolButton(m_actions->edit, Qt::ToolButtonTextBesideIcon));
    m_inspector->addControl(
        makeMenuButton("cellMenu", tr("More for this value"), Icon::More, m_actions->cellActions()));

    connectGrid();
    connect(this, &OptionsPane::selectionChanged, actions.layers, [this, layers = actions.layers] {
        // The cell that a problem selected when the table opened is no choice of the user's.
        layers->setSelectedBase(m_choseCell && m_selected && m_selected->store ? m_selected->store->base
                                                                               : std::nullopt);
    });
    connect(m_sidebar, &Sidebar::storePicked, this, &OptionsPane::selectStore);
    connect(m_findings, &FindingsList::picked, this, &OptionsPane::followFinding);
    connect(m_findings, &FindingsList::activated, this, [this] {
        const Finding& finding = *m_findings->current();
        if (finding.aboutProperty && !finding.keys.empty()) {
            emit propertyRequested(qt(finding.keys.front()));
        } else {
            m_view->setFocus();
        }
    });
    connect(session, &Session::opened, this, &OptionsPane::startOver);
    connect(session, &Session::timePassed, this, [this] {
        m_view->viewport()->update();
        if (const auto cell = isVisible() ? currentCell() : std::nullopt; cell && cell->row.isSummary()) {
            m_inspector->inspect(*cell);
        }
    });
    connect(m_prober, &Prober::changed, this, &OptionsPane::invalidate);
}

void OptionsPane::connectGrid()
{
    m_view->addActions(m_actions->cellActions() + QList{m_actions->sort});
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, &OptionsPane::followCell);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!m_following) {
            emit selectionChanged();
        }
    });
    connect(m_model, &GridModel::valueTyped, this, &OptionsPane::setSelectedCells);
    connect(
        m_view, &GridView::editingEnded, this,
        [this] {
            if (std::exchange(m_refreshWaits, false)) {
                invalidate();
            }
        },
        Qt::QueuedConnection);
    connect(m_view, &GridView::typedInVain, this, [this] {
        emit session().noticed(tr("This cell cannot be edited. Change the option that it comes from."));
    });
}

QLayout* OptionsPane::makeFilterBar()
{
    m_filter->addAction(makeIcon(Icon::Search), QLineEdit::LeadingPosition);
    m_filter->setFixedWidth(230);
    m_filter->installEventFilter(this);
    m_only->addItems({tr("All options"), tr("Differences"), tr("Problems")});
    m_legend = wrap(makeLegend());
    m_legend->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_legend->installEventFilter(this);
    connect(m_filter, &QLineEdit::textChanged, this, &OptionsPane::invalidate);
    connect(m_only, &QComboBox::currentIndexChanged, this, &OptionsPane::invalidate);
    return row({m_filter,
                m_only,
                makeToolButton(m_actions->add, Qt::ToolButtonTextBesideIcon),
                makeToolButton(m_actions->replaceCredential, Qt::ToolButtonTextBesideIcon),
                {m_legend, 1}},
               gap::normal, barMargins);
}

bool OptionsPane::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (watched == m_filter && (key == Qt::Key_Down || key == Qt::Key_Return || key == Qt::Key_Enter)) {
        m_view->setFocus();
        m_view->selectOnly(m_model->firstResult());
        return true;
    }
    if (watched == m_legend && event->type() == QEvent::Resize) {
        fitLegend();
    }
    return Pane::eventFilter(watched, event);
}

/// An entry is left out where it would be cut short.
void OptionsPane::fitLegend()
{
    const bool hasBases = grid() && grid()->resolution().stores().size() > 1;
    int room = m_legend->width();
    for (Label* label : m_legend->findChildren<Label*>()) {
        room -= label->sizeHint().width() + gap::wide;
        // Beside one store, the few words that apply would read as a verdict on it.
        label->setVisible(hasBases && room >= 0);
    }
}

QWidget* OptionsPane::makeFindingsPanel(const WindowActions& actions)
{
    QWidget* bar = makePanelBar(row({new Label(tr("Problems"), TextStyle::Strong), m_counts, Slot::spring(),
                                     makeToolButton(actions.problems->ignore, Qt::ToolButtonTextOnly),
                                     makeToolButton(actions.problems->fixAll, Qt::ToolButtonTextBesideIcon)}));
    return named(wrap(column({bar, {m_findings, 1}, {m_clean, 1}}, 0)), "findingsPanel", tr("Problems"));
}

void OptionsPane::startOver()
{
    const QSignalBlocker filter(m_filter);
    const QSignalBlocker only(m_only);
    m_filter->clear();
    m_only->setCurrentIndex(0);
    m_options.pinned.reset();
    m_selected.reset();
    m_sortBy.reset();
    m_actions->sort->setChecked(false);
    m_view->reset();
    m_justOpened = true;
    m_findings->setCurrent(nullptr);
    m_view->horizontalScrollBar()->setValue(0);
    m_view->verticalScrollBar()->setValue(0);
}

void OptionsPane::refresh()
{
    // Rebuilding would close the editor, and lose what is being typed.
    if (m_view->isEditing()) {
        m_refreshWaits = true;
        return;
    }
    const QScopedValueRollback following(m_following, true);
    rebuildGrid();
    m_findings->present(session().sharedFindings());
    if (const auto cell = currentCell(); cell && !m_findings->current()) {
        m_findings->setCurrent(grid()->findingAt(cell->row, cell->column));
    }
    if (std::exchange(m_justOpened, false) && !grid()->findings().empty()) {
        m_findings->setCurrent(&grid()->findings().front());
        followFinding();
    }
    showHints();
    showSelection();
}

/// Keeps the selection and the scroll position.
void OptionsPane::rebuildGrid()
{
    const QPoint scrolled(m_view->horizontalScrollBar()->value(), m_view->verticalScrollBar()->value());
    std::vector<CellAddress> selected;
    for (const QModelIndex& index : m_view->selectionModel()->selectedIndexes()) {
        selected.push_back(m_model->cellAt(index).address());
    }
    m_model->rebuild(m_options, {m_filter->text(), static_cast<GridFilter::Only>(m_only->currentIndex()), m_sortBy});
    m_view->fitColumns();

    const QModelIndex current = m_selected ? m_model->indexOf(*m_selected) : QModelIndex();
    std::set<QModelIndex> cells;
    std::ranges::transform(selected, std::inserter(cells, cells.end()),
                           [this](const auto& address) { return m_model->indexOf(address); });
    cells.insert(current);
    cells.erase(QModelIndex());
    QItemSelection selection;
    std::ranges::for_each(cells, [&](const QModelIndex& index) { selection.select(index, index); });
    m_view->selectionModel()->setCurrentIndex(current, QItemSelectionModel::NoUpdate);
    m_view->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    m_view->horizontalScrollBar()->setValue(scrolled.x());
    m_view->verticalScrollBar()->setValue(scrolled.y());
}

void OptionsPane::showHints()
{
    const std::vector<Finding>& findings = grid()->findings();
    m_counts->setText(describeCounts(findings));
    m_findings->setVisible(!findings.empty());
    m_clean->setVisible(findings.empty());
    if (findings.empty()) {
        const Badge verdict = verdictOf(session(), *m_prober);
        m_clean->setContent(
            verdict.icon, verdict.text,
            verdict.tone == Tone::Good ? QString() : tr("Only a test of access checks permissions and the network."),
            verdict.tone == Tone::Good ? Tone::Good : Tone::Muted);
    }
    const bool hasBases = grid()->resolution().stores().size() > 1;
    m_filter->setPlaceholderText(hasBases ? tr("Filter by key, value or base") : tr("Filter by key or value"));
    fitLegend();
    const bool noOptions = grid()->rows().back().isSummary();
    m_addFile->setVisible(noOptions);
    m_hint->say(Icon::Note, Tone::Note,
                noOptions ? tr("There are no options yet. Drop an option file on the window, or paste options.")
                : m_model->hasSettings() ? QString()
                                         : tr("No option matches the filter."));
}

std::vector<CellRef> OptionsPane::selectedCells() const
{
    std::vector<CellRef> cells;
    for (const QModelIndex& index : m_view->selectionModel()->selectedIndexes()) {
        if (const CellRef cell = m_model->cellAt(index); cell.isEditable()) {
            cells.push_back(cell);
        }
    }
    return cells;
}

void OptionsPane::setSelectedCells(const QModelIndex& typedIn, const QString& text)
{
    session().attempt([&] {
        const std::string value = session().typed(text);
        // A click elsewhere has already moved the selection by the time that the editor hands in its text.
        const std::vector<CellRef> cells =
            m_view->selectionModel()->isSelected(typedIn) ? selectedCells() : std::vector{m_model->cellAt(typedIn)};
        Change change;
        std::ranges::for_each(cells, [&](const CellRef& cell) { append(change, setCell(cell, value)); });
        const QString title = cells.size() == 1 ? tr("Edit %1").arg(rowTitle(cells.front().row))
                                                : tr("Edit %n cell(s)", nullptr, asCount(cells.size()));
        // Applied once the editor has closed, since the change resets the model.
        QMetaObject::invokeMethod(
            this, [=, this] { applyAndTell(session(), title, change); }, Qt::QueuedConnection);
    });
}

void OptionsPane::copySelection()
{
    copyCells(*m_model, m_view->selectionModel()->selectedIndexes(), session());
}

bool OptionsPane::pasteIntoCells(const QString& text)
{
    const std::vector<CellRef> cells = isVisible() && m_view->hasFocus() ? selectedCells() : std::vector<CellRef>();
    if (cells.empty() || text.trimmed().isEmpty() || looksLikeOptions(text, cells.front())) {
        return false;
    }
    session().attempt([&] {
        applyAndTell(session(), tr("Paste"),
                     pasteCells(*m_model, m_view->selectionModel()->selectedIndexes(), text, session()));
    });
    return true;
}

void OptionsPane::followCell()
{
    if (m_following) {
        return;
    }
    const std::optional<CellRef> cell = currentCell();
    m_choseCell = true;
    m_selected = cell ? std::optional(cell->address()) : std::nullopt;
    m_findings->setCurrent(cell ? grid()->findingAt(cell->row, cell->column) : nullptr);
    showSelection();
}

void OptionsPane::followFinding()
{
    const QScopedValueRollback following(m_following, true);
    m_choseCell = false;
    m_selected = grid()->cellOf(*m_findings->current());
    m_view->selectOnly(m_selected ? m_model->indexOf(*m_selected) : QModelIndex());
    showSelection();
}

void OptionsPane::showSelection()
{
    if (const std::optional<CellRef> cell = currentCell()) {
        m_inspector->inspect(*cell);
    } else {
        m_inspector->clear();
    }
    m_sidebar->markStore(currentCell() ? currentCell()->column.id() : std::nullopt);
    emit selectionChanged();
}

bool OptionsPane::select(const CellAddress& address)
{
    const int column = grid()->columnOf(address.store);
    if (column < 0 || grid()->rowOf(address) < 0) {
        return false;
    }
    if (grid()->columns()[column].stores.size() > 1) {
        m_options.pinned = address.store;
        refresh();
    }
    if (!m_model->indexOf(address).isValid()) {
        m_filter->clear();
        m_only->setCurrentIndex(0);
    }
    selectAsShown(address);
    return true;
}

void OptionsPane::selectAsShown(const CellAddress& address)
{
    m_view->selectOnly(m_model->indexOf(address));
    m_view->scrollTo(m_view->currentIndex());
}

void OptionsPane::selectStore(StoreId store)
{
    CellAddress address = m_selected.value_or(CellAddress{.kind = GridRow::Kind::Credential});
    address.store = store;
    if (!select(address)) {
        select({store, GridRow::Kind::Credential});
    }
}

bool OptionsPane::selectFinding(std::string_view rule, std::string_view key)
{
    for (const Finding& finding : grid()->findings()) {
        if (finding.is(rule, key)) {
            m_findings->setCurrent(&finding);
            followFinding();
            return true;
        }
    }
    return false;
}

void OptionsPane::selectFinding(const Finding& finding)
{
    const auto same = std::ranges::find_if(grid()->findings(), [&](const Finding& other) {
        return other.rule == finding.rule && other.title == finding.title && other.keys == finding.keys;
    });
    if (same != grid()->findings().end()) {
        m_findings->setCurrent(&*same);
        followFinding();
    }
}

std::optional<GridCell> OptionsPane::contentOf(const CellAddress& address) const
{
    const Grid whole(session().resolution(), session().sharedFindings(), m_prober->results(), {.fold = false});
    const int row = whole.rowOf(address);
    const int column = whole.columnOf(address.store);
    if (row < 0 || column < 0) {
        return std::nullopt;
    }
    return makeCell(whole, whole.rows()[row], whole.columns()[column], session());
}

std::optional<CellRef> OptionsPane::currentCell() const
{
    const QModelIndex index = m_view->currentIndex();
    return index.isValid() ? std::optional(m_model->cellAt(index)) : std::nullopt;
}

void OptionsPane::editCurrentCell()
{
    m_view->editCurrent();
}

void OptionsPane::setFolding(bool fold)
{
    m_options = {.fold = fold};
    invalidate();
}

void OptionsPane::setSorted(bool sorted)
{
    m_sortBy = sorted ? m_selected : std::nullopt;
    invalidate();
}

} // namespace tablewright
