// SPDX-License-Identifier: MIT
#include "estate/EstatePage.h"

#include "common/Text.h"
#include "estate/BucketMap.h"
#include "estate/EstateSession.h"
#include "estate/RowList.h"
#include "rules/EstateRules.h"
#include "widgets/Banner.h"
#include "widgets/Controls.h"
#include "widgets/EnginePicker.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QAction>
#include <QHeaderView>
#include <QPushButton>
#include <QShortcut>
#include <QSplitter>
#include <QToolButton>

#include <algorithm>
#include <set>

namespace tablewright {
namespace {

/// Overview::summary(), in words that can be translated.
QString summarise(const Overview& overview)
{
    const std::size_t errors = overview.rowsWithErrors();
    const std::size_t warnings = overview.rowsWithOnlyWarnings();
    const QString all = describeTablesAndJobs(overview.tableCount(), overview.rows().size() - overview.tableCount());
    if (errors == 0) {
        return (warnings == 0 ? QObject::tr("No problems found in %1.")
                              : QObject::tr("Of %1, %n (has|have) warnings.", nullptr, asCount(warnings)))
            .arg(all);
    }
    return warnings == 0 ? QObject::tr("Of %1, %n (has|have) errors.", nullptr, asCount(errors)).arg(all)
                         : QObject::tr("Of %1, %n (has|have) errors and %2.", nullptr, asCount(errors))
                               .arg(all, QObject::tr("%n (has|have) only warnings", nullptr, asCount(warnings)));
}

} // namespace

EstatePage::EstatePage(Session* session, EstateSession* estate, EstateFilter* filter, EstateActions actions,
                       QWidget* parent)
    : QWidget(parent), m_session(session), m_estate(estate), m_filter(filter), m_actions(std::move(actions)),
      m_name(named(new Label({}, TextStyle::Heading), "estateName", {})),
      m_summary(named(new Label({}, TextStyle::Small, Tone::Muted), "estateSummary", {})),
      m_verdict(named(new Label({}, TextStyle::SmallStrong), "estateVerdict", {})),
      m_engine(new EnginePicker("estateEngine")), m_impact(named(new Banner, "impact", {})),
      m_mended(makeButton("showMended", tr("Show fixed"))), m_broken(makeButton("showBroken", tr("Show new problems"))),
      m_review(makeActionButton("reviewEdits", m_actions.review)),
      m_focusTitle(named(new Label({}, TextStyle::Strong), "focusTitle", {})),
      m_focusCount(named(new Label({}, TextStyle::Small, Tone::Muted), "focusCount", {})),
      m_focusText(named(Label::paragraph({}, Tone::Plain, TextStyle::Small), "focusText", {})),
      m_focusRule(named(Label::paragraph({}, Tone::Muted, TextStyle::Small), "focusRule", {})),
      m_fix(makeButton("fixCause", tr("Fix"), Icon::Fix)),
      m_statements(makeButton("causeStatements", tr("Write statements…"))),
      m_details(makeButton("bucketDetails", tr("Branches and tags…"))),
      m_showAll(makeButton("showAll", tr("Show all"))),
      m_rows(named(new RowList(filter), "estateRows", tr("Tables and jobs")))
{
    m_rows->header()->setSortIndicator(filter->sortColumn(), filter->sortOrder());
    m_rows->header()->setSectionsClickable(true);
    m_rows->setSortingEnabled(true);
    QSplitter* top =
        makeSplitter("estateTop", Qt::Horizontal, new CauseList(filter), new BucketMap(filter), {540, 520});
    QWidget* list = wrap(column({makeFocusBar(), {m_rows, 1}}, 0));
    setLayout(column({makeHeader(),
                      makeDivider(),
                      makeImpactBanner(),
                      {makeSplitter("estateHalves", Qt::Vertical, top, list, {262, 430}), 1}},
                     0));

    connect(m_engine, &EnginePicker::chosen, this, &EstatePage::engineRequested);
    connect(m_rows, &RowList::opened, this, &EstatePage::rowRequested);
    connect(&estate->model(), &EstateModel::changed, this, &EstatePage::showState);
    connect(estate, &EstateSession::readingChanged, this, &EstatePage::showState);
    connect(filter, &EstateFilter::narrowed, this, &EstatePage::showFocus);
    new QShortcut(
        QKeySequence::Cancel, this, this, [filter] { filter->setFocus({}); }, Qt::WidgetWithChildrenShortcut);
}

QWidget* EstatePage::makeHeader()
{
    m_verdict->setPill(true);
    QBoxLayout* buttons = row({}, 2);
    for (QAction* action : {m_actions.stop, m_actions.options, m_actions.require, m_actions.changeAll}) {
        QToolButton* button = makeToolButton(action, Qt::ToolButtonTextBesideIcon);
        connect(action, &QAction::enabledChanged, button, &QWidget::setVisible);
        buttons->addWidget(button);
    }
    buttons->addWidget(makeToolButton(m_actions.reload));
    buttons->addWidget(makeMenuButton("estateMore", tr("More"), Icon::More,
                                      QList{m_actions.depends, m_actions.addJobs} + m_actions.exports));
    return wrap(column({row({{m_name, 1}, m_engine, buttons}, gap::wide), row({m_verdict, {m_summary, 1}})}, 2,
                       {gap::wide, 4, gap::normal, 6}));
}

QWidget* EstatePage::makeImpactBanner()
{
    QAction* dismiss = makeAction(this, "dismissImpact", tr("Dismiss"), Icon::Close);
    for (QWidget* control : std::initializer_list<QWidget*>{m_mended, m_broken, m_review, makeToolButton(dismiss)}) {
        m_impact->addControl(control);
    }
    connect(dismiss, &QAction::triggered, m_estate, &EstateSession::forgetImpact);
    connect(m_mended, &QPushButton::clicked, this, [this] { m_filter->setFocus({Focus::Kind::Mended}); });
    connect(m_broken, &QPushButton::clicked, this, [this] { m_filter->setFocus({Focus::Kind::Broken}); });
    return m_impact;
}

QWidget* EstatePage::makeFocusBar()
{
    connect(m_showAll, &QPushButton::clicked, this, [this] { m_filter->setFocus({}); });
    connect(m_statements, &QPushButton::clicked, m_actions.changeAll, &QAction::trigger);
    connect(m_details, &QPushButton::clicked, m_actions.depends, &QAction::trigger);
    connect(m_fix, &QPushButton::clicked, this, [this] {
        const Fix fix = *chosenCause()->finding.fix;
        m_session->apply(shown(fix.description), fix.change);
    });
    m_focusTitle->setMinimumHeight(m_showAll->sizeHint().height());
    QWidget* bar =
        wrap(column({row({m_focusTitle, m_focusCount, Slot::spring(), m_fix, m_statements, m_details, m_showAll}),
                     m_focusText, m_focusRule},
                    2, {gap::wide, 6, gap::wide, 6}));
    fillWithSurface(bar);
    return wrap(column({bar, makeDivider()}, 0));
}

void EstatePage::focusRows()
{
    m_rows->setFocus();
}

void EstatePage::pointAt(const std::string& name)
{
    m_rows->pointAt(name);
}

const OverviewRow* EstatePage::currentRow() const
{
    const QModelIndex index = m_rows->currentIndex().isValid() ? m_rows->currentIndex() : m_filter->index(0, 0);
    return index.isValid() ? &m_filter->rowAt(index) : nullptr;
}

const SharedCause* EstatePage::chosenCause() const
{
    const std::vector<SharedCause>& causes = m_filter->model().overview().causes();
    const auto found = std::ranges::find(causes, m_filter->focus().name, &SharedCause::id);
    return m_filter->focus().kind != Focus::Kind::Cause || found == causes.end() ? nullptr : &*found;
}

void EstatePage::showState()
{
    const Overview& overview = m_filter->model().overview();
    const bool reading = m_estate->isReading();
    m_name->setText(shown(m_estate->estate().location));
    m_summary->setText(reading ? tr("%n table(s) so far", nullptr, asCount(overview.tableCount()))
                       : m_estate->estate().complete
                           ? summarise(overview)
                           : tr("%1 The search was stopped early, so there may be more.").arg(summarise(overview)));
    const auto problems = std::ranges::count_if(overview.causes(), &SharedCause::isProblem);
    const Severity worst = overview.rowsWithErrors() > 0 ? Severity::Error : Severity::Warning;
    m_verdict->setState(iconOf(worst), toneOf(worst), tr("%n problem(s)", nullptr, asCount(problems)));
    m_verdict->setVisible(problems > 0);
    m_actions.stop->setEnabled(reading);
    m_actions.options->setEnabled(!m_estate->inWorkspaces());
    m_review->setVisible(!m_estate->inWorkspaces());
    showEngine();

    const Impact& impact = m_filter->model().impact();
    m_impact->say(impact.broken.empty() ? Icon::Good : Icon::Warning,
                  impact.broken.empty() ? Tone::Good : Tone::Warning, m_estate->describeImpact());
    m_mended->setVisible(!impact.mended.empty());
    m_broken->setVisible(!impact.broken.empty());
    m_rows->setColumnHidden(EstateModel::Links, overview.tableCount() == overview.rows().size());

    // What the list was narrowed to may have been fixed.
    const Focus::Kind kind = m_filter->focus().kind;
    if (!reading && ((kind == Focus::Kind::Cause && chosenCause() == nullptr) ||
                     (kind == Focus::Kind::Mended && impact.mended.empty()) ||
                     (kind == Focus::Kind::Broken && impact.broken.empty()))) {
        m_filter->setFocus({});
    }
    showFocus();
}

void EstatePage::showEngine()
{
    std::set<Format> formats;
    const EstateTable* any = nullptr;
    for (const auto& table : m_estate->estate().tables) {
        if (table->table) {
            formats.insert(table->table->format);
            any = table.get();
        }
    }
    m_engine->setVisible(any != nullptr);
    if (any != nullptr && m_estate->isOpen()) {
        m_engine->setPlaceholderText(m_estate->inWorkspaces() ? tr("Each workspace's engine")
                                                              : tr("Newest engines (assumed)"));
        m_engine->present(formats, formats.size() == 1 && !any->workspace
                                       ? inputsOf(*any, m_estate->sharedInputs()).engine
                                       : m_estate->namedEngine());
    }
}

QString EstatePage::describeRule(const SharedCause& cause) const
{
    constexpr std::size_t mostEngines = 3;
    QStringList sentences{tr("Rule: %1.").arg(qt(cause.finding.rule))};
    std::set<std::string> engines;
    for (const std::size_t index : cause.rows) {
        const OverviewRow& row = m_filter->model().overview().rows()[index];
        if ((row.job || row.table->table) && engines.size() < mostEngines && engines.insert(row.engine).second) {
            const Inputs inputs = row.job ? row.job->inputs() : inputsOf(*row.table, m_estate->sharedInputs());
            sentences << shown(inputs.engine.describeBasis());
        }
    }
    return sentences.join(' ');
}

std::pair<Cell, QString> EstatePage::describeFocus() const
{
    const Overview& overview = m_filter->model().overview();
    const Focus& focus = m_filter->focus();
    if (const SharedCause* cause = chosenCause()) {
        const Finding& finding = cause->finding;
        QStringList sentences{shown(finding.message)};
        if (cause->varies) {
            sentences.prepend(tr("In %1:").arg(shown(overview.rows()[cause->rows.front()].name())));
        }
        if (!finding.aboutProperty && !finding.origin.file.empty()) {
            sentences << '(' + originLabel(finding.origin) + ')';
        }
        return {{.text = shown(finding.title), .tone = toneOf(finding.severity), .icon = iconOf(finding.severity)},
                sentences.join(' ')};
    }
    if (const auto use = overview.buckets().find(focus.name);
        focus.kind == Focus::Kind::Bucket && use != overview.buckets().end()) {
        return {{.text = shown(bucketTitle(focus.name)), .icon = focus.name.empty() ? Icon::Disk : Icon::Cloud},
                tr("These tables live there, have a base there or keep data there. Their newest versions have %n data "
                   "file(s) there.",
                   nullptr, asCount(use->second.dataFiles))};
    }
    switch (focus.kind) {
    case Focus::Kind::Mended:
        return {{tr("Fixed by your changes")}, tr("Each has lost an error or a warning.")};
    case Focus::Kind::Broken:
        return {{tr("New problems from your changes")}, tr("Each has a new error or warning.")};
    case Focus::Kind::Jobs:
        return {{tr("Jobs")}, {}};
    default:
        return {{focus.kind == Focus::Kind::Tables || overview.tableCount() == overview.rows().size()
                     ? tr("Tables")
                     : tr("Tables and jobs")},
                {}};
    }
}

void EstatePage::showFocus()
{
    const auto [title, text] = describeFocus();
    m_focusTitle->setState(title.icon, title.tone, title.text);
    m_focusText->setText(text);
    m_focusText->setVisible(!text.isEmpty());
    const QString all = qt(groupDigits(m_filter->model().rowCount()));
    const QString listed = qt(groupDigits(m_filter->rowCount()));
    m_focusCount->setText(m_filter->isSearching() ? tr("%1 of %2 match the search").arg(listed, all)
                          : listed == all         ? all
                                                  : tr("%1 of %2").arg(listed, all));
    const SharedCause* cause = chosenCause();
    m_focusRule->setText(cause != nullptr ? describeRule(*cause) : QString());
    m_focusRule->setVisible(cause != nullptr);
    const Finding* finding = cause != nullptr && cause->tables > 0 ? &cause->finding : nullptr;
    const bool fixable =
        finding != nullptr && finding->hasSafeFix() && !finding->aboutProperty && !m_estate->inWorkspaces();
    m_fix->setVisible(fixable);
    m_fix->setToolTip(fixable ? plainTip(shown(finding->fix->description)) : QString());
    m_statements->setVisible(finding != nullptr && finding->rule == requiredPropertyRule);
    m_details->setVisible(m_filter->focus().kind == Focus::Kind::Bucket);
    m_showAll->setVisible(m_filter->focus() != Focus());
}

} // namespace tablewright
