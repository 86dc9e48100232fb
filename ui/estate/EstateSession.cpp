// SPDX-License-Identifier: MIT
#include "estate/EstateSession.h"

#include "catalog/Secrecy.h"
#include "clients/Matrix.h"
#include "common/Text.h"
#include "estate/Clones.h"
#include "estate/ScanJobs.h"
#include "resolve/EngineChoice.h"
#include "session/Jobs.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"
#include "workspace/WorkspaceFolder.h"

#include <QScopedValueRollback>

#include <algorithm>

namespace tablewright {
namespace {

constexpr const char* readingTables = "tables of the estate";
constexpr const char* checkingTables = "check of the estate";
constexpr const char* scanningJobs = "jobs of the estate";
constexpr const char* turningToTable = "table of the estate";
constexpr std::chrono::milliseconds arrivalPace{50};

Inputs withOptionsOf(Inputs inputs, const Inputs& other)
{
    inputs.layers = other.layers;
    inputs.bindings = other.bindings;
    inputs.environment = other.environment;
    return inputs;
}

} // namespace

/// One reading of the tables, and what its threads have found since the window last looked.
struct EstateSession::Arrivals {
    OpenPlan plan;
    Show show; ///< Empty for a reload.
    bool begun = false;

    std::mutex mutex;
    std::vector<CheckedRow> rows;
};

EstateSession::EstateSession(Session* session, Jobs* jobs, QObject* parent)
    : QObject(parent), m_session(session), m_jobs(jobs)
{
    connect(&m_pace, &QTimer::timeout, this, &EstateSession::takeArrivals);
    connect(session, &Session::changed, this, &EstateSession::follow);
    connect(session, &Session::opened, this, [this] {
        if (!m_turning) {
            close();
        }
    });
}

void EstateSession::open(const OpenPlan& plan, Show show, Failed failed)
{
    const auto arrivals = m_arrivals = std::make_shared<Arrivals>();
    arrivals->plan = plan;
    arrivals->show = std::move(show);
    const auto study = [all = *plan.workspace.all](EstateTable& table, const TableSource& source, Progress& progress) {
        // The local paths of a remote or a copied table are another machine's.
        const bool isCopy = table.workspace ? table.location != source.table()->location : !all.location.empty();
        table.writers = recentWriters(source, progress);
        studyFiles(table, source, !isCopy && !isRemote(table.address), progress);
    };
    const auto read = [=, now = m_session->now()](Progress& progress) {
        const auto arrived = [&](const std::shared_ptr<const EstateTable>& table) {
            CheckedRow row = checkTable(table, plan.workspace.inputs, now);
            const std::lock_guard lock(arrivals->mutex);
            arrivals->rows.push_back(std::move(row));
        };
        Estate estate = readEstate(plan, {study, arrived}, progress);
        traceClones(estate, progress);
        return estate;
    };
    m_jobs->run(
        readingTables, tr("Reading tables"), read,
        [this, arrivals](const Estate& estate) {
            if (arrivals == m_arrivals) {
                finishReading(estate);
            }
        },
        [this, arrivals, failed = std::move(failed)](const std::exception& error) {
            if (arrivals == m_arrivals) {
                takeArrivals();
                finishReading(m_estate);
                failed(error);
            }
        });
    m_pace.start(arrivalPace);
    emit readingChanged();
}

void EstateSession::reload()
{
    OpenPlan plan = m_plan;
    plan.workspace.inputs = withOptionsOf(plan.workspace.inputs, sharedInputs());
    open(plan, {}, [this](const std::exception& error) { m_session->report(error); });
}

void EstateSession::takeArrivals()
{
    const std::shared_ptr<Arrivals> arrivals = m_arrivals;
    std::vector<CheckedRow> rows;
    if (arrivals) {
        const std::lock_guard lock(arrivals->mutex);
        rows = std::exchange(arrivals->rows, {});
    }
    if (rows.empty() || (!std::exchange(arrivals->begun, true) && !takeOver(*arrivals))) {
        return;
    }
    for (const CheckedRow& row : rows) {
        m_estate.tables.push_back(row.row.table);
    }
    m_model.append(std::move(rows));
}

bool EstateSession::takeOver(Arrivals& arrivals)
{
    const AllTables& all = *arrivals.plan.workspace.all;
    if (arrivals.show) {
        const QScopedValueRollback turning(m_turning, true);
        Workspace workspace = arrivals.plan.workspace;
        workspace.inputs.location = rootLocation(all);
        if (!arrivals.show(std::move(workspace))) {
            m_jobs->cancel(readingTables);
            m_arrivals.reset();
            return false;
        }
        m_plan = arrivals.plan;
        m_current.clear();
        m_aside.reset();
        m_scanned.clear();
        m_open = true;
    }
    m_jobs->cancel(checkingTables);
    m_estate = {.location = redact(rootLocation(all)), .complete = false, .bound = boundOf(all.root)};
    m_baseline = arrivals.plan.workspace.inputs;
    m_formerEngine = m_engine = namedEngine();
    m_model.replace({});
    if (arrivals.show) {
        emit opened();
    }
    return true;
}

void EstateSession::finishReading(const Estate& estate)
{
    takeArrivals();
    const bool begun = m_arrivals && m_arrivals->begun;
    m_arrivals.reset();
    m_pace.stop();
    if (begun) {
        m_estate = Estate(estate);
        std::ranges::sort(m_estate.tables, {}, &EstateTable::name);
        checkAgain();
        scanJobs();
    }
    emit readingChanged();
}

void EstateSession::addJobs(const std::string& path)
{
    comeBack();
    AllTables all = *m_session->workspace().all;
    if (std::ranges::count(all.jobs, path) == 0) {
        all.jobs.push_back(path);
    }
    m_session->setAllTables(std::move(all));
    scanJobs();
}

void EstateSession::scanJobs()
{
    const std::vector<std::string> paths = (m_aside ? *m_aside : m_session->workspace()).all->jobs;
    if (paths.empty()) {
        return;
    }
    m_jobs->run(
        scanningJobs, tr("Scanning jobs"),
        [paths, inputs = sharedInputs(), now = m_session->now()](Progress& progress) {
            return scanEstateJobs(paths, inputs, now, progress);
        },
        [this](EstateJobs jobs) {
            m_scanned = std::move(jobs);
            checkAgain();
        });
}

void EstateSession::close()
{
    for (const char* kind : {readingTables, checkingTables, scanningJobs, turningToTable}) {
        m_jobs->cancel(kind);
    }
    m_arrivals.reset();
    m_pace.stop();
    m_aside.reset();
    m_estate = {};
    m_scanned.clear();
    if (std::exchange(m_open, false)) {
        m_model.replace({});
        emit opened();
    }
}

Inputs EstateSession::sharedInputs() const
{
    const Workspace& workspace = m_aside ? *m_aside : m_session->workspace();
    return sharedInputsOf(*workspace.all, workspace.inputs);
}

std::optional<Engine> EstateSession::namedEngine() const
{
    const Inputs shared = sharedInputs();
    return shared.engineReason.empty() ? std::optional(shared.engine) : std::nullopt;
}

void EstateSession::follow(Session::Parts parts)
{
    m_wroteAside = m_wroteAside || (m_aside && !m_turning && parts.testFlag(Session::Saved));
    if (!m_open || m_turning || m_aside) {
        return;
    }
    const auto shown = std::ranges::find(m_estate.tables, m_current, &EstateTable::name);
    if (parts.testFlag(Session::Table) && shown != m_estate.tables.end()) {
        auto reread = std::make_shared<EstateTable>(**shown);
        reread->table = m_session->inputs().table;
        *shown = std::move(reread);
    }
    if (inWorkspaces() && parts.testFlag(Session::Options)) {
        rereadWorkspaces();
    } else if (parts.testAnyFlags(Session::Options | Session::Setup | Session::Table) || parts == Session::Findings) {
        checkAgain();
    }
}

void EstateSession::forgetImpact()
{
    m_baseline = sharedInputs();
    m_formerEngine = m_engine;
    checkAgain();
}

void EstateSession::checkAgain()
{
    if (!m_open || isReading()) {
        return;
    }
    if (const std::optional<Engine> engine = namedEngine(); engine != m_engine) {
        m_formerEngine = std::exchange(m_engine, engine);
    }
    const Inputs inputs = sharedInputs();
    Inputs before = withOptionsOf(inputs, m_baseline);
    if (m_formerEngine != m_engine) {
        chooseEngine(before, m_formerEngine);
    }
    m_jobs->run(
        checkingTables, tr("Checking tables"),
        [estate = m_estate, jobs = m_scanned, inputs, before, now = m_session->now()](Progress& progress) {
            Overview overview = checkEstate(estate, jobs, inputs, now, progress);
            Impact impact =
                before == inputs ? Impact() : impactOf(checkEstate(estate, jobs, before, now, progress), overview);
            return std::pair(std::move(overview), std::move(impact));
        },
        [this](std::pair<Overview, Impact> checked) {
            const bool isNews = checked.second != m_model.impact() && checked.second != Impact();
            m_model.replace(std::move(checked.first), std::move(checked.second));
            if (isNews) {
                emit m_session->noticed(describeImpact());
            }
        });
}

void EstateSession::turnTo(const std::shared_ptr<const EstateTable>& table, std::function<void()> done)
{
    m_jobs->run(turningToTable, tr("Reading the table"), table->open,
                [this, table, done = std::move(done)](std::shared_ptr<const TableSource> source) {
                    comeBack();
                    const QScopedValueRollback turning(m_turning, true);
                    EstateTable fresh = *table;
                    fresh.table = source->table();
                    Workspace workspace = m_session->workspace();
                    workspace.address = table->address;
                    workspace.source = std::move(source);
                    m_session->turnTo(workspace, [&](Inputs& inputs) {
                        inputs = inputsOf(fresh, sharedInputsOf(*workspace.all, inputs));
                    });
                    m_current = table->name;
                    done();
                });
}

Inputs EstateSession::inputsKeptAside() const
{
    const Inputs& now = m_session->inputs();
    Inputs kept = m_session->saved();
    kept.engine = now.engine;
    kept.engineReason = now.engineReason;
    kept.engineOfOthers = now.engineOfOthers;
    kept.requirements = now.requirements;
    return kept;
}

bool EstateSession::leavingDropsNothing() const
{
    return m_session->inputs() == (m_aside ? m_given : inputsKeptAside());
}

void EstateSession::stepAside(Workspace job)
{
    const QScopedValueRollback turning(m_turning, true);
    m_jobs->cancel(turningToTable);
    if (!m_aside) {
        m_aside = m_session->workspace();
        m_aside->inputs = inputsKeptAside();
        m_savedInputs = m_session->saved();
        checkAgain();
    }
    m_given = job.inputs;
    m_session->reset(std::move(job));
}

void EstateSession::stepAsideFor(const std::shared_ptr<const EstateTable>& table, std::function<void()> done)
{
    m_jobs->run(
        turningToTable, tr("Reading the table"),
        [plan = m_plan, path = table->workspace->path](Progress& progress) {
            return openWorkspace(planOneOf(plan, path), progress);
        },
        [this, table, done = std::move(done)](Workspace workspace) {
            workspace.inputs.writers = table->writers;
            workspace.inputs.sharedFiles = table->sharedFiles;
            EstateTable fresh = *table;
            fresh.workspace = std::make_shared<const Workspace>(workspace);
            stepAside(std::move(workspace));
            // As an edit, so that Review shows what saving the workspace would add to it.
            m_given = inputsOf(fresh, sharedInputs());
            m_session->replaceInputs(tr("Check it as all tables are checked"), m_given);
            done();
        });
}

void EstateSession::comeBack()
{
    if (m_aside) {
        const QScopedValueRollback turning(m_turning, true);
        Inputs kept = std::exchange(m_aside->inputs, m_savedInputs);
        m_session->reset(*std::exchange(m_aside, std::nullopt));
        m_session->replaceInputs(tr("Change what all tables are checked against"), std::move(kept));
        // A job's file, or a workspace's, may have been edited.
        std::exchange(m_wroteAside, false) && inWorkspaces() ? rereadWorkspaces() : scanJobs();
    }
}

void EstateSession::rereadWorkspaces()
{
    if (m_plan.contacts.empty()) {
        reload();
    } else {
        emit m_session->noticed(tr("Reload (F5) to check all tables with the changed options."));
    }
}

QString EstateSession::describeImpact() const
{
    const Impact& impact = m_model.impact();
    const QString lose = impact.mended.empty()
                             ? tr("no table loses a problem")
                             : tr("%n table(s) (loses|lose) a problem", nullptr, asCount(impact.mended.size()));
    const QString gain = impact.broken.empty() ? tr("none gets a new one")
                                               : tr("%n (gets|get) a new one", nullptr, asCount(impact.broken.size()));
    if (m_formerEngine != m_engine) {
        return tr("Compared with %1, %2 and %3.")
            .arg(m_formerEngine   ? shown(m_formerEngine->title())
                 : inWorkspaces() ? tr("the workspaces' own engines")
                                  : tr("the assumed engines"),
                 lose, gain);
    }
    return impact == Impact() ? QString() : tr("With your edits to the options, %1 and %2.").arg(lose, gain);
}

} // namespace tablewright
