// SPDX-License-Identifier: MIT
#include "options/OptionsPane.h"

#include "options/FindingsList.h"
#include "options/GridView.h"
#include "options/Inspector.h"
#include "options/OptionActions.h"
#include "session/Session.h"
#include "widgets/Banner.h"
#include "widgets/Controls.h"
#include "widgets/EmptyState.h"
#include "widgets/Strings.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSplitter>
#include <QToolButton>

namespace tablewright {
namespace {

QLayout* makeLegend()
{
    QBoxLayout* legend = row({}, gap::wide);
    const auto add = [&](Icon icon, Tone tone, const QString& text) {
        auto* label = new Label({}, TextStyle::Small);
        label->setState(icon, tone, text);
        legend->addWidget(label);
        return label;
    };
    add(Icon::None, Tone::Muted, "inherited");
    add(Icon::Own, Tone::Plain, "own value");
    add(Icon::Random, Tone::Muted, "picked at random");
    add(Icon::None, Tone::Muted, "not used")->setStruckOut(true);
    return legend;
}

} // namespace

OptionsPane::OptionsPane(Session* session, Prober* prober, QWidget* parent)
    : Pane(session, parent), m_prober(prober), m_model(new GridModel(session, prober, this)),
      m_view(new GridView(m_model, session)), m_findings(new FindingsList), m_inspector(new Inspector(session, prober)),
      m_actions(new OptionActions(this, session)), m_filter(named(new QLineEdit, "filter", "Filter")),
      m_only(named(new QComboBox, "only", "Rows to show")), m_hint(new Banner),
      m_counts(new Label({}, TextStyle::Small, Tone::Muted)), m_clean(new EmptyState(Icon::Tick, {}, {}))
{
    named(this, "options", "Options");
    QLayout* bar = makeFilterBar();
    QWidget* top = wrap(column({makeDivider(), m_hint, {m_view, 1}}, 0));
    QSplitter* below = makeSplitter("detailSplitter", Qt::Horizontal, makeFindingsPanel(), m_inspector, {5600, 4400});
    setLayout(column({bar, {makeSplitter("gridSplitter", Qt::Vertical, top, below, {6480, 3520}), 1}}, 0));

    m_inspector->addControl(makeToolButton(m_actions->edit, Qt::ToolButtonTextBesideIcon));
    QToolButton* more = makeMenuButton("cellMenu", "More for this value", Icon::More, m_actions->cellActions());
    m_inspector->addControl(more);
    m_view->addActions(m_actions->cellActions());
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_findings->addActions({m_actions->fix, m_actions->waive});
    m_findings->setContextMenuPolicy(Qt::ActionsContextMenu);

    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, &OptionsPane::followCell);
    connect(m_findings, &FindingsList::picked, this, &OptionsPane::followFinding);
    connect(m_findings, &FindingsList::fixClicked, m_actions->fix, &QAction::trigger);
    connect(m_findings, &FindingsList::activated, this, [this] {
        const Finding& finding = *m_findings->current();
        if (finding.aboutProperty && !finding.keys.empty()) {
            emit propertyRequested(qt(finding.keys.front()));
        } else {
            m_view->setFocus();
        }
    });
    connect(session, &Session::opened, this, &OptionsPane::startOver);
    connect(session, &Session::timePassed, m_view->viewport(), qOverload<>(&QWidget::update));
    connect(prober, &Prober::changed, this, &OptionsPane::invalidate);
}

QLayout* OptionsPane::makeFilterBar()
{
    m_filter->setPlaceholderText("Filter by key, value or store");
    m_filter->addAction(makeIcon(Icon::Search), QLineEdit::LeadingPosition);
    m_filter->setFixedWidth(240);
    m_only->addItems({"All settings", "Differences", "Trouble"});
    connect(m_filter, &QLineEdit::textChanged, this, &OptionsPane::invalidate);
    connect(m_only, &QComboBox::currentIndexChanged, this, &OptionsPane::invalidate);
    return row(
        {m_filter, m_only, makeToolButton(m_actions->add, Qt::ToolButtonTextBesideIcon), Slot::spring(), makeLegend()},
        gap::normal, barMargins);
}

