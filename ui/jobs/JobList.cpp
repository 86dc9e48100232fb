// SPDX-License-Identifier: MIT
#include "jobs/JobList.h"

#include "catalog/Secrecy.h"
#include "common/Files.h"
#include "common/Uri.h"
#include "files/LayerActions.h"
#include "jobs/Documents.h"
#include "jobs/Markers.h"
#include "rules/Check.h"
#include "widgets/CellTable.h"
#include "widgets/Controls.h"
#include "widgets/FilePicker.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"
#include "window/MainWindow.h"
#include "window/Opener.h"

#include <QAction>
#include <QDir>
#include <QFileInfo>
#include <QPushButton>

#include <algorithm>

namespace tablewright {
namespace {

/// A note is not worth a mark.
std::optional<Severity> worstInJob(const ScannedJob& scanned)
{
    for (const Severity severity : {Severity::Error, Severity::Warning}) {
        if (countFindings(scanned.findings, severity) > 0) {
            return severity;
        }
    }
    return std::nullopt;
}

QString describeJob(const ScannedJob& scanned)
{
    const Job& job = scanned.job;
    const QString table = job.uri ? shown(redact(*job.uri)) : QObject::tr("a table that is known only at run time");
    const QString deed = !job.writes   ? QObject::tr("%1 uses %2")
                         : *job.writes ? QObject::tr("%1 writes %2")
                                       : QObject::tr("%1 reads %2");
    return shown(job.name) + '\n' + deed.arg(qt(job.client), table);
}

} // namespace

JobList::JobList(MainWindow* window)
    : m_window(window), m_title(new Label({}, TextStyle::Strong)),
      m_list(named(new CellTable(std::vector<CellTable::Heading>(1)), "jobList", tr("Jobs"))),
      m_openTable(makeButton("openJobTable", tr("Open its table…"), Icon::Table))
{
    named(this, "jobs", tr("Jobs in the source code"));
    m_list->setTextElideMode(Qt::ElideLeft);
    setLayout(column(
        {makePanelBar(row({m_title, Slot::spring()})), {m_list, 1}, row({m_openTable}, gap::normal, barMargins)}, 0));
    hide();

    const auto openItem = [this](QTreeWidgetItem* item) { openRow(m_list->indexOfTopLevelItem(item)); };
    connect(m_list, &QTreeWidget::itemClicked, this, openItem);
    connect(m_list, &QTreeWidget::itemActivated, this, openItem);
    connect(m_openTable, &QPushButton::clicked, this,
            [this] { m_window->findChild<Opener*>()->askForTableOf(*openJob()); });
    connect(&window->session(), &Session::changed, this, [this](Session::Parts parts) {
        showOpenJob();
        if (parts != Session::All && parts.testFlag(Session::Saved) && openJob() != nullptr &&
            !openJob()->isModified() && !m_path.empty()) {
            scanThen(m_path, [this](ScanReport report) {
                m_report = std::move(report);
                showReport();
            });
        }
    });
}

bool JobList::isFor(const std::string& path)
{
    const QFileInfo info(qt(path));
    if (info.isFile()) {
        return languageOf(path) != Language::Other && mayHoldJob(languageOf(path), readFile(path, maxSourceFileBytes));
    }
    const QDir folder(info.filePath());
    const QStringList signs{
        ".git", "pyproject.toml", "package.json", "requirements*.txt", "*.py", "*.ipynb", "*.ts", "*.sh", "src",
        "conf"};
    return info.isDir() && !folder.exists("_delta_log") && !folder.exists("_versions") &&
           !folder.entryList(signs, QDir::AllEntries | QDir::Hidden).empty();
}

void JobList::scanThen(const std::string& path, const std::function<void(ScanReport)>& next)
{
    m_window->jobs().run(
        "scan", tr("Looking for jobs in %1").arg(shown(fileName(path))),
        [path, now = m_window->session().now()](Progress& progress) { return scan({path}, {now}, progress); }, next);
}

void JobList::scanAndOpen(const std::string& path)
{
    scanThen(path, [this, path](ScanReport report) {
        if (report.jobs.empty() && QFileInfo(qt(path)).isFile()) {
            // It may still hold a dictionary of options, and otherwise loading it says what is wrong.
            m_window->findChild<LayerActions*>()->addFiles({path});
        } else if (report.jobs.empty()) {
            const auto findTables = [this, path] { m_window->openRequest({.address = {path}, .all = true}); };
            m_window->session().report(
                Error(tr("Nothing in %1 hands options to a Lance or Delta client.").arg(qt(path)).toStdString()),
                {{"lookForTables", tr("Look for tables and workspaces"), findTables}});
        } else {
            m_path = path;
            m_report = std::move(report);
            showReport();
            openRow(static_cast<int>(std::ranges::max_element(m_report.jobs, {}, worstInJob) - m_report.jobs.begin()));
        }
    });
}

bool JobList::openLayer(const Layer& layer)
{
    const Job* job = jobOfDocument(*layer.document);
    if (job == nullptr || job->client.empty()) {
        return false;
    }
    m_path.clear();
    m_report = {.jobs = {{*job}}};
    m_window->showWorkspace({.inputs = inputsOfJob(layer, {})});
    m_report.jobs.front().findings = m_window->session().findings();
    showReport();
    return true;
}

void JobList::showReport()
{
    m_title->setText(tr("%n job(s)", nullptr, asCount(m_report.jobs.size())));
    m_list->clear();
    const QDir top(QFileInfo(qt(m_path)).isFile() ? QFileInfo(qt(m_path)).path() : qt(m_path));
    const auto shortName = [&](const std::string& name) {
        return shown(
            (m_path.empty() ? qt(name) : top.relativeFilePath(QFileInfo(qt(name)).absoluteFilePath())).toStdString());
    };
    for (const ScannedJob& scanned : m_report.jobs) {
        const std::optional<Severity> worst = worstInJob(scanned);
        m_list
            ->addRow({{.text = shortName(scanned.job.selection),
                       .icon = worst ? iconOf(*worst) : Icon::Good,
                       .iconTone = worst ? toneOf(*worst) : Tone::Good}})
            ->setToolTip(0, plainTip(describeJob(scanned)));
    }
    for (const SkippedFile& skipped : m_report.skipped) {
        QTreeWidgetItem* item = m_list->addRow(
            {{.text = tr("%1 (skipped)").arg(shortName(skipped.file)), .tone = Tone::Muted, .icon = Icon::Unknown}});
        item->setToolTip(0, plainTip(shown(skipped.file + ": " + skipped.reason)));
    }
    showOpenJob();
}

const Layer* JobList::openJob() const
{
    const Session& session = m_window->session();
    if (!session.isOpen() || !session.inputs().unknown.surroundings) {
        return nullptr;
    }
    const std::vector<Layer>& layers = session.inputs().layers;
    const auto found =
        std::ranges::find_if(layers, [](const Layer& layer) { return jobOfDocument(*layer.document) != nullptr; });
    return found != layers.end() ? &*found : nullptr;
}

void JobList::showOpenJob()
{
    const Layer* layer = openJob();
    const Job* job = layer != nullptr ? jobOfDocument(*layer->saved) : nullptr;
    const auto open = std::ranges::find_if(m_report.jobs, [job](const ScannedJob& scanned) {
        return job != nullptr && scanned.job.selection == job->selection;
    });
    setVisible(open != m_report.jobs.end() || (job != nullptr && isVisible()));
    m_list->setCurrentItem(
        open != m_report.jobs.end() ? m_list->topLevelItem(static_cast<int>(open - m_report.jobs.begin())) : nullptr);
    m_openTable->setEnabled(job != nullptr && job->uri);
    m_openTable->setToolTip(plainTip(job != nullptr && job->uri ? shown(redact(*job->uri))
                                                                : tr("The job's table is known only at run time.")));
}

void JobList::openRow(int row)
{
    Session& session = m_window->session();
    if (row >= std::ssize(m_report.jobs)) {
        const SkippedFile& skipped = m_report.skipped.at(row - m_report.jobs.size());
        emit session.noticed(tr("%1 was skipped: %2").arg(shown(skipped.file), shown(skipped.reason)));
    } else if (const Job& job = m_report.jobs.at(row).job;
               openJob() == nullptr || openJob()->saved->selection() != job.selection) {
        const ScanSettings settings{.environment = openJob() != nullptr ? session.inputs().environment : std::nullopt};
        session.attempt([&] { m_window->showWorkspace({.inputs = inputsOfJob(job, settings)}); });
    }
    showOpenJob();
}

JobList* installScan(MainWindow& window)
{
    auto* list = new JobList(&window);
    window.addRailSection(list);
    window.addOpener([list](const std::vector<std::string>& words) {
        const bool taken = words.size() == 1 && JobList::isFor(words.front());
        if (taken) {
            list->scanAndOpen(words.front());
        }
        return taken;
    });
    QAction* action = makeAction(&window, "findJobs", QObject::tr("Find jobs in a repository…"), Icon::Search);
    action->setWhatsThis(QObject::tr("Python, notebooks, TypeScript and Spark files"));
    QObject::connect(action, &QAction::triggered, list, [list, &window] {
        pickFolder(&window, &window.session(), QObject::tr("Find jobs in a repository"),
                   [list](const std::string& path) { list->scanAndOpen(path); });
    });
    window.addOpenAction(action);
    return list;
}

} // namespace tablewright
