// SPDX-License-Identifier: MIT
#include "paths/AuditPane.h"

#include "common/Text.h"
#include "session/Jobs.h"
#include "session/Session.h"
#include "widgets/CellTable.h"
#include "widgets/Controls.h"
#include "widgets/EmptyState.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QPointer>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedWidget>
#include <QTimer>

namespace tablewright {
namespace {

constexpr const char* auditJob = "audit";
constexpr int auditProgressSteps = 1'000;

CellTable* makeShareTable(const char* objectName, const QString& title)
{
    return named(new CellTable({{title}, {QObject::tr("Files"), 76, Qt::AlignRight}, {QObject::tr("Share"), 140}}),
                 objectName, title);
}

Cell countCell(std::uint64_t count)
{
    return {qt(groupDigits(count)), count == 0 ? Tone::Muted : Tone::Plain};
}

Cell shareCell(std::uint64_t part, std::uint64_t whole)
{
    const double share = whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
    const int percent = qRound(share * 100);
    return {.text = part > 0 && percent == 0 ? "<1%" : QString::number(percent) + '%',
            .tone = Tone::Muted,
            .style = TextStyle::Small,
            .share = share};
}

void fillShares(CellTable* table, const std::vector<FolderCount>& counts, std::uint64_t whole)
{
    table->clear();
    for (const FolderCount& count : counts) {
        table->addRow({count.folder.empty() ? Cell{QObject::tr("The table's root")}
                                            : Cell{shown(count.folder), Tone::Plain, TextStyle::Code},
                       countCell(count.files), shareCell(count.files, whole)});
    }
}

} // namespace

AuditPane::AuditPane(Session* session, Jobs* jobs, QWidget* parent)
    : Pane(session, parent), m_jobs(jobs), m_summary(new Label({}, TextStyle::Strong)),
      m_progress(named(new QProgressBar, "auditProgress", tr("Progress of reading"))),
      m_cancel(makeButton("auditCancel", tr("Cancel"))),
      m_again(makeButton("auditAgain", tr("Read again"), Icon::Reload)), m_ticker(new QTimer(this)),
      m_pages(new QStackedWidget), m_nothing(new EmptyState(Icon::Folder, {}, {})),
      m_notes(column({}, gap::tight, barMargins)), m_layouts(makeShareTable("auditLayouts", tr("Layout"))),
      m_roots(makeShareTable("auditRoots", tr("Root"))),
      m_busiest(makeShareTable("auditBusiest", tr("Busiest folders"))),
      m_stores(named(new CellTable({{tr("Store"), 164},
                                    {tr("Location")},
                                    {tr("Files"), 76, Qt::AlignRight},
                                    {tr("Rows"), 110, Qt::AlignRight},
                                    {tr("Size"), 96, Qt::AlignRight},
                                    {tr("Share of the files"), 170}}),
                     "auditStores", tr("Files in each store")))
{
    named(this, "auditPane", tr("Files"));
    m_summary->setObjectName("auditSummary");
    m_progress->setFixedWidth(200);
    m_progress->setTextVisible(false);
    m_pages->addWidget(m_nothing);
    m_pages->addWidget(makeResults());
    setLayout(column(
        {row({{m_summary, 1}, m_progress, m_cancel, m_again}, gap::normal, barMargins), makeDivider(), {m_pages, 1}},
        0));

    m_ticker->setInterval(100);
    connect(m_ticker, &QTimer::timeout, this, &AuditPane::followJob);
    connect(jobs, &Jobs::changed, this, &AuditPane::followJob);
    connect(m_cancel, &QPushButton::clicked, this, [this] { m_jobs->cancel(auditJob); });
    connect(m_again, &QPushButton::clicked, this, &AuditPane::start);
    connect(session, &Session::opened, this, [this] {
        m_table.reset();
        m_jobs->cancel(auditJob);
    });
    followJob();
}

QWidget* AuditPane::makeResults()
{
    m_layouts->setFixedHeight(rowHeight * 5 + gap::wide);
    m_deltaTables = wrap(
        row({{column({m_layouts, makeDivider(), {m_roots, 1}}, 0), 1}, makeDivider(Qt::Vertical), {m_busiest, 1}}, 0));
    return wrap(column({m_notes, makeDivider(), {m_deltaTables, 1}, {m_stores, 1}}, 0));
}

void AuditPane::refresh()
{
    if (m_table != session().inputs().table) {
        start();
    }
}

void AuditPane::start()
{
    m_table = session().inputs().table;
    const std::shared_ptr<const TableSource> source = session().workspace().source;
    m_again->setEnabled(source != nullptr);
    if (!source) {
        presentNothing(
            Icon::Folder, tr("A new table has no files"),
            tr("Open an existing table to see where its files lie. Write paths shows where new ones will go."));
        return;
    }
    presentNothing(Icon::Clock, tr("Reading the list of files"),
                   tr("Only the log or the manifest is read, never the data."));
    const auto isCurrent = [pane = QPointer(this), table = m_table] { return pane && pane->m_table == table; };
    m_jobs->run(
        auditJob, tr("Reading the list of files"),
        [inputs = session().inputs(), source](Progress& progress) { return auditTable(inputs, *source, progress); },
        [this, isCurrent](const Audit& audit) {
            if (isCurrent()) {
                present(audit);
            }
        },
        [this, isCurrent](const std::exception& error) {
            if (!isCurrent()) {
                return;
            }
            if (dynamic_cast<const Cancelled*>(&error)) {
                presentNothing(Icon::Folder, tr("Reading was cancelled"), tr("Choose Read again to start over."));
            } else {
                presentNothing(Icon::Error, tr("The list of files cannot be read"), shown(error.what()), Tone::Error);
            }
        });
}

void AuditPane::followJob()
{
    const Progress* progress = m_jobs->progressOf(auditJob);
    m_progress->setVisible(progress != nullptr);
    m_cancel->setVisible(progress != nullptr);
    m_again->setVisible(progress == nullptr);
    if (!progress) {
        m_ticker->stop();
        return;
    }
    const std::uint64_t total = progress->total();
    m_progress->setMaximum(total == 0 ? 0 : auditProgressSteps);
    m_progress->setValue(total == 0 ? 0 : static_cast<int>(progress->done() * auditProgressSteps / total));
    m_ticker->start();
}

void AuditPane::presentNothing(Icon icon, const QString& title, const QString& hint, Tone tone)
{
    m_summary->setText(tr("Live files"));
    m_nothing->setContent(icon, title, hint, tone);
    m_pages->setCurrentWidget(m_nothing);
}

void AuditPane::present(const Audit& audit)
{
    if (audit.liveFiles == 0) {
        presentNothing(Icon::Folder, tr("This version has no files"), tr("Write paths shows where new ones will go."));
        return;
    }
    const bool delta = m_table->format == Format::Delta;
    m_summary->setText(tr("%n live file(s) in %1", nullptr, asCount(audit.liveFiles))
                           .arg(delta ? tr("%n folder(s)", nullptr, asCount(audit.folders))
                                      : tr("%n store(s)", nullptr, asCount(audit.roots.size()))));
    clearLayout(m_notes);
    const auto addNote = [this](Icon icon, Tone tone, const QString& text) {
        Label* note = Label::paragraph();
        note->setState(icon, tone, text);
        m_notes->addWidget(note);
    };
    for (const std::string& note : audit.notes) {
        addNote(Icon::Warning, Tone::Warning, shown(note));
    }
    if (audit.notes.empty()) {
        addNote(Icon::Good, Tone::Muted,
                delta ? tr("The layout agrees with the stored properties.")
                      : tr("Every file lies in a registered store."));
    }

    m_deltaTables->setVisible(delta);
    m_stores->setVisible(!delta);
    delta ? presentDelta(audit) : presentLance(audit);
    m_pages->setCurrentIndex(1);
}

void AuditPane::presentDelta(const Audit& audit)
{
    m_layouts->clear();
    for (const FileLayout layout : allFileLayouts) {
        const std::uint64_t files = audit.filesIn(layout);
        m_layouts->addRow({{qt(layoutTitle(layout)), files == 0 ? Tone::Muted : Tone::Plain},
                           countCell(files),
                           shareCell(files, audit.liveFiles)});
    }
    fillShares(m_roots, audit.roots, audit.liveFiles);
    fillShares(m_busiest, audit.busiest, audit.liveFiles);
}

void AuditPane::presentLance(const Audit& audit)
{
    m_stores->clear();
    for (const StoreUsage& usage : audit.stores) {
        m_stores->addRow({{storeLabel({.id = usage.store, .name = usage.name}), Tone::Plain, TextStyle::Strong},
                          {shown(usage.uri), Tone::Plain, TextStyle::Code},
                          countCell(usage.totals.files),
                          countCell(usage.totals.rows),
                          {qt(describeBytes(usage.totals.bytes))},
                          shareCell(usage.totals.files, audit.liveFiles)});
    }
}

} // namespace tablewright