QWidget* OptionsPane::makeFindingsPanel()
{
    QWidget* bar = makePanelBar(row({new Label("Findings", TextStyle::Strong), m_counts, Slot::spring(),
                                     makeToolButton(m_actions->waive, Qt::ToolButtonTextOnly),
                                     makeToolButton(m_actions->makeSafe, Qt::ToolButtonTextBesideIcon)}));
    return named(wrap(column({bar, {m_findings, 1}, {m_clean, 1}}, 0)), "findingsPanel", "Findings");
}

void OptionsPane::startOver()
{
    const QSignalBlocker filter(m_filter);
    const QSignalBlocker only(m_only);
    m_filter->clear();
    m_only->setCurrentIndex(0);
    m_options.pinned.reset();
    m_selected.reset();
    m_justOpened = true;
    m_findings->setCurrent(nullptr);
    m_view->horizontalScrollBar()->setValue(0);
    m_view->verticalScrollBar()->setValue(0);
}

void OptionsPane::refresh()
{
    const QScopedValueRollback following(m_following, true);
    const QPoint scrolled(m_view->horizontalScrollBar()->value(), m_view->verticalScrollBar()->value());
    m_model->rebuild(m_options, {m_filter->text(), static_cast<GridFilter::Only>(m_only->currentIndex())});
    m_view->fitColumns();
    m_view->setCurrentIndex(m_selected ? m_model->indexOf(*m_selected) : QModelIndex());
    m_view->horizontalScrollBar()->setValue(scrolled.x());
    m_view->verticalScrollBar()->setValue(scrolled.y());

    m_findings->present(grid());
    if (const auto cell = currentCell(); cell && !m_findings->current()) {
        m_findings->setCurrent(grid()->findingAt(cell->row, cell->column));
    }
    if (std::exchange(m_justOpened, false) && !grid()->findings().empty()) {
        m_findings->setCurrent(&grid()->findings().front());
        followFinding();
    }
    showCounts();
    showSelection();

    const bool noOptions = grid()->rows().back().isSummary();
    m_hint->say(Icon::Note, Tone::Note,
                noOptions ? "There are no options yet. Drop an option file on the window, paste one, or add an option."
                : m_model->hasSettings() ? ""
                                         : "No setting passes the filter.");
}

void OptionsPane::showCounts()
{
    const std::vector<Finding>& findings = grid()->findings();
    m_counts->setText(findings.empty() ? QString() : describeCounts(findings));
    m_findings->setVisible(!findings.empty());
    m_clean->setVisible(findings.empty());
    m_clean->setContent(Icon::Tick, "Nothing to report for " + qt(session().inputs().engine.title()),
                        "This check reads only the options. Permissions, bucket policies, the network and the clock "
                        "show only in a probe.");
}

void OptionsPane::followCell()
{
    if (m_following) {
        return;
    }
    const std::optional<CellRef> cell = currentCell();
    m_selected = cell ? std::optional(cell->address()) : std::nullopt;
    m_findings->setCurrent(cell ? grid()->findingAt(cell->row, cell->column) : nullptr);
    showSelection();
}

void OptionsPane::followFinding()
{
    const QScopedValueRollback following(m_following, true);
    m_selected = grid()->cellOf(*m_findings->current());
    m_view->setCurrentIndex(m_selected ? m_model->indexOf(*m_selected) : QModelIndex());
    showSelection();
}

void OptionsPane::showSelection()
{
    if (const std::optional<CellRef> cell = currentCell()) {
        m_inspector->inspect(*cell);
    } else {
        m_inspector->clear();
    }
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
    m_view->setCurrentIndex(m_model->indexOf(address));
    m_view->scrollTo(m_view->currentIndex());
    return true;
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

std::optional<GridCell> OptionsPane::contentOf(const CellAddress& address) const
{
    const Grid whole(session().resolution(), session().findings(), m_prober->results(), {.fold = false});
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

const Finding* OptionsPane::currentFinding() const
{
    return m_findings->current();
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

void OptionsPane::focusFilter()
{
    m_filter->setFocus();
    m_filter->selectAll();
}

} // namespace tablewright
